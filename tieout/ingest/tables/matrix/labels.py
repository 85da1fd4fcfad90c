"""Which columns hold the row labels, and each line's label with its indent."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.ingest.tables.matrix.pieces import Line, Piece, names_period, row_of

_CODE = re.compile(r"\(?(?:\d[\d.-]{0,11}|[A-Za-z]|[IVXivx]{1,5})[.)]?|[•·▪◦+=–-]")
_LEFT_OPEN = re.compile(r"(?:[,&]|\b(?:and|or|of|to|for|from|in|on|by|with|the|und|der))$")
_RUNS_ON = re.compile(r"(?!of which|thereof|davon|dont\b)[a-zß-ÿ]+(?:[\s,)-]|$)")
_LEADER = re.compile(r"(?:\s?[.…]){4,}\s*$")


@dataclass(frozen=True, slots=True)
class Stub:
    """Labels stand left of the column `edge`. Where they nest, the inner ones start at `inner`.

    `has_codes` says that the first column numbers the rows, so that a "2020" there is no year.
    """

    edge: int
    inner: int | None = None
    has_codes: bool = False

    def labels(self, line: Line) -> list[Piece]:
        return [piece for piece in line if piece.start < self.edge]

    def cells(self, line: Line) -> list[Piece]:
        return [piece for piece in line if piece.start >= self.edge]

    def without_code(self, labels: list[Piece]) -> list[Piece]:
        """An account number or an "II." in a column of its own is part of the label after it."""
        is_code = len(labels) > 1 and _CODE.fullmatch(code := labels[0].text)
        return labels[1:] if is_code and (self.has_codes or not names_period(code)) else labels


@dataclass(frozen=True, slots=True)
class LabelledLine:
    label: str
    indent: float
    cells: list[Piece]


def find_stub(lines: Sequence[Line]) -> Stub:
    full = [line for line in lines if len(line) > 1]
    if not full:
        return Stub(min((p.start for line in lines for p in line if p.is_value), default=0))
    left = min(line[0].start for line in full)
    if _has_no_labels(full, left):
        return Stub(left)
    firsts = [next((p.start for p in line if p.is_value and p.start > left), 0) for line in full]
    data = [line for line, first in zip(full, firsts, strict=True) if first]
    if not data:
        return Stub(min(line[1].start for line in full))
    edge = min(filter(None, firsts))
    codes = {line[0].text for line in data if _CODE.fullmatch(line[0].text)}
    whole = Stub(
        edge, has_codes=any(len(c) > 3 and c.isdigit() and not names_period(c) for c in codes)
    )
    stubs = [whole.without_code(stub) for line in data if (stub := whole.labels(line))]
    seconds = [stub[1].start for stub in stubs if len(stub) > 1]
    # A header may start left of its figures, above the place of a "$".
    labels_end = max((stub[0].start for stub in stubs), default=left) + 1
    if not seconds:
        return replace(whole, edge=min(edge, labels_end))
    inner = min(seconds)
    is_merged = any(len(stub) > 1 and stub[0].entry.rows > 1 for stub in stubs)
    if is_merged or sum(stub[0].start == inner for stub in stubs) > 1:
        return replace(whole, edge=inner + 1, inner=inner)
    return replace(whole, edge=min(inner, labels_end))


def labelled_lines(body: Sequence[Line], stub: Stub) -> list[LabelledLine]:
    lines: list[LabelledLine] = []
    for line in _each_labelled(body, stub):
        if lines and _is_wrapped(lines[-1], line):
            above = lines.pop()
            label = f"{above.label} {line.label}"
            line = replace(above, label=label, cells=above.cells or line.cells)
        lines.append(line)
    return lines


def _has_no_labels(lines: Sequence[Line], left: int) -> bool:
    """Whether the first column holds figures like the others: tagged, or under a period."""
    column = [line[0] for line in lines if line[0].start == left]
    first = next((at for at, piece in enumerate(column) if piece.is_value), None)
    if first is None or not all(piece.is_value for piece in column[first:]):
        return False
    is_dated = any(names_period(piece.text) for piece in column[:first])
    return is_dated or all(piece.entry.xbrl for piece in column[first:])


def _each_labelled(body: Sequence[Line], stub: Stub) -> Iterator[LabelledLine]:
    named = [stub.labels(line) for line in body]
    starts = sorted({stub.without_code(labels)[0].start for labels in named if labels})
    if stub.inner is not None:
        starts = sorted({*starts, stub.inner})
    steps = {start: step for step, start in enumerate(starts)}
    merged, merged_until = LabelledLine("", 0.0, []), 0
    for line, labels in zip(body, named, strict=True):
        cells = stub.cells(line)
        if not labels:
            is_covered = row_of(line) < merged_until
            yield replace(merged, cells=cells) if is_covered else LabelledLine("", 0.0, cells)
            continue
        outer = [piece for piece in labels if stub.inner is not None and piece.start < stub.inner]
        if 0 < len(outer) < len(labels):
            yield _label(outer, stub, steps, [])
            labels = labels[len(outer) :]
        merged = _label(labels, stub, steps, cells)
        merged_until = row_of(line) + labels[-1].entry.rows
        yield merged


def _label(
    pieces: list[Piece], stub: Stub, steps: dict[int, int], cells: list[Piece]
) -> LabelledLine:
    first = stub.without_code(pieces)[0]
    text = _LEADER.sub("", " ".join(piece.text for piece in pieces))
    return LabelledLine(text, steps.get(first.start, 0) + first.entry.indent, cells)


def _is_wrapped(above: LabelledLine, below: LabelledLine) -> bool:
    if (above.cells and below.cells) or not below.label or not above.label[:1].isupper():
        return False
    if above.label.endswith(":") or len(above.label) > 400:
        return False
    if names_period(above.label) and names_period(below.label):
        return False
    return bool(_LEFT_OPEN.search(above.label) or _RUNS_ON.match(below.label))
