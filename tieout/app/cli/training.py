"""The command that adapts the GNN."""

from pathlib import Path
from typing import Annotated

import typer

import tieout
from tieout.app.cli.invocation import DONE, Invocation
from tieout.app.cli.terminal import say, text


def train(
    run: Invocation,
    questions: Annotated[
        Path | None,
        typer.Argument(help='JSON Lines of {"question", "documents", "pages"}.', readable=False),
    ] = None,
    synthetic: Annotated[
        int, typer.Option(metavar="N", help="How many questions to make from the graph.")
    ] = 800,
    epochs: Annotated[int, typer.Option(help="Passes over the questions.")] = 3,
    seed: int = 0,
    device: Annotated[
        str | None,
        typer.Option(help="Such as cpu or cuda:1.", show_default="a GPU if there is one"),
    ] = None,
) -> int:
    """Adapt the GNN to this corpus. The result is kept only if it wins on held-out questions."""
    with run.open() as corpus:
        report = tieout.train(
            corpus, questions, synthetic=synthetic, epochs=epochs, seed=seed, device=device
        )

    def for_people() -> None:
        whose = "of your questions" if report.validated_on == "given" else "synthetic questions"
        say(f"Trained on {report.trained:,} questions ({report.device}).")
        say(
            f"Recall@5 on {report.held_out:,} {whose}, held out: "
            f"{report.before:.3f} before, {report.after:.3f} after."
        )
        if report.kept:
            say(text("kept", "bold green"), f"  {report.checkpoint}. Delete it to undo this.")
        else:
            say(text("not kept", "bold yellow"), "  That is no clear win, so nothing has changed.")

    run.show(report.to_dict(), for_people)
    return DONE
