"""An experiment's report in the terminal."""

from rich.text import Text

from tieout.app.cli.terminal import say, table, text
from tieout.eval.report import Report, names
from tieout.eval.report.comparison import HOW_TO_READ, Comparison

_FAILURES_SHOWN = 20


def show_report(report: Report, all_metrics: bool) -> None:
    whole = report._comparison()
    say(text(report.dataset, "bold"), f": {len(report.questions):,} questions")
    for note in report.notes:
        say(text("note", "yellow"), f"  {note}")
    say()
    shown = whole.metrics if all_metrics else names.headlines(whole.metrics)
    table(
        ["", "n", *whole.headers], [[m, *_cells(whole, m)] for m in shown], right=[1], is_wide=True
    )
    for metric in whole.for_levels if len(report.levels) > 1 else ():
        parts = {level: report._comparison(level) for level in report.levels}
        rows = [
            [level, *_cells(own, metric)] for level, own in parts.items() if metric in own.metrics
        ]
        say()
        table([metric, "n", *whole.headers], rows, right=[1], is_wide=True)
    say(text(HOW_TO_READ, "dim"))
    _show_what_went_wrong(report)
    say()
    for name, value in names.particulars(report.record):
        say(text(f"{name}  {value}", "dim"))


def _cells(comparison: Comparison, metric: str) -> list[Text]:
    cells = (comparison.cell(system, metric) for system in comparison.systems)
    return [
        text(comparison.count(metric), "dim"),
        *(
            Text.assemble(
                mean,
                " ",
                (interval and f"[{interval}]", "dim"),
                (f" {beaten}".rstrip(), "bold green"),
            )
            for mean, interval, beaten in cells
        ),
    ]


def _show_what_went_wrong(report: Report) -> None:
    if causes := report.causes:
        steps = list(next(iter(causes.values())))
        rows = [[step, *(f"{counts[step]:,}" for counts in causes.values())] for step in steps]
        say()
        table(["wrong answers, lost in", *causes], rows, right=range(1, len(causes) + 1))
    for failure in report.failures[:_FAILURES_SHOWN]:
        say(text("failed", "red"), f"  {failure.system} on {failure.question_id}: {failure.error}")
    if others := len(report.failures[_FAILURES_SHOWN:]):
        say(f"{others:,} more failed, and count as wrong too; --json and --out list them all.")
