"""The command `series`, and how its result looks in a terminal."""

import sys
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation
from tieout.app.cli.questions import Company, Documents
from tieout.app.cli.terminal import say, table, text
from tieout.domain.answer import Citation
from tieout.domain.series import Series, SeriesResult, amount_of

_BAR_WIDTH = 16
_EIGHTHS = " ▏▎▍▌▋▊▉"
_EVERY = {"year": "by year", "quarter": "by quarter"}


def series(
    run: Invocation,
    metric: Annotated[
        list[str], typer.Argument(help='Such as "Nike revenue".', show_default=False)
    ],
    csv: Annotated[Path | None, typer.Option(help="Also write the values to this file.")] = None,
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
        result.to_csv(csv)
    for warning in result.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    run.show(result.to_dict(), partial(_show, result))
    return DONE_WITH_FAILURES if result.missing else DONE


def _show(result: SeriesResult) -> None:
    for at, found in enumerate(result.series):
        if at:
            say()
        _show_series(found)
    for at, missing in enumerate(result.missing):
        if at or result.series:
            say()
        say(
            text("not found", "bold red"),
            f"  {missing.reason}",
            "." * (not missing.suggestions),
            ". Near it:" * bool(missing.suggestions),
        )
        for suggestion in missing.suggestions:
            say(f"  {suggestion}")


def _show_series(found: Series) -> None:
    from tieout.text.units import SCALE_NAMES

    metric, scale = found.metric, found.points[-1].citation.scale
    unit = " ".join(filter(None, [SCALE_NAMES.get(scale), metric.unit]))
    kind = [_EVERY.get(metric.frequency, metric.frequency), metric.scope, metric.basis]
    name = ": ".join(filter(None, [metric.company, metric.title]))
    say(text(name, "bold"), text(f"  {', '.join(kind)}", "dim"))
    rows: list[list[object]] = []
    for point, bar in zip(found.points, _bars([p.amount for p in found.points]), strict=True):
        cell = point.citation
        rows.append([point.period, _figure(cell, scale), bar, _source(cell)])
        for other in point.alternatives:
            was = ["", _figure(other, scale), "before restatement", _source(other)]
            rows.append([text(part, "yellow") for part in was])
    table(["period", unit, "", "source"], rows, right=[1])
    warnings = (f"{p.period}: {warning}" for p in found.points for warning in p.citation.warnings)
    for note in (*warnings, *found.notes):
        say(text(f"{note}.", "yellow"))


def _figure(cell: Citation, scale: int) -> str:
    """All of a series' figures are shown on one scale, with no digit lost."""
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
