"""The components of equity that head the columns of a statement or a note."""

import re

from tieout.ingest.facts.scope.outline import Labels, Placed
from tieout.ingest.facts.scope.wording import is_total, is_totalling, is_whole

_COMPONENT = re.compile(
    r"\b(?:stock|capital|reserves?|retained|reinvested|premium|surplus|deficit|treasury|accumulated"
    r"|non-?\s?controlling|minority|comprehensive|translation|hedges?|\w*rücklagen?)\b",
    re.I,
)
_OF_EQUITY = re.compile(r"equity|reserves|comprehensive", re.I)
_MEASURES = re.compile(r"amounts?|shares|number(?: of shares)?|notes?", re.I)


def equity_components(placed: Placed) -> dict[int, str | None]:
    """By column, with None for the total. Empty if the columns are of something else."""
    paths = {at: _named(path) for at, path in placed.columns.items()}
    components = {path for path in paths.values() if _COMPONENT.search(" ".join(path))}
    if placed.table.statement:
        is_by_component = placed.table.statement == "equity" and bool(components)
    else:
        is_by_component = len(components) > 1 and bool(_OF_EQUITY.search(placed.subject))
    if not is_by_component:
        return {}
    totals = [path for path in paths.values() if path and is_totalling(path[-1])]
    whole = [path for path in totals[-1:] if not _COMPONENT.search(path[-1])]
    return {at: None if path in whole else _component(path) for at, path in paths.items()}


def _named(path: Labels) -> Labels:
    return path[:-1] if path and _MEASURES.fullmatch(path[-1]) else path


def _component(path: Labels) -> str | None:
    if not path or is_whole(path[-1]):
        return None
    return " ".join(path[-2:]) if is_total(path[-1]) else path[-1]
