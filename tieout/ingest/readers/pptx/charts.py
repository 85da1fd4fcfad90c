"""A chart's titles, and its cached data as a table of the figures that its labels print."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal, InvalidOperation

from tieout.ingest.readers.flow.items import Item, Passage, SourceCell, SourceTable, joined
from tieout.ingest.readers.flow.unseen import hidden_items
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.text import TextReader
from tieout.ingest.readers.size import check_size
from tieout.ingest.readers.workbook.date_format import show_date
from tieout.ingest.readers.workbook.format_code import sections
from tieout.ingest.readers.workbook.number_format import show_number, stored_number
from tieout.ingest.tables.matrix.pieces import names_period
from tieout.text.clean import tidy

_EPOCHS = {False: datetime(1899, 12, 30), True: datetime(1904, 1, 1)}
_DISPLAY_UNITS = {"hundreds": 2, "thousands": 3, "tenThousands": 4, "hundredThousands": 5}
_DISPLAY_UNITS |= {"millions": 6, "tenMillions": 7, "hundredMillions": 8, "billions": 9}
_DISPLAY_UNITS |= {"trillions": 12}
_MOST_COLUMNS = 40


@dataclass(frozen=True, slots=True)
class _Series:
    """By each point's index: `labels` are what the chart prints, and `values` what it plots."""

    name: str
    categories: dict[int, str]
    values: dict[int, str]
    labels: dict[int, str]


def chart_items(space: Element, reader: TextReader) -> Iterator[Item]:
    """A chart that prints none of its values gives them as a hidden table."""
    chart = _Chart(space, reader)
    yield from (Passage(reader.page, title) for title in chart.titles())
    series = list(chart.series())
    if any(one.labels for one in series):
        yield _table(reader.page, [(one, one.labels) for one in series if one.labels])
    elif any(one.values for one in series):
        yield from hidden_items([_table(reader.page, [(one, one.values) for one in series])])


def _table(page: int, data: list[tuple[_Series, dict[int, str]]]) -> SourceTable:
    """Periods head the columns, as in a statement."""
    categories = {at: text for one, _ in reversed(data) for at, text in one.categories.items()}
    points = sorted({at for _, figures in data for at in figures})
    check_size(cells=len(points) * len(data))
    rows = [["", *(categories.get(at, "") for at in points)]]
    rows += ([one.name, *(figures.get(at, "") for at in points)] for one, figures in data)
    if len(points) > _MOST_COLUMNS or not all(map(names_period, rows[0][1:])):
        rows = [list(row) for row in zip(*rows, strict=True)]
    check_size(columns=len(rows[0]))
    cells = [
        SourceCell(at, column, is_header=not at, items=[Passage(page, text)])
        for at, row in enumerate(rows)
        for column, text in enumerate(row)
        if text
    ]
    return SourceTable(cells, len(rows[0]))


class _Chart:
    def __init__(self, space: Element, reader: TextReader) -> None:
        self._space, self._reader = space, reader
        self._epoch = _EPOCHS[_is_on(child(space, "date1904"))]

    def titles(self) -> Iterator[str]:
        """The chart's, its axes' and those of their units."""
        for title in self._space.iter("{*}title", "{*}dispUnitsLbl"):
            owner = title.getparent()
            if _is_on(child(owner, "delete")):
                continue
            text = self._text(child(title, "tx"))
            if name_of(title) == "dispUnitsLbl" and not text:
                unit = attribute(child(owner, "builtInUnit"))
                text = f"(in {unit})" if unit.islower() else ""
            if text:
                yield text

    def series(self) -> Iterator[_Series]:
        for plot in self._space.iterfind("{*}chart/{*}plotArea/*"):
            yield from (self._classic(one, plot) for one in plot.iterchildren("{*}ser"))
            yield from map(self._extended, plot.iterchildren("{*}series"))

    def _classic(self, series: Element, plot: Element) -> _Series:
        source = _first(child(series, "val"), child(series, "yVal"))
        cache = None if source is None else _first(*source.iter("{*}numCache", "{*}numLit"))
        code = _code(cache)
        shared = _first(child(series, "dLbls"), child(plot, "dLbls"))
        singles = series.iterfind("{*}dLbls/{*}dLbl")
        own = {int(number(child(label, "idx"), "val")): label for label in singles}
        has_table = child(plot.getparent(), "dTable") is not None
        divisor = self._divisor(plot)
        values, labels = {}, {}
        for at, stored in _points(cache).items():
            values[at] = self._formatted(stored, code)
            label = own.get(at, shared)
            if label is not None and not _is_on(child(label, "delete")):
                form = _first(child(label, "numFmt"), child(shared, "numFmt"))
                figure = self._formatted(stored, _unlinked(form) or code, divisor)
                if text := self._label(label, figure):
                    labels[at] = text
            if has_table:
                labels.setdefault(at, self._formatted(stored, code, divisor))
        categories = self._categories(_first(child(series, "cat"), child(series, "xVal")))
        return _Series(self._text(child(series, "tx")), categories, values, labels)

    def _label(self, label: Element, figure: str) -> str:
        """Its author may have typed over the value."""
        if (typed := child(label, "tx")) is None:
            return figure if _is_on(child(label, "showVal")) else ""
        fields = {attribute(field, "type") for field in typed.iter("{*}fld")}
        if fields:
            return figure if "VALUE" in fields else ""
        return self._text(typed)

    def _extended(self, series: Element) -> _Series:
        """A waterfall, or another of the kinds that came with Office 2016."""
        key = attribute(child(series, "dataId"))
        sets = self._space.iterfind("{*}chartData/{*}data")
        data = next((found for found in sets if found.get("id") == key), None)
        level, shown = child(data, "numDim", "lvl"), child(series, "dataLabels")
        code = _unlinked(child(shown, "numFmt")) or _code(level)
        values = {at: self._formatted(stored, code) for at, stored in _points(level).items()}
        labels = {}
        # A histogram and a box plot print what they work out, and not their data.
        is_derived = series.get("layoutId") in ("clusteredColumn", "paretoLine", "boxWhisker")
        if attribute(child(shown, "visibility"), "value") in ("1", "true") and not is_derived:
            left_out = {number(one, "idx") for one in series.iter("{*}dataLabelHidden")}
            labels = {at: text for at, text in values.items() if at not in left_out}
        categories = self._categories(child(data, "strDim"))
        return _Series(self._text(child(series, "tx")), categories, values, labels)

    def _categories(self, source: Element | None) -> dict[int, str]:
        """An outer level, such as the year of four quarters, names each point under it."""
        if source is None:
            return {}
        if (numbers := _first(*source.iter("{*}numCache", "{*}numLit"))) is not None:
            return {at: self._formatted(n, _code(numbers)) for at, n in _points(numbers).items()}
        levels = [_points(level) for level in source.iter("{*}lvl")] or [_points(source)]
        names = levels[0]
        for level in levels[1:]:
            outer = ""
            for at in sorted(names):
                outer = level.get(at, outer)
                names[at] = f"{names[at]} {outer}".strip()
        return names

    def _divisor(self, plot: Element) -> Decimal:
        """An axis may show its figures in thousands, and its labels then do too."""
        keys = {attribute(axis) for axis in plot.iterchildren("{*}axId")}
        axes = (a for a in self._space.iter("{*}valAx") if attribute(child(a, "axId")) in keys)
        units = _first(*(child(axis, "dispUnits") for axis in axes))
        power = _DISPLAY_UNITS.get(attribute(child(units, "builtInUnit")), 0)
        return Decimal(str(number(child(units, "custUnit"), "val"))) or Decimal(10**power)

    def _formatted(self, stored: str, code: str, divisor: Decimal = Decimal(1)) -> str:
        try:
            value = stored_number(stored) / divisor
            if not value.is_finite():
                return ""
            if (first := sections(code)[0]).is_date:
                return show_date(value, first, self._epoch) or stored
            return show_number(value, code)[0]
        except (InvalidOperation, OverflowError):
            return ""

    def _text(self, source: Element | None) -> str:
        if (rich := child(source, "rich")) is None:
            values = () if source is None else source.iter("{*}v")
            return tidy(" ".join(value.text or "" for value in values))
        shown = [passage for passage in self._reader.passages(rich) if not passage.is_hidden]
        return joined(shown).text if shown else ""


def _points(cache: Element | None) -> dict[int, str]:
    points = () if cache is None else cache.iter("{*}pt")
    return {int(number(pt, "idx")): tidy(pt.findtext("{*}v") or pt.text or "") for pt in points}


def _code(cache: Element | None) -> str:
    stated = "" if cache is None else cache.findtext("{*}formatCode") or cache.get("formatCode")
    return stated or "General"


def _unlinked(form: Element | None) -> str:
    return "" if attribute(form, "sourceLinked") in ("1", "true") else attribute(form, "formatCode")


def _is_on(flag: Element | None) -> bool:
    return flag is not None and attribute(flag) not in ("0", "false")


def _first(*elements: Element | None) -> Element | None:
    return next((element for element in elements if element is not None), None)
