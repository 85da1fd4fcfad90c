"""Columns that come in groups, and the period that each group shares."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tieout.ingest.readers.pdf.layout import Phrase
from tieout.text.periods import is_period, read_parts
from tieout.text.units import CURRENCY, currency_of, is_unit_note

Span = range
Path = tuple[str, ...]

_QUARTER = re.compile(r"Q([1-4])\b|([1-4])Q\b")
_WHOLE_YEAR = re.compile(r"(?:FY|full[ -]year|year|total)\b(?![ -](?:to|on|over))", re.I)
_SMALL_UNIT = re.compile(rf"(?:\w\w )?cents?|pence|sen|[cp¢₵%]|number|shares|{CURRENCY}", re.I)


def groups_under(
    phrases: Sequence[Phrase], direct: Sequence[Span], below: Sequence[str]
) -> list[Span]:
    """One group of columns for each phrase, if the headers `below` them repeat so."""
    for years in _years_of_quarters(below):
        if _are_groups_of(years, direct):
            return years
    groups = repeating_groups(below)
    # One date under both "Three months ended" and "Year ended" starts no group.
    if groups and any(is_period(text) for text in below[: groups[0].start]):
        groups = groups if len(set(map(len, groups))) == 1 else []
    if len(groups) > len(phrases) > 1 and all(read_parts(p.text).years for p in phrases):
        groups = _shared_out(groups, len(phrases))
    return groups if _are_groups_of(groups, direct) else []


def _years_of_quarters(below: Sequence[str]) -> Iterator[list[Span]]:
    """Ways to part "Q3 Q4 FY Q1 Q2" into years: with "FY" ending its year, or starting it."""
    matches = ((at, _QUARTER.match(text)) for at, text in enumerate(below))
    quarters = {at: int(match[1] or match[2]) for at, match in matches if match}
    wholes = [at for at, text in enumerate(below) if _WHOLE_YEAR.match(text)]
    if len(quarters) < 2 or read_parts(" ".join(below)).years:
        return
    steps = [(b - a) % 4 for a, b in pairwise(quarters.values())]
    way = 1 if steps.count(1) >= steps.count(3) else -1
    turns = [(a, b) for a, b in pairwise(quarters) if way * (quarters[b] - quarters[a]) <= 0]
    first, last = min([*quarters, *wholes]), max([*quarters, *wholes])
    for shift in (1, 0)[::way]:
        starts = {first, *(at + shift for at in wholes)} - {last + 1}
        starts |= {b for a, b in turns if not any(a < at < b for at in wholes)}
        yield [Span(start, stop) for start, stop in pairwise([*sorted(starts), last + 1])]


def repeating_groups(below: Sequence[str]) -> list[Span]:
    """ "2023 2022 2023 2022" is two groups, and each must have a header of its own above it."""
    first = next((text for text in below if text and below.count(text) > 1), None)
    starts = [index for index, text in enumerate(below) if text == first]
    return [Span(start, stop) for start, stop in pairwise([*starts, len(below)])]


def _shared_out(groups: Sequence[Span], years: int) -> list[Span]:
    """Two years over "£ £ £ £" have two columns each."""
    size, rest = divmod(len(groups), years)
    starts = () if rest else range(0, len(groups), size)
    return [Span(groups[at].start, groups[at + size - 1].stop) for at in starts]


def _are_groups_of(groups: Sequence[Span], direct: Sequence[Span]) -> bool:
    """Whether each group of columns has one phrase standing over it."""
    if len(groups) != len(direct) or len(groups) < 2 or all(len(group) == 1 for group in groups):
        return False
    return all(not own or set(own) & set(group) for own, group in zip(direct, groups, strict=True))


def with_group_dates(paths: list[Path], dates: Sequence[tuple[Phrase, range]]) -> list[Path]:
    """ "Gross, Net, Gross, Net" with a year under each "Net": the year dates its whole group."""
    bare = list(paths)
    for date, span in dates:
        for column in span:
            rest = paths[column][-1].removesuffix(date.text).strip()
            bare[column] = (*paths[column][:-1], rest) if rest else paths[column][:-1]
    texts = [" ".join(path) for path in bare]
    groups = repeating_groups(texts)
    if len(groups) != len(dates) or len(groups) < 2 or read_parts(" ".join(texts)).years:
        return paths
    for (date, span), group in zip(dates, groups, strict=True):
        if len(span) != 1 or span[0] not in group or len(group) < 2 or not texts[span[0]]:
            return paths
        bare[group.start : group.stop] = [(date.text, *bare[column]) for column in group]
    return bare


def with_item_columns(paths: list[Path]) -> list[Path]:
    """A column headed "EUR" holds the items of the next, if that is headed "2023 EUR"."""

    def dated(path: Path, following: Path) -> Path:
        if len(path) != 1 or not (is_unit_note(path[0]) or currency_of(path[0])):
            return path
        date, unit, _ = " ".join(following).rpartition(path[0])
        return following if unit and date.endswith(" ") and is_period(date.strip()) else path

    return [dated(*pair) for pair in pairwise([*paths, ()])]


def under_same_periods(paths: tuple[Path, ...], above: tuple[Path, ...]) -> tuple[Path, ...]:
    """A section headed only by its unit, as "Cents" heads earnings per share, keeps the years."""
    units = {" ".join(path) for path in paths[1:] if path}
    if len(units) != 1 or len(paths) != len(above) or not _is_unit(unit := units.pop()):
        return paths
    kept = [_without_unit(path) if own else path for own, path in zip(paths, above, strict=True)]
    pairs = list(zip(paths[1:], kept[1:], strict=True))
    if not all(read_parts(" ".join(path)).years for own, path in pairs if own):
        return paths
    return (paths[0], *((*path, unit) if own else path for own, path in pairs))


def _is_unit(text: str) -> bool:
    return bool(_SMALL_UNIT.fullmatch(text) or is_unit_note(text))


def _without_unit(path: Path) -> Path:
    texts = (" ".join(word for word in text.split() if not _is_unit(word)) for text in path)
    return tuple(text for text in texts if text and not is_unit_note(text))


def under_same_names(paths: tuple[Path, ...], above: tuple[Path, ...]) -> tuple[Path, ...]:
    """A section headed only by its period has the columns of the section above."""
    period, *others = set(paths[1:])
    shared = {text for text in above[-1] if all(text in path for path in above[1:])}
    earlier = [text for text in shared if is_period(text)]
    if others or len(paths) != len(above) or len(earlier) != 1 or len(period) != 1:
        return paths
    renamed = (tuple(period[0] if text in earlier else text for text in path) for path in above)
    return tuple(renamed) if is_period(period[0]) else paths
