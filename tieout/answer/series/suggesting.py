"""What to offer in place of an item that a company lacks."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from tieout.answer.lines.phrasing import LIGHT_WORDS
from tieout.domain.metric import Wording
from tieout.text.labels import OPTIONAL
from tieout.text.terms import terms

_MOST = 8
_ALIKE = 0.8


def near_items(item: str, wordings: Sequence[Wording]) -> tuple[str, ...]:
    """The titles that have half of its words or more, give or take a slip of the keys."""
    asked = terms(item) - OPTIONAL - LIGHT_WORDS
    vocabulary = frozenset().union(*(wording.core for wording in wordings))
    meant = asked | {t for t in vocabulary for own in asked - vocabulary if _is_alike(own, t)}
    ranks: dict[str, tuple[int, int, bool]] = {}
    for wording in {wording.metric.item: wording for wording in wordings[::-1]}.values():
        metric, own = wording.metric, terms(wording.metric.name) - OPTIONAL
        shared = meant & (own | terms(metric.context))
        if shared and 2 * len(shared) >= len(asked):
            score = len(shared) + len(meant & own) + wording.is_primary
            ranks.setdefault(metric.title, (-score, len(own - meant), not metric.statement))
    return tuple(sorted(ranks, key=lambda title: (ranks[title], title))[:_MOST])


def _is_alike(first: str, second: str) -> bool:
    return first[0] == second[0] and SequenceMatcher(None, first, second).ratio() >= _ALIKE
