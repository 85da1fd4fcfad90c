"""The product sheets and other one-off documents that a question names by title or file name."""

from collections.abc import Sequence
from functools import lru_cache

from tieout.retrievers.auto.catalogue import Report
from tieout.retrievers.auto.chunk_traits import stems
from tieout.retrievers.auto.phrasing import content_words
from tieout.retrievers.auto.report_types import types_named
from tieout.retrievers.auto.shares import Share, shares_of
from tieout.retrievers.auto.timing import Timing

_FIT_OF_THE_REST = 0.65
_MOST_PRODUCTS = 8


def product_shares(
    reports: Sequence[Report], question: str, timing: Timing, is_of_accounts: bool
) -> list[Share]:
    """Shares for each product of whose name the question has at least half the words.

    For a question on the accounts it takes more: "revenue" does not name a revenue policy.
    """
    asked, types = stems(question), types_named(question)[0]
    margin = is_of_accounts and any(report.is_periodic for report in reports)
    matched: dict[frozenset[str], list[Report]] = {}
    for report in reports:
        names = [name for name in _names(report) if 2 * len(name & asked) >= len(name) + margin]
        if found := asked & frozenset().union(*names):
            matched.setdefault(found, []).append(report)
    # "The bond fund" does not name the equity fund.
    fullest = [own for found, own in matched.items() if not any(found < more for more in matched)]
    return [
        share._replace(fits=share.fits | {r: _FIT_OF_THE_REST for r in reports if r not in own})
        for own in fullest[:_MOST_PRODUCTS]
        for share in shares_of(own, timing, types)
    ]


@lru_cache(maxsize=16384)
def _names(report: Report) -> list[frozenset[str]]:
    """Without its issuer's name, which its other products have too."""
    profile = report.document.profile
    if report.is_periodic:
        return []
    texts = (" ".join(report.file_words), types_named(profile.title)[1])
    names = (stems(" ".join(content_words(text))) - stems(profile.company or "") for text in texts)
    return [name for name in names if name]
