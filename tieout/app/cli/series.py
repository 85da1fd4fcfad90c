"""The command `series`, and how its result looks in a terminal."""

import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer
from rich.text import Text

from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation, Overwrite
from tieout.app.cli.questions import Company, Documents
from tieout.app.cli.terminal import complain, say, table, text
from tieout.domain.answer import Citation
from tieout.domain.series import Missing, Point, Series, SeriesResult, amount_of

_BAR_WIDTH = 16
_WIDTH_WITH_IDS = 120
_EIGHTHS = " ▏▎▍▌▋▊▉"


def series(
    run: Invocation,
    metric: Annotated[
        list[str], typer.Argument(help='Such as "Nike revenue".', show_default=False)
    ],
    csv: Annotated[Path | None, typer.Option(help="Also write the values to this file.")] = None,
    replace: Overwrite = False,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="Ignore the reports on later periods.")
    ] = None,
    documents: Documents = None,
    company: Company = None,
) -> int:
    """Follow one figure across periods and reports, and cite each value's cell."""
    with run.open() as corpus:
        result = corpus.series(
            " ".join(metric), company=company, documents=documents or None, as_of=as_of
        )
    if csv and result.series:
        result.to_csv(csv, replace=replace)
    for warning in result.warnings:
        complain(f"warning: {warning}")
    run.show(result.to_dict(), partial(_show, result))
    return DONE_WITH_FAILURES if result.missing else DONE


def _show(result: SeriesResult) -> None:
    outcomes: list[Series | Missing] = [*result.series, *result.missing]
    for at, outcome in enumerate(outcomes):
        if at:
            say()
        if isinstance(outcome, Series):
            _show_series(outcome)
        else:
            _show_missing(outcome)


def _show_missing(missing: Missing) -> None:
    say(text("not found", "bold red"), f"  {missing.reason}")
    if missing.suggestions:
        say(text("Ask for one of these?", "dim"))
    for suggestion in missing.suggestions:
        say(f"  {suggestion}")


def _show_series(found: Series) -> None:
    from tieout.text.units import SCALE_NAMES

    metric = found.metric
    scale = next((point.scale for point in reversed(found.points) if point.value), 1)
    unit = " ".join(filter(None, [SCALE_NAMES.get(scale), metric.unit]))
    kind = [f"by {metric.frequency}", metric.scope, metric.basis]
    name = ": ".join(filter(None, [metric.company, metric.title]))
    say(text(name, "bold"), text(f"  {', '.join(kind)}", "dim"))
    has_room = not sys.stdout.isatty() or get_terminal_size().columns >= _WIDTH_WITH_IDS
    headers = ["period", unit, "", "source", *["cell"] * has_room]
    table(headers, (row[: len(headers)] for row in _rows(found.points, scale)), right=[1])
    warnings = (f"{p.period}: {warning}" for p in found.points for warning in p.citation.warnings)
    for note in (*warnings, *found.notes):
        say(text(f"{note}.", "yellow"))
    if others := [frequency for frequency in found.frequencies if frequency != metric.frequency]:
        say(text(f"Also by {', '.join(others)}", "dim"))
    if found.related:
        say(text(f"See also: {'; '.join(found.related)}", "dim"))


def _rows(points: Sequence[Point], scale: int) -> Iterator[list[object]]:
    bars = _bars([point.amount for point in points])
    for before, point, bar in zip((None, *points), points, bars, strict=False):
        if before and _is_gap(before, point):
            yield [text("⋮", "dim")]
        cell = point.citation
        yield [point.period, _figure(cell, scale), bar, _source(cell), text(cell.id, "dim")]
        for other in point.alternatives:
            was = ["", _figure(other, scale), "since restated", _source(other), other.id]
            yield [text(part, "yellow") for part in was]


def _is_gap(before: Point, after: Point) -> bool:
    years = after.fiscal_year - before.fiscal_year
    return years > 1 if not after.quarter else 4 * years + after.quarter - (before.quarter or 4) > 1


def _figure(cell: Citation, scale: int) -> str:
    """All of a series' figures are shown on one scale, with no digit lost."""
    if cell.value is None:
        return cell.text
    return format(cell.value if cell.scale == scale else amount_of(cell) / scale, ",f")


def _source(cell: Citation) -> str:
    return f"{cell.document}, {cell.address or f'page {cell.page}'}"


def _bars(amounts: list[Decimal]) -> list[Text]:
    """From a common zero: negative amounts run left of it."""
    low, high = min(Decimal(), *amounts), max(Decimal(), *amounts)
    step = (high - low) / _BAR_WIDTH or 1
    zero = round(-low / step)
    bars = []
    for amount in amounts:
        if amount < 0:
            bars.append(text(("█" * round(-amount / step) or "▕").rjust(zero), "red"))
        else:
            whole, eighths = divmod(round(8 * amount / step), 8)
            bars.append(text(" " * zero + "█" * whole + _EIGHTHS[eighths].strip(), "cyan"))
    return bars
