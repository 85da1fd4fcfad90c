"""What an option comes to: the figures that it picks, or its program."""

from decimal import Decimal

from tieout.answer.learned.matching import Match
from tieout.answer.learned.options import Option, limit_of
from tieout.answer.learned.sheet import Entry
from tieout.answer.shapes import SELECTIONS, program_of
from tieout.domain.answer import Step


def picked(match: Match, option: Option) -> list[Entry]:
    """The figures that are the answer, in its order. Arithmetic picks none."""
    entries = [match.sheet.entries[index] for index in option.figures]

    def size(entry: Entry) -> float:
        return abs(entry.number or 0) if option.is_unsigned else entry.number or 0

    shape, asked = option.shape, match.asked
    if shape in ("lookup", "lookups"):
        order = {year: place for place, year in enumerate(asked.years)}
        return sorted(entries, key=lambda entry: order.get(entry.year or 0, 0))
    if shape in ("above", "below"):
        limit = float(limit_of(match, option) or 0)
        return [e for e in entries if (size(e) > limit if shape == "above" else size(e) < limit)]
    ranking = sorted(entries, key=size, reverse=shape in ("top", "max", "nth_largest"))
    if shape in ("top", "bottom"):
        return ranking[: asked.count]
    if shape in ("max", "min", "nth_largest", "nth_smallest"):
        return [ranking[(asked.place or 1) - 1 if shape.startswith("nth") else 0]]
    return []


def program(match: Match, option: Option) -> tuple[Step, ...]:
    if option.shape in SELECTIONS:
        return ()
    sources = [match.sheet.entries[index].source for index in option.figures]
    limit = limit_of(match, option)
    constant = str(match.asked.place) if option.shape.startswith("nth") else None
    if limit is not None:
        is_rate = any(source.unit in ("%", "ppt") for source in sources)
        constant = format(limit, "f") + " %" * is_rate
    negative = [s.ref for s in sources if option.is_unsigned and (s.value or Decimal(0)) < 0]
    return program_of(option.shape, [source.ref for source in sources], constant, negative)
