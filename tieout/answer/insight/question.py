"""What a question wants explained."""

import re
from dataclasses import dataclass

from tieout.answer.lines.phrasing import item_of
from tieout.answer.memo.phrases import core
from tieout.retrievers.auto.phrasing import without_instructions
from tieout.text.causes import MOVEMENT, direction
from tieout.text.periods import PeriodParts, mentioned_periods

_ASKS_WHY = re.compile(
    r"\b(?:why|how come|explain(?:s|ed)?|dr(?:ove|ives?|iving|iven by)|caused|lea?d to|behind"
    r"|(?<=what )(?:lifted|hurt|boosted|raised|lowered)"
    r"|contribut(?:ed|ing) to|accounts? for(?= the (?:\w+ )?(?:change|\w+crease))|due to\W*$"
    r"|(?:(?:main|primary|key|principal|major|biggest) )?"
    r"(?:(?:reasons?|drivers?|causes?)(?: (?:of|for|behind))?|factors?(?! (?:of|for)\b)))\b",
    re.I,
)
_CHANGE = re.compile(
    r"\b(?:chang(?:e[ds]?|ing)|move(?:d|ment)?|variance|go|went|so|much|there)\b", re.I
)
_NO_CHANGE = re.compile(
    r"\brisk factors?\b|\bexplain (?:how|what|the (?:terms|rules?|policy))\b", re.I
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`direction` is the one that the question takes for granted, or 0."""

    item: str
    periods: tuple[PeriodParts, ...]
    direction: int
    is_of_a_change: bool


def puzzle_of(question: str, default: PeriodParts | None) -> Puzzle | None:
    """`question` has no company's name left in it."""
    question = without_instructions(question)
    if not _ASKS_WHY.search(question) or _NO_CHANGE.search(question):
        return None
    periods = [period for period in mentioned_periods(question) if period.years]
    periods.sort(key=lambda period: (period.years, period.quarter or 5))
    asking = re.split(r",? and (?:why|what|how)\b", question)[0]
    moves = list(MOVEMENT.finditer(asking))
    rest = _CHANGE.sub(" ", MOVEMENT.sub(" ", _ASKS_WHY.sub(" ", asking)))
    item = core(
        item_of(re.sub(r"\b(?:which|by how much|mainly|primarily)\b", " ", rest, flags=re.I))
    )
    if not item or len(periods) > 2:
        return None
    way, is_of_a_change = direction(moves[0]) if moves else 0, bool(moves or _CHANGE.search(asking))
    return Puzzle(item, tuple(periods or filter(None, [default])), way, is_of_a_change)
