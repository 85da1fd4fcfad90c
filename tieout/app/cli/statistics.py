"""`status --corpus`."""

from pathlib import Path

from tieout.app.cli.invocation import Invocation
from tieout.app.cli.terminal import say, table, text
from tieout.eval.bench import Bench
from tieout.eval.pages.plots import Plot
from tieout.eval.statistics import Statistics
from tieout.output import Output

_BAR_WIDTH = 30


def show_statistics(run: Invocation, out: Path | None, replace: bool) -> None:
    output = out and Output.at(out, [".html"], replace=replace)
    with run.open() as corpus:
        statistics = Statistics.of(Bench(corpus))
    if output:
        output.write(statistics.page())

    def for_people() -> None:
        for plot in statistics.plots():
            _draw(plot)
        for note in statistics.notes:
            say(text("note", "yellow"), f"  {note}")
        say(f"Wrote {out}" if out else text("--out FILE.html lists each document too.", "dim"))

    run.show(statistics.to_dict(), for_people)


def _draw(plot: Plot) -> None:
    values = {label: bars[""].value for label, bars in plot.groups.items()}
    most = max(values.values()) or 1
    rows = [
        [label, plot.shown(value), text("█" * round(_BAR_WIDTH * value / most), "cyan")]
        for label, value in values.items()
    ]
    say(text(plot.title, "bold"))
    table(["", "", ""], rows, right=[1])
    say()
