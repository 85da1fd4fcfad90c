"""Commands on documents: ingest, parse, status, rm."""

from pathlib import Path
from typing import Annotated

import typer

import tieout
from tieout.app.cli import views
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation
from tieout.app.cli.terminal import say


def ingest(
    run: Invocation,
    paths: Annotated[list[Path], typer.Argument(help="Files and folders.", readable=False)],
) -> int:
    """Add PDF and Markdown files to the corpus. An unchanged file costs only its hash."""
    with run.open() as corpus:
        report = corpus.ingest(paths)
    run.show(report.to_dict(), lambda: views.show_ingest(report))
    return DONE_WITH_FAILURES if report.failed else DONE


def parse(run: Invocation, file: Annotated[Path, typer.Argument(readable=False)]) -> int:
    """Show what the reader sees in a file. It needs no database."""
    document = tieout.parse(file)
    run.show(document.to_dict(), lambda: views.show_document(document))
    return DONE


def status(run: Invocation) -> int:
    """List the documents, and count what the corpus holds."""
    with run.open() as corpus:
        held = corpus.status()
    run.show(held.to_dict(), lambda: views.show_status(held))
    return DONE


def remove(
    run: Invocation, names: Annotated[list[str], typer.Argument(help="As in `status`.")]
) -> int:
    """Remove documents. Stored answers that cite them are marked stale."""
    with run.open() as corpus:
        corpus.remove(*names)
    run.show({"removed": names}, lambda: say(f"Removed {', '.join(names)}"))
    return DONE
