"""A plan's way to its hits: gather chunks, score them, follow EXPLAINS edges, and choose."""

from collections.abc import Sequence

from tieout.domain.search import Hit, Scope
from tieout.retrievers.auto.candidates import Pool, gather
from tieout.retrievers.auto.catalogue import Catalogue
from tieout.retrievers.auto.chunk_traits import split
from tieout.retrievers.auto.plan import Plan
from tieout.retrievers.auto.scoring import Scored, Scorer
from tieout.retrievers.auto.selection import Preference, choose
from tieout.retrievers.auto.shares import Share
from tieout.retrievers.layered import LayeredView
from tieout.text.names import name_words

# In the units of a chunk's score: what it costs to be in a report that does not fit at all.
_MISFIT = 8.0
_FIT_OF_NO_COMPANY, _FIT_IF_IT_NAMES_THEM = 0.55, 0.6
_FIT_OF_ANOTHER_COMPANY = 0.1
_SEEDS_A_SHARE = 3
_EXPLAINS, _EXPLAINS_WHY = 0.5, 1.5


def ranked(plan: Plan, k: int, scope: Scope, catalogue: Catalogue, view: LayeredView) -> list[Hit]:
    inquiry, leading = plan.inquiry, plan.leading
    others = {r.name for share in plan.shares for r in share.fits} - {r.name for r in leading}
    wider = [Scope(tuple(sorted(others)))] if others and plan.names else []
    pool = gather(inquiry, plan.also, leading, [*wider, scope], k, view)
    scorer = Scorer(inquiry, pool, catalogue)
    shares = [(_preference(share, plan, catalogue), share.weight) for share in plan.shares]
    scored = list(map(scorer, pool.passages.values()))
    scored = _with_explanations(scored, [own for own, _ in shares], plan, pool, scorer, view)
    needed = {item.statement for item in inquiry.items if item.statement}
    is_about_figures = inquiry.is_figures >= 0.5 and not inquiry.is_why
    return choose(scored, shares, inquiry.statements | (needed if is_about_figures else set()), k)


def _preference(share: Share, plan: Plan, catalogue: Catalogue) -> Preference:
    """No report is ruled out, since its profile may be wrong."""
    fits = {report.name: fit for report, fit in share.fits.items()}
    names = [
        " ".join(name_words(name.removesuffix("'s").removesuffix("’s"))) for name in plan.names
    ]
    claimed = {report.name for other in plan.shares for report in other.fits}

    def fit_of(chunk: Scored) -> float:
        document = chunk.passage.document
        if document in fits or not plan.names:
            return fits.get(document, 1.0)
        if document in claimed:
            return 0.0
        if any(name in split(chunk.passage.text)[1].lower() for name in names):
            return _FIT_IF_IT_NAMES_THEM
        report = catalogue.by_name.get(document)
        has_company = report and report.document.profile.company
        return _FIT_OF_ANOTHER_COMPANY if has_company else _FIT_OF_NO_COMPANY

    return lambda chunk: _MISFIT * (fit_of(chunk) - 1)


def _with_explanations(
    scored: Sequence[Scored],
    preferences: Sequence[Preference],
    plan: Plan,
    pool: Pool,
    scorer: Scorer,
    view: LayeredView,
) -> list[Scored]:
    """The best tables lend weight to the paragraphs that explain them, and the other way."""
    seeds: dict[str, float] = {}
    for preference in preferences:
        best = sorted(scored, key=lambda chunk: -chunk.score - preference(chunk))
        for is_table in (True, False):
            own = [chunk for chunk in best[:20] if chunk.passage.is_table == is_table]
            for rank, chunk in enumerate(own[:_SEEDS_A_SHARE]):
                seeds[chunk.passage.id] = max(seeds.get(chunk.passage.id, 0), 1 / (1 + rank))
    linked: dict[str, float] = {}
    for seed, chunk_id, strength in view.reports.explanations(list(seeds)):
        linked[chunk_id] = max(linked.get(chunk_id, 0), strength * seeds[seed])
    pool.add(linked, view)
    joined = list(pool.passages.values())[len(scored) :]
    weight = _EXPLAINS_WHY if plan.inquiry.is_why else _EXPLAINS
    return [
        chunk._replace(score=chunk.score + weight * linked.get(chunk.passage.id, 0))
        for chunk in (*scored, *map(scorer, joined))
    ]
