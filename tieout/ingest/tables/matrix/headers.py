"""Each column's header path, whether the source merges its headers' cells or only places them."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from tieout.ingest.tables.matrix.columns import Column, Path
from tieout.ingest.tables.matrix.pieces import Line, Piece, names_period, names_units, texts_of
from tieout.text.periods import read_parts
from tieout.text.units import is_unit_note

# One header line: the piece that stands over each column.
Level = list[Piece | None]


def corner_and_header(
    lines: Sequence[Line], edge: int, columns: Sequence[Column]
) -> tuple[Path, list[Line]]:
    """The first column's header may be merged with the corner, and set to its right."""
    first = columns[0]
    is_bare = not any(
        p.start >= edge and first.overlaps(p.start, p.stop) for line in lines for p in line
    )

    def is_corner(piece: Piece) -> bool:
        covered = [column for column in columns[:2] if column.overlaps(piece.start, piece.stop)]
        return piece.start < edge and not (is_bare and covered == [first])

    corner = tuple(piece.text for line in lines for piece in line if is_corner(piece))
    return corner, [cells for line in lines if (cells := [p for p in line if not is_corner(p)])]


def is_table_note(line: Line, header: Sequence[Line], columns: Sequence[Column]) -> bool:
    """ "(In millions)" holds for the table, unless it may be meant for some columns only."""
    if len(line) > 1 or not is_unit_note(line[0].text):
        return False
    covered = sum(map(bool, _level(line, columns)))
    if covered > 1 or len(columns) == 1:
        return covered == len(columns)
    return "except" in line[0].text or any(
        all(map(names_period, texts_of(other))) and len(other) == len(columns) for other in header
    )


def with_empty_columns(columns: list[Column], header: Sequence[Line]) -> list[Column]:
    """A header with nothing under it keeps its column."""
    lowest = header[-1] if header else []
    placed = {id(piece) for piece in _place(lowest, columns, [""] * len(columns), has_merges=True)}
    spare = [piece for piece in lowest if id(piece) not in placed]
    if _has_drifted(lowest, columns):
        end = columns[-1].stop
        return columns + [Column(end + 2 * at + 1, end + 2 * at + 2) for at in range(len(spare))]
    empty = [
        Column(p.start, p.stop)
        for p in spare
        if not any(c.overlaps(p.start, p.stop) for c in columns)
    ]
    return sorted(columns + empty, key=lambda column: column.start)


def header_paths(header: Sequence[Line], columns: Sequence[Column]) -> list[Path]:
    has_merges = any(p.entry.rows > 1 or p.entry.columns > 1 for line in header for p in line)
    levels: list[Level] = []
    for line in reversed(header):
        below = [
            " ".join(piece.text for level in levels if (piece := level[at]))
            for at in range(len(columns))
        ]
        levels.insert(0, _place(line, columns, below, has_merges))
    return [_path(levels, at) for at in range(len(columns))]


def _level(line: Line, columns: Sequence[Column]) -> Level:
    over = {place: piece for piece in line for place in range(piece.start, piece.stop)}
    places = (reversed(range(column.start, column.stop)) for column in columns)
    return [next((over[place] for place in span if place in over), None) for span in places]


def _place(line: Line, columns: Sequence[Column], below: list[str], has_merges: bool) -> Level:
    level = _level(line, columns)
    placed = {id(piece) for piece in level if piece}
    spans_columns = len(placed) < sum(map(bool, level))
    if len(line) >= len(columns) and _has_drifted(line, columns):
        return list(line[: len(columns)])
    if len(line) == 1 and not spans_columns and _covers_all(line[0], below):
        return [line[0]] * len(columns)
    is_in_place = len(placed) == len(line)
    if not is_in_place:
        level = _with_strays(level, [p for p in line if id(p) not in placed], columns)
    if not spans_columns and (paired := _paired(level, below)):
        return paired
    is_tall = any(piece.entry.rows > 1 for piece in line)
    if spans_columns or is_tall or not any(below):
        return level
    return _spread(line, level, below, is_in_place, has_merges)


def _has_drifted(line: Line, columns: Sequence[Column]) -> bool:
    """Converters give a merged header one cell, so those after it slip left of their columns."""
    is_spaced = all(after.stop - before.stop > 1 for before, after in pairwise(columns))
    is_unmerged = all(piece.entry.columns == 1 for piece in line)
    return is_spaced and is_unmerged and not all(_level(line, columns))


def _covers_all(piece: Piece, below: list[str]) -> bool:
    """ "Year ended June 30," holds for all the years, wherever it is centred."""
    is_period_part = names_period(piece.text) and not read_parts(piece.text).years
    return is_period_part and len(set(below)) == len(below) and all(map(names_period, below))


def _with_strays(level: Level, strays: Sequence[Piece], columns: Sequence[Column]) -> Level:
    """A header over a spacer belongs to the column after it, or else the one before."""
    level = list(level)
    for piece in strays:
        after = next((at for at, c in enumerate(columns) if c.start >= piece.start), len(columns))
        free = [at for at in (after, after - 1) if 0 <= at < len(level) and not level[at]]
        if free:
            level[free[0]] = piece
    return level


def _paired(level: Level, below: list[str]) -> Level | None:
    """Accounts give each year a column of items and one of totals, and head only one of them."""
    years = [at for at, piece in enumerate(level) if piece and names_period(piece.text)]
    side = -1 if level[-1] else 1
    twins = {at + side: level[at] for at in years if 0 <= at + side < len(level)}
    are_alike = all(not level[at] and below[at] == below[at - side] for at in twins)
    if len(twins) == len(years) > 1 and are_alike:
        return [piece or twins.get(at) for at, piece in enumerate(level)]
    return None


def _spread(line: Line, level: Level, below: list[str], in_place: bool, has_merges: bool) -> Level:
    """Without merged cells a header stands over the first of its columns, or only near them."""
    are_periods = all(names_period(piece.text) for piece in line)
    rounds = _rounds(below)
    filled = _filled(level, below, are_periods)
    labelled = [(id(piece), text) for piece, text in zip(filled, below, strict=True)]
    is_sound = in_place and len(set(labelled)) == len(labelled)
    if not (is_sound and level[0]):
        is_regular = not in_place or below.count(below[0]) == len(line)
        if is_regular and rounds[-1] + 1 == len(line) > 1:
            return [line[at] for at in rounds]
        if are_periods and not in_place and len(level) % len(line) == 0:
            return [piece for piece in line for _ in range(len(level) // len(line))]
    # A line that is over most columns is the first of headers that wrap.
    is_sparse = 2 * len(line) <= len(level)
    return filled if not has_merges and (are_periods or is_sparse or rounds[-1]) else level


def _rounds(labels: list[str]) -> list[int]:
    """Each column's group, where a new one starts as a label recurs: 2023, 2022, 2023, 2022."""
    rounds: list[int] = []
    seen: set[str] = set()
    current = 0
    for label in labels:
        if label in seen:
            current, seen = current + 1, set()
        seen.add(label)
        rounds.append(current)
    return rounds


def _filled(level: Level, below: list[str], are_periods: bool) -> Level:
    """Each header runs on to the right; but "Percent", over "Change", not on to a year."""
    filled = level[:1]
    for piece, (before, text) in zip(level[1:], pairwise(below), strict=True):
        runs_on = text and (are_periods or names_period(before) or not names_period(text))
        filled.append(piece or (filled[-1] if runs_on else None))
    return filled


def _path(levels: Sequence[Level], at: int) -> Path:
    """Lines over the very same columns are one header that wraps: "June 30," and "2023"."""
    path: list[str] = []
    above: tuple[bool, bool] | None = None
    for level in levels:
        if not (piece := level[at]):
            continue
        reach = (at > 0 and level[at - 1] is piece, at + 1 < len(level) and level[at + 1] is piece)
        if path and reach == above == (False, False) and _wraps(path[-1], piece.text):
            path[-1] += f" {piece.text}"
        else:
            path.append(piece.text)
        above = reach
    return tuple(text for text, _ in groupby(path))


def _wraps(above: str, below: str) -> bool:
    if above == below or names_units(above) or names_units(below) or read_parts(above).years:
        return False
    return names_period(above) == names_period(below)
