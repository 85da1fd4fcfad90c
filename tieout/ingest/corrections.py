"""Correcting stored cells, and carrying corrections over when their file is read again."""

import getpass
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, Literal, get_args

from tieout.domain.answer import Citation
from tieout.domain.correction import Correction
from tieout.domain.document import VALUE_IN_DOUBT, Cell, Document, decimal_text
from tieout.domain.errors import InputError
from tieout.domain.evidence import Evidence
from tieout.domain.fact import ASPECTS, Basis, Kind, Version
from tieout.domain.period import FiscalCalendar
from tieout.domain.tie import Address
from tieout.graph.facts import cell_id, changes, read_document
from tieout.graph.store import Store
from tieout.ingest.ties import tied
from tieout.text.clean import tidy
from tieout.text.concepts import chart
from tieout.text.numbers import Figure, read_figure
from tieout.text.periods import read_period_option
from tieout.text.units import BARE_DOLLAR, SCALE_NAMES, currency_of

Extent = Literal["cell", "column", "table"]

_MOST_CELLS = 10_000
_CHOICES = {"basis": get_args(Basis), "version": get_args(Version), "kind": get_args(Kind)}


@dataclass(frozen=True, slots=True)
class Amendment:
    """What the user says of a cell, or of its `extent`. `aspects` are those of a `Fact`."""

    value: str | int | Decimal | None
    unit: str | None
    scale: int | None
    period: str | None
    aspects: Mapping[str, Any]
    extent: Extent
    reason: str | None


def correct(store: Store, identity: str, said: Amendment) -> Citation:
    """Returns the cell of that id, as it then is."""
    said = _checked(said)
    with store.writer.exclusive():
        revision = identity.partition(":")[0]
        stored = next((d for d in store.documents() if d.id == revision), None)
        document = read_document(store.connection, stored) if stored else None
        cells = dict(document.addressed_cells()) if document else {}
        address = next((at for at in cells if cell_id(revision, at) == identity), None)
        if document is None or address is None:
            raise InputError(
                f"the corpus has no cell {identity!r}; `tieout ask` shows the ids that it cites"
            )
        table = {at: cell for at, cell in cells.items() if at.block == address.block}
        corrected = _corrected(table, address, said, document)
        revised = tied(document.with_cells(corrected))
        due = changes(store.connection, revision, document, revised)
        store.writer.correct(revision, {cell_id(revision, a): c for a, c in corrected.items()}, due)
    found = store.sources.walk([identity])[identity]
    assert isinstance(found, Evidence)
    return found.cell


def with_corrections(document: Document, log: Sequence[Citation]) -> Document:
    """Apply the logged corrections of this very file. One whose cell is not found is a warning."""
    if not log:
        return document
    cells, corrected, lost = dict(document.addressed_cells()), {}, []
    by_identity = defaultdict(list)
    for address, cell in cells.items():
        by_identity[_identity(cell)].append(address)
    for entry in log:
        alike = by_identity[_identity(entry)]
        in_place = [address for address in alike if entry.id.endswith(cell_id("", address))]
        if len(in_place or alike) == 1:
            (address,) = in_place or alike
            corrected[address] = as_corrected(cells[address], entry)
        else:
            lost.append(
                f"the correction of “{entry.text}” on page {entry.page} ({entry.row_label}) was "
                "not applied: that cell is now read differently"
            )
    return tied(replace(document.with_cells(corrected), warnings=(*document.warnings, *lost)))


def as_corrected(cell: Cell, entry: Cell) -> Cell:
    """A cell as it is now read, with the figure of a corrected one and what the user said of it."""
    said = [name for name, source in entry.fact.sources.items() if source == "user"]
    own = {name: getattr(entry if name == "period" else entry.fact, name, None) for name in said}
    figure = Figure(entry.value, entry.unit, entry.scale) if entry.value is not None else None
    return _amended(cell, figure, own, entry.correction)


def _identity(cell: Cell) -> tuple[object, ...]:
    """What stays the same when a newer reader numbers the blocks or groups the rows otherwise."""
    return cell.page, cell.text, cell.row_path[-1:], cell.column_path[-1:]


def _checked(said: Amendment) -> Amendment:
    aspects = {name: value for name, value in said.aspects.items() if value is not None}
    if not aspects and (said.value, said.unit, said.scale, said.period) == (None,) * 4:
        raise InputError("give the value as it is printed, or an aspect such as --unit or --period")
    if said.extent not in get_args(Extent):
        raise InputError(f"a correction is of a cell, a column or a table, not a {said.extent}")
    if said.value is not None and said.extent != "cell":
        raise InputError(f"a value is one cell's, and cannot be given to its whole {said.extent}")
    for name, value in aspects.items():
        if name == "dimensions":
            aspects[name] = tuple(sorted((tidy(a).lower(), tidy(m)) for a, m in value.items()))
            if not all(axis and member and "=" not in axis for axis, member in aspects[name]):
                raise InputError("a dimension is an axis and its member, such as segment=Cloud")
        elif not (text := tidy(value)) or text not in _CHOICES.get(name, [text]):
            choices = f"; it is one of: {', '.join(_CHOICES[name])}" if name in _CHOICES else ""
            raise InputError(f"{value!r} cannot be a figure's {name}{choices}")
        else:
            aspects[name] = _concept(text) if name == "concept" else text
    return replace(said, aspects=aspects)


def _concept(name: str) -> str:
    if name not in chart():
        (nearest,) = get_close_matches(name.lower(), chart(), n=1, cutoff=0)
        raise InputError(f"the chart has no concept {name!r}; the nearest is {nearest}")
    return name


def _corrected(
    table: Mapping[Address, Cell], address: Address, said: Amendment, document: Document
) -> dict[Address, Cell]:
    """The cells of the extent. A unit or scale goes only to those measured like the one named.

    So a table's percentages and amounts per share are left alone when its amounts are corrected.
    """
    named, now = table[address], datetime.now(UTC).replace(microsecond=0)
    within = {
        at: cell
        for at, cell in table.items()
        if at == address
        or (cell.value is not None and said.extent == "table")
        or (cell.value is not None and said.extent == "column" and at.column == address.column)
    }
    if len(within) > _MOST_CELLS:
        raise InputError(f"that is over {_MOST_CELLS:,} cells; correct the file, and ingest it")
    corrected, neighbours = {}, list(table.values())
    period = _period(said.period, document.profile.calendar)
    for at, cell in within.items():
        aspects, figure = {**said.aspects, **period}, None
        if _measure(cell) == _measure(named):
            figure = _figure(cell, said, document.decimal_mark, neighbours)
            aspects |= {name: None for name in ("unit", "scale") if getattr(said, name)}
        if figure or aspects:
            reason = tidy(said.reason or "") or None
            correction = Correction(_read_as(cell, aspects), _user(), now, reason)
            corrected[at] = _amended(cell, figure, aspects, correction)
    return corrected


def _amended(
    cell: Cell, figure: Figure | None, aspects: Mapping[str, Any], correction: Correction | None
) -> Cell:
    """`aspects` has all that the user has said, by name. A unit and scale are the figure's."""
    sources = {**cell.fact.sources, **dict.fromkeys(aspects, "user")}
    of_the_fact = {name: value for name, value in aspects.items() if name in ASPECTS}
    fact = replace(cell.fact, **of_the_fact, sources=sources)  # type: ignore[arg-type]
    cell = replace(
        cell, fact=fact, period=aspects.get("period", cell.period), correction=correction
    )
    if figure is None:
        return cell
    marks = tuple(mark for mark in cell.marks if mark not in VALUE_IN_DOUBT)
    return replace(cell, value=figure.value, unit=figure.unit, scale=figure.scale or 1, marks=marks)


def _measure(cell: Cell) -> tuple[object, ...]:
    return cell.unit, cell.scale, cell.fact.kind == "rate"


def _period(text: str | None, calendar: FiscalCalendar) -> dict[str, Any]:
    return {"period": read_period_option(text).period(tidy(text), calendar)} if text else {}


def _figure(cell: Cell, said: Amendment, mark: str | None, table: Sequence[Cell]) -> Figure | None:
    """The cell's figure as it is to be. None where only other aspects are corrected."""
    if (said.value, said.unit, said.scale) == (None, None, None):
        return None
    if said.value is not None:
        printed = _read(said.value, mark)
    elif cell.value is not None:
        printed = Figure(cell.value)
    else:
        raise InputError(f"“{cell.text}” was read as no figure, so give its value too")
    given = _given_figure(printed, said.unit, said.scale)
    like = cell if cell.value is not None else _measured_like(cell, table)
    scale = given.scale or (1 if given.unit == "%" else like.scale)
    return Figure(given.value, given.unit or like.unit, scale)


def _read_as(cell: Cell, aspects: Mapping[str, Any]) -> str:
    """What the reader had made of the cell, and of each aspect that is corrected."""
    before = cell.fact.to_dict() | {"period": cell.period and cell.period.name}
    if axes := cell.fact.dimensions:
        before["dimensions"] = " and ".join(member for _, member in axes)
    first = (n for n in aspects if n in before and cell.fact.sources.get(n) != "user")
    others = (f"{n} {'unknown' if before[n] is None else before[n] or 'none'}" for n in first)
    return ", ".join([cell.correction.read_as if cell.correction else _described(cell), *others])


def _read(value: str | int | Decimal, mark: str | None) -> Figure:
    """Text is read as its document writes figures. A point does where nothing else can be meant."""
    text = format(value, "f") if isinstance(value, Decimal) else str(value)
    with_point = read_figure(text, ".")
    with_comma = read_figure(text, ",") if mark != "." and isinstance(value, str) else None
    if mark is None and with_point and with_comma and with_point != with_comma:
        raise InputError(
            f"{text} may be {with_point.value} or {with_comma.value}, since its document's decimal "
            "mark is not known; leave out the thousands separator, or add a zero to the decimals"
        )
    if not (figure := with_comma or with_point):
        raise InputError(f"{text!r} is not a figure; write it as -1577.5, (1,577.5) or 4.5%")
    return figure


def _given_figure(figure: Figure, unit: str | None, scale: int | None) -> Figure:
    if scale is not None and scale not in (10**power for power in range(16)):
        raise InputError(f"a scale is 1, 1000, 1000000 or another power of ten, not {scale}")
    if unit := tidy(unit or ""):
        is_code = len(unit) <= 3 and unit not in ("bps", "ppt", "x")
        unit = (currency_of(unit.upper()) or unit.upper()) if is_code else unit
        unit = "USD" if unit == BARE_DOLLAR else unit
    own_unit = None if figure.unit == BARE_DOLLAR else figure.unit
    return Figure(figure.value, unit or own_unit, scale or figure.scale)


def _measured_like(cell: Cell, table: Sequence[Cell]) -> Cell:
    """A cell that had no value has no unit or scale either, so it takes its neighbours'."""
    valued = [other for other in (cell, *table) if other.value is not None]
    in_column = [other for other in valued if other.column == cell.column]
    in_row = [other for other in valued if other.row == cell.row]
    units = {other.unit for other in in_column}
    fitting = [other for other in in_row if other.unit in units]
    return next(iter([*fitting, *in_column, *in_row]), cell)


def _described(cell: Cell) -> str:
    if cell.value is None:
        return "no value"
    parts = [decimal_text(cell.value), SCALE_NAMES.get(cell.scale), cell.unit]
    return " ".join(filter(None, parts))


def _user() -> str:
    try:
        return tidy(getpass.getuser())
    except (KeyError, OSError):  # A container's user may have no name.
        return "an unnamed user"
