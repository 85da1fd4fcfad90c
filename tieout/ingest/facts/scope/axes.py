"""The members that any report may have, known by their words alone."""

import re
from functools import lru_cache

PARENT = "Parent company"
ALL_SEGMENTS = "Total of segments"

_PARENT = re.compile(
    r"(?:the )?(?:parent(?: company| entity)?(?:[- ]only)?|company(?: only)?|stand-?alone"
    r"|unconsolidated|holding company)",
    re.I,
)
_ENTITY = re.compile(
    r"(?:combined |other )?(?:(?:non-?\s?)?guarantors?(?: subsidiar(?:y|ies))?"
    r"|subsidiary (?:issuers?"
    r"|guarantors?)|parent (?:guarantor|issuer)|obligor group)",
    re.I,
)
_ALL_SEGMENTS = re.compile(
    r"total (?:of |for )?(?:all )?(?:(?:reportable|operating|business) )*(?:segments?|divisions)"
    r"|(?:(?:reportable|operating|business) )*segments? (?:sub)?totals?|summe (?:der )?segmente",
    re.I,
)
# What stands between the segments and the whole.
_RECONCILING = re.compile(
    r"(?:general |total |all )?(?:corporate|unallocated|eliminations?|head office|central"
    r"|group items"
    r"|inter-?(?:segment|company|group)(?: \w+)? eliminations?|consolidation|reconciling items"
    r"|other segments|konsolidierung)"
    r"(?:\W+(?:and|other|items|corporate|unallocated|eliminations?|adjustments|cent(?:er|re)"
    r"|functions|activities|costs|expenses?|assets|amounts|net))*"
    r"|eliminations? of .*|corporate (?:and|&) \w+|(?:other"
    r"|adjustments)\W+(?:and )?(?:corporate|eliminations?"
    r"|unallocated)",
    re.I,
)
_OTHER = re.compile(r"(?:all )?others?(?:,? net)?|adjustments?|sonstige|übrige", re.I)
# Axes that narrow an item, but not to a part of the company.
_CLASSES = {
    axis: re.compile(words, re.I)
    for axis, words in {
        "fair value level": r"(?!.*(?:transfer|total))(?:.*\W)?level (?:[123]|i{1,3})\W*",
        "credit stage": r"stages? [123](?: and [23])?",
        "plan": r"(?:\S+ ){0,3}(?:pensions?|post-?\s?(?:retirement|employment)|retiree|opeb)"
        r"(?: (?:benefits?|plans?|schemes?|medical|health|care))*"
        r"|(?:\S+ ){1,3}(?:benefit )?plans|other benefits",
        "scenario": r"(?:best|worst|upside|downside|bull|bear|high|low|stress) (?:case|scenario)",
        "timing": r"(?:.* )?(?:at a point in time|over time)",
        "operations": r"discontinued(?: operations?)?",
    }.items()
}
_IN_ROWS = ("fair value level", "credit stage", "scenario", "timing")


@lru_cache(maxsize=16384)
def class_of(label: str, is_head: bool) -> tuple[str, str] | None:
    """An axis and its member. A row that names a plan or an operation is an item of its own."""
    for axis, words in _CLASSES.items():
        if (is_head or axis in _IN_ROWS) and len(label) < 90 and words.fullmatch(label):
            level = re.search(r"level \w+", label, re.I) if axis == "fair value level" else None
            return axis, level[0].capitalize() if level else label
    return None


def entity_of(label: str) -> str | None:
    if _PARENT.fullmatch(label):
        return PARENT
    return label if _ENTITY.fullmatch(label) else None


def is_all_segments(label: str) -> bool:
    return bool(_ALL_SEGMENTS.fullmatch(label))


def is_reconciling(label: str) -> bool:
    return bool(_RECONCILING.fullmatch(label))


def is_other(label: str) -> bool:
    return bool(_OTHER.fullmatch(label))
