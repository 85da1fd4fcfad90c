"""Tables whose caption says what they are broken down by: "Goodwill by reporting unit"."""

import re
from collections.abc import Iterable

from tieout.ingest.facts.scope.outline import Labels, Placed
from tieout.ingest.facts.scope.wording import is_capitalised_name, is_name, is_totalling, is_whole

_BY = r"\b(?:by|for each(?: of)?|allocated to) (?:(?:our|its|the|each|major|principal|primary) )*"
_AXES = {
    "geography": re.compile(rf"{_BY}(?:geograph|regions?\b|countr(?:y|ies)\b)", re.I),
    "segment": re.compile(
        rf"{_BY}(?:(?:(?:reportable|reporting|operating|business) )*segments?|reporting units?)\b",
        re.I,
    ),
}
_BY_MORE = re.compile(
    r"\b(?:products?|types?|categor\w+|channels?|sources?|lines?|class(?:es)?|markets?"
    r"|industr\w+)\b|\bby\b.*\b(?:and|by)\b",
    re.I,
)


def stated_members(placed: Placed, is_head: bool) -> dict[str, str]:
    """Each name's axis, if the caption gives one axis and only this side of the table has names."""
    said = placed.caption or "".join(placed.titles[:1])
    axes = [axis for axis, words in _AXES.items() if words.search(said)]
    if placed.table.statement or len(axes) != 1 or _BY_MORE.search(said):
        return {}
    own, across = (placed.columns, placed.rows) if is_head else (placed.rows, placed.columns)
    is_nested = any(is_name(label) for path in own.values() for label in path[:-1])
    if is_nested or _names(across.values()):
        return {}
    return dict.fromkeys(_names(own.values()), axes[0])


def _names(paths: Iterable[Labels]) -> list[str]:
    """Of the innermost labels, if there are several and at least half are plainly names."""
    labels = dict.fromkeys(path[-1] for path in paths if path)
    own = [label for label in labels if not (is_totalling(label) or is_whole(label))]
    names = [label for label in own if is_name(label) or is_capitalised_name(label)]
    return names if len(names) > 1 and 2 * sum(map(is_name, own)) >= len(own) else []
