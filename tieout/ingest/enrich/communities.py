"""Reclustering the whole graph, and summarising the communities that have no report yet."""

from collections import defaultdict
from collections.abc import Sequence

from tieout.domain.knowledge import Report
from tieout.domain.layers import Tally, is_outdated
from tieout.graph.communities import CommunityStore
from tieout.ingest.enrich.leiden import find_communities
from tieout.ingest.enrich.progress import Progress
from tieout.ingest.enrich.reports import Outline, Outliner
from tieout.ingest.enrich.summaries.brief import Summariser

_REPORTS_A_STEP = 500


def update_communities(
    store: CommunityStore, summariser: Summariser, tally: Tally, *, rebuild: bool
) -> None:
    """Reports are written from the leaves up, since a large community is told by its children."""
    with store.holding_still():
        graph = store.entity_graph()
        communities = find_communities(graph)
        stamps = store.replace_communities(communities, graph)
    outliner = Outliner(graph, communities, summariser.most_facts)
    levels: dict[int, list[Outline]] = defaultdict(list)
    for community in communities:
        if rebuild or is_outdated(stamps.get(community.id), summariser.name):
            levels[community.level].append(outliner.outline(community))
    wanted = sum(map(len, levels.values()))
    tally.note(communities=len(communities), kept=len(communities) - wanted)
    progress = Progress("Community reports", wanted)
    for _, outlines in sorted(levels.items(), reverse=True):
        for start in range(0, len(outlines), _REPORTS_A_STEP):
            reports = _reports(outlines[start : start + _REPORTS_A_STEP], store, summariser, tally)
            store.put_reports(reports, summariser.name, graph.generation)
            progress.step(len(reports))
    store.finish(graph.generation)


def _reports(
    outlines: Sequence[Outline], store: CommunityStore, summariser: Summariser, tally: Tally
) -> list[Report]:
    statements = store.statements({source for outline in outlines for source in outline.sources})
    briefs = [outline.brief(statements) for outline in outlines]
    outcomes = summariser.summarise(briefs)
    for outline, outcome in zip(outlines, outcomes, strict=True):
        tally.note(outline.community.id, outcome.failure, summaries=1, dropped=outcome.dropped)
    return list(map(Outline.report, outlines, briefs, outcomes))
