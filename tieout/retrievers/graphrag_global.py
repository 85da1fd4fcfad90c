"""GraphRAG's global search: map over community reports for points, and reduce to the best."""

from collections import defaultdict
from collections.abc import Sequence

from tieout.domain.knowledge import Statement
from tieout.domain.search import Hit, Scope
from tieout.graph.layer_search import StoredReport
from tieout.retrievers.focus import focus_of
from tieout.retrievers.layered import LayeredView, at_least, layered, within_budget
from tieout.retrievers.protocol import CorpusView
from tieout.retrievers.scoping import companies_of
from tieout.text.names import companies_named

_ALL = 10**9
_CANDIDATES, _TOP_RATED, _ENTITIES = 20, 5, 20
_LEAST_COSINE = 0.1
_NEAR_THE_BEST = 0.75

Point = tuple[StoredReport, Statement, float]


class GraphRAGGlobal:
    """A point is one of a report's own statements, so it has sources. A hit is a report's points.

    If an LLM is set and `llm` is true, it reads all the reports of the `level`, or the
    `max_reports` that are rated highest. Else likely reports are scored by the embedder.
    """

    def __init__(
        self,
        *,
        level: int = 2,
        max_tokens: int = 12_000,
        llm: bool = True,
        max_reports: int | None = None,
    ) -> None:
        at_least(1, max_tokens=max_tokens, max_reports=max_reports)
        at_least(0, level=level)
        self._level, self._max_tokens = level, max_tokens
        self._wants_llm, self._max_reports = llm, max_reports or _ALL

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        view = layered(corpus)
        graph = view.search_of("communities", scope)
        points = None
        if self._wants_llm and (llm := view.resources.llm()):
            from tieout.retrievers.llm_points import points_by_llm

            reports = graph.top_reports(self._level, self._max_reports)
            points = points_by_llm(question, reports, llm, view.resources.prompts, view.warnings)
        if points is None:
            points = self._points_by_cosine(question, k, scope, view)
        return within_budget(_reduced(points)[:k], self._max_tokens)

    def _points_by_cosine(
        self, question: str, k: int, scope: Scope, view: LayeredView
    ) -> list[Point]:
        """A question that names companies is put to the reports that draw on their documents."""
        documents = view.documents(scope)
        question, focus = focus_of(question, documents) or (question, scope)
        vector, graph = view.embed_question(question), view.within(scope, focus)
        level, depth = self._level, max(k, _CANDIDATES)
        near = [e.hit.id for e in view.within(focus).nearest_entities(vector.tolist(), _ENTITIES)]
        likely = {
            report.id: report
            for report in graph.matching_reports(question, level, depth)
            + graph.reports_of(near, level, depth)
            + graph.top_reports(level, _TOP_RATED)
        }
        companies = companies_of(documents)
        titles = {own: companies_named(r.title, companies)[1] for own, r in likely.items()}
        pairs = [
            (report, statement) for report in likely.values() for statement in report.statements
        ]
        cosines = view.embed([f"{titles[r.id].strip(' ,.')}: {s.text}" for r, s in pairs]) @ vector
        points = [(*pair, float(cosine)) for pair, cosine in zip(pairs, cosines, strict=True)]
        best = {report.id: score for report, _, score in sorted(points, key=lambda p: p[2])}
        return [p for p in points if p[2] >= max(_LEAST_COSINE, _NEAR_THE_BEST * best[p[0].id])]


def _reduced(points: Sequence[Point]) -> list[Hit]:
    """Reports rank by their best point. A statement that several share is told once."""
    told: set[str] = set()
    kept: dict[str, list[Point]] = defaultdict(list)
    for point in sorted(points, key=lambda point: (-point[2], point[0].id)):
        report, statement, _ = point
        if statement.text not in told:
            told.add(statement.text)
            kept[report.id].append(point)
    return [own[0][0].hit([point[1] for point in own], own[0][2]) for own in kept.values()]
