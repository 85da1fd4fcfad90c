"""What came of training the GNN."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class TrainReport:
    """`before` and `after` are recall@5 on the held-out questions.

    Those are, as `validated_on` says, "given" or "synthetic". `checkpoint` is None unless kept.
    """

    kept: bool
    checkpoint: str | None
    before: float
    after: float
    trained: int
    held_out: int
    validated_on: str
    device: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
