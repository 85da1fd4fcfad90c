"""The chunks worth scoring: from each preferred report, from its company, and from anywhere."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tieout.domain.search import Scope
from tieout.graph.report_search import Passage
from tieout.retrievers.auto.catalogue import Report
from tieout.retrievers.auto.inquiry import Inquiry
from tieout.retrievers.layered import LayeredView

_DEPTH = 25
_DEPTH_ELSEWHERE = 15
_SCORES_KEPT = 100
_TITLES = {
    "income": ("statements of income", "statements of operations", "statements of earnings",
               "income statement", "statement of profit or loss", "gewinn und verlustrechnung"),
    "balance": ("balance sheet", "statement of financial position", "bilanz", "konzernbilanz"),
    "cash flow": ("statements of cash flows", "cash flow statement", "kapitalflussrechnung"),
    "comprehensive": ("statements of comprehensive income", "gesamtergebnisrechnung"),
}  # fmt: skip


@dataclass(slots=True)
class Pool:
    """`own` and `related` are BM25 scores, for the question's words and for the glossary's."""

    vectors: list[list[float]]
    passages: dict[str, Passage] = field(default_factory=dict)
    own: dict[str, float] = field(default_factory=dict)
    related: dict[str, float] = field(default_factory=dict)
    statements: dict[str, str] = field(default_factory=dict)
    metrics: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    built: set[str] = field(default_factory=set)

    def add(self, chunks: Iterable[str], view: LayeredView) -> None:
        if unseen := [chunk for chunk in dict.fromkeys(chunks) if chunk not in self.passages]:
            self.passages |= {p.id: p for p in view.reports.passages(unseen, self.vectors)}


def gather(
    inquiry: Inquiry,
    also: Mapping[str, float],
    leading: Sequence[Report],
    wider: Sequence[Scope],
    k: int,
    view: LayeredView,
) -> Pool:
    """`also` are further phrases to match. The last of `wider` is all that is in scope."""
    texts = [inquiry.text, *[inquiry.expanded] * bool(inquiry.related)]
    vectors = [view.embed_question(text) for text in texts]
    pool = Pool([vector.tolist() for vector in vectors])
    depth = max(_DEPTH if len(leading) < 4 else _DEPTH // 2, k // max(len(leading), 1))
    depths = [depth] * len(leading) + [_DEPTH_ELSEWHERE] * (len(wider) - 1) + [max(k, 10)]
    scopes = [*(Scope((report.name,)) for report in leading), *wider]
    chunks: list[str] = []
    for scope, most in zip(scopes, depths, strict=True):
        blend = sum(vectors[1:], vectors[0])
        chunks += (hit.id for hit in view.nearest_chunks(blend, k=most, scope=scope))

    wanted = inquiry.statements | {item.statement for item in inquiry.items if item.statement}
    for lines in view.reports.metric_lines((r.document for r in leading), inquiry.terms, wanted):
        pool.metrics[lines.chunk] += lines.named
        if lines.statement:
            pool.statements[lines.chunk] = lines.statement
            pool.built.add(lines.chunk.partition(":")[0])
    named = sorted(pool.metrics, key=lambda c: -max(map(len, pool.metrics[c]), default=0))
    chunks += [*pool.statements, *named[: depth * len(leading)]]

    own = {**also, **inquiry.phrases}
    searches = [(phrases, scope) for phrases in (own, inquiry.related) for scope in scopes]
    # A report that is not built has its statements found by their titles.
    unbuilt = [Scope((r.name,)) for r in leading if r.document.id not in pool.built]
    searches += [(_of_statement(kind, inquiry), scope) for kind in wanted for scope in unbuilt]
    for at, scores in enumerate(view.reports.matches(searches, max(k, _SCORES_KEPT))):
        if at < 2 * len(scopes):
            (pool.own if at < len(scopes) else pool.related).update(scores)
        most = depths[at % len(scopes)] if at < 2 * len(scopes) else _DEPTH // 2
        chunks += sorted(scores, key=scores.__getitem__, reverse=True)[:most]
    pool.add(chunks, view)
    return pool


def _of_statement(kind: str, inquiry: Inquiry) -> dict[str, float]:
    items = (w for item in inquiry.items if item.statement == kind for w in item.wordings)
    return dict.fromkeys([*items, *inquiry.words], 0.5) | dict.fromkeys(_TITLES[kind], 2.0)
