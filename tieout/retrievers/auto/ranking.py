"""A plan's way to its hits: gather chunks, score them, follow EXPLAINS edges, and choose."""

import re
from collections.abc import Sequence

from tieout.domain.search import Hit, Scope
from tieout.graph.report_search import Passage
from tieout.retrievers.auto.candidates import Pool, gather
from tieout.retrievers.auto.catalogue import Catalogue
from tieout.retrievers.auto.chunk_traits import split
from tieout.retrievers.auto.plan import Plan
from tieout.retrievers.auto.scoring import Scored, Scorer
from tieout.retrievers.auto.selection import Claim, Preference, choose
from tieout.retrievers.auto.shares import Share
from tieout.retrievers.layered import LayeredView
from tieout.text.names import name_words

# In the units of a chunk's score: what it costs to be in a report that does not fit at all.
_MISFIT = 12.0
_FIT_IN_DOUBT, _FIT_OF_ANOTHER_COMPANY = 0.55, -0.4
# A chunk from anywhere counts if it has nearly all the question's words, far more than any
# preferred chunk, and one that none of those has. Not so for a line item: every company has it.
_NEARLY_ALL, _FULLER_BY, _FIT_IF_FULLER, _MOST_GAINED = 0.95, 0.35, 0.75, 0.9
_SEEDS_A_SHARE = 3
_EXPLAINS, _EXPLAINS_WHY = 0.5, 1.5


def ranked(plan: Plan, k: int, scope: Scope, catalogue: Catalogue, view: LayeredView) -> list[Hit]:
    plans = [*(plan._replace(inquiry=part) for part in plan.parts), plan]
    claims = [claim for own in plans for claim in _claims(own, k, scope, catalogue, view)]
    return choose(claims, k, wants_variety=len(plan.shares) > 2)


def _claims(
    plan: Plan, k: int, scope: Scope, catalogue: Catalogue, view: LayeredView
) -> list[Claim]:
    inquiry, leading = plan.inquiry, plan.leading
    others = {r.name for share in plan.shares for r in share.fits} - {r.name for r in leading}
    wider = [Scope(tuple(sorted(others)))] if others and plan.names else []
    pool = gather(inquiry, plan.also, leading, [*wider, scope], k, view)
    scorer = Scorer(inquiry, plan.timing, pool, catalogue)
    scored = list(map(scorer, pool.passages.values()))
    shares = [(_preference(share, plan, scored, catalogue), share.weight) for share in plan.shares]
    scored = _with_explanations(scored, [own for own, _ in shares], plan, pool, scorer, view)
    return [Claim(scored, preference, weight) for preference, weight in shares]


def _preference(
    share: Share, plan: Plan, scored: Sequence[Scored], catalogue: Catalogue
) -> Preference:
    """No report is ruled out, since its profile may be wrong."""
    fits = {report.name: fit for report, fit in share.fits.items()}
    names = [" ".join(name_words(re.sub(r"['’]s?$", "", name))) for name in plan.names]
    claimed = {report.name for other in plan.shares for report in other.fits}
    issuers = {report.issuer for report in share.fits}
    preferred = [c for c in scored if fits.get(c.passage.document, 0) > _FIT_IF_FULLER]
    fuller = max(_NEARLY_ALL, max((c.coverage for c in preferred), default=0) + _FULLER_BY)
    at_hand = {word for chunk in preferred for word in chunk.words}

    def fit_of(passage: Passage) -> float:
        if passage.document in fits or not plan.names:
            return fits.get(passage.document, 1.0)
        if passage.document in claimed:
            return _FIT_OF_ANOTHER_COMPANY
        report = catalogue.by_name.get(passage.document) if plan.is_sure_of_names else None
        if not report or not report.document.profile.company or report.issuer in issuers:
            return _FIT_IN_DOUBT
        printed = f"{report.document.profile.title} {split(passage.text)[1]}".lower()
        is_named = any(re.search(rf"\b{re.escape(name)}\b", printed) for name in names)
        return _FIT_IN_DOUBT if is_named else _FIT_OF_ANOTHER_COMPANY

    def preference(chunk: Scored) -> float:
        fit = fit_of(chunk.passage)
        if chunk.coverage >= fuller and chunk.words - at_hand and not plan.inquiry.items:
            fit = max(fit, min(_FIT_IF_FULLER, fit + _MOST_GAINED))
        return _MISFIT * (fit - 1)

    return preference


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
        best = sorted(
            scored, key=lambda chunk: -chunk.score - chunk.as_statement - preference(chunk)
        )
        for is_table in (True, False):
            own = [chunk for chunk in best[:20] if chunk.passage.is_table == is_table]
            for rank, chunk in enumerate(own[:_SEEDS_A_SHARE]):
                strength = (1.0 if chunk.items else chunk.coverage) / (1 + rank)
                seeds[chunk.passage.id] = max(seeds.get(chunk.passage.id, 0), strength)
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
