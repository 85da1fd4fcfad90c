"""The network: G-reasoner's form, small enough to train on a CPU."""

import warnings
from dataclasses import dataclass

import torch
from torch import Tensor, nn

with warnings.catch_warnings(action="ignore", category=FutureWarning):  # Of its use of torch.jit.
    from torch_geometric.nn import MessagePassing

# So few numbers are read from an embedding that the training texts cannot be learnt by heart.
_READ = 4


@dataclass(frozen=True, slots=True)
class Shape:
    dimensions: int
    node_features: int
    edge_features: int
    width: int = 32
    layers: int = 3


class Network(nn.Module):
    """A logit for each node. Untrained, it ranks chunks as their cosines do."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.readers = nn.ModuleList(_reader(shape.dimensions) for _ in range(3))
        self.start = _mlp(shape.node_features + 2 * _READ, width, width)
        self.edge = _mlp(shape.edge_features + _READ, width, width)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(shape.layers))
        self.head = _mlp(2 * width, width, 1)
        nn.init.zeros_(self.head[-1].weight)
        self.cosine_weight = nn.Parameter(torch.ones(1))
        self.offset = nn.Parameter(torch.full((1,), -3.0))

    def forward(
        self,
        question: Tensor,
        node_vectors: Tensor,
        node_features: Tensor,
        relation_vectors: Tensor,
        edges: Tensor,
        edge_relations: Tensor,
        edge_features: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """As `models.gnn` has them, except that in a batch each node brings its question."""
        of_question, of_node, of_relation = self.readers
        asked = of_question(question).expand(node_vectors.shape[0], -1)
        shared = of_node(node_vectors * question * self.shape.dimensions**0.5)
        start = state = self.start(torch.cat([node_features, asked, shared], dim=1))
        relations = of_relation(relation_vectors)[edge_relations]
        links = self.edge(torch.cat([edge_features, relations], dim=1))
        flows = torch.zeros_like(links[:, 0])
        for layer in self.layers:
            state, flow = layer(state, edges, links)
            flows = flows + flow
        learned = self.head(torch.cat([state, start], dim=1))[:, 0]
        return self.cosine_weight * node_features[:, 0] + self.offset + learned, flows


class _Layer(MessagePassing):
    """It takes the strongest message, not their sum, so a larger corpus does not shift a state."""

    def __init__(self, width: int) -> None:
        super().__init__(aggr="max")
        self.send = nn.Linear(width, width)
        self.gate = nn.Linear(width, width)
        self.combine = nn.Sequential(
            nn.Linear(2 * width, width), nn.LayerNorm(width), nn.ReLU(), nn.Dropout(0.1)
        )

    def forward(self, state: Tensor, edges: Tensor, links: Tensor) -> tuple[Tensor, Tensor]:
        messages = torch.relu(self.send(state)[edges[0]] + links) * torch.sigmoid(self.gate(links))
        received = self.propagate(edges, sent=messages, size=(state.shape[0], state.shape[0]))
        with torch.no_grad():
            flow = (messages * (messages >= received[edges[1]])).sum(dim=1)
        return state + self.combine(torch.cat([state, received], dim=1)), flow

    def message(self, sent: Tensor) -> Tensor:
        return sent


def _mlp(inputs: int, width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, outputs))


def _reader(dimensions: int) -> nn.Sequential:
    """It starts at nothing, so a network can be moved to another embedder without a jolt."""
    linear = nn.Linear(dimensions, _READ, bias=False)
    nn.init.zeros_(linear.weight)
    return nn.Sequential(linear, nn.Dropout(0.3))
