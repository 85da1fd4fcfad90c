"""The command that ties out a memo."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tieout.app.cli.documents import Encoding, Password
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation, Overwrite
from tieout.app.cli.questions import AsOf, Company, Documents, Period
from tieout.app.cli.terminal import say, table, text
from tieout.domain.check import CheckedFigure, CheckReport

_COLOURS = {"supported": "green", "derived": "cyan", "contradicted": "red", "not_found": "yellow"}


def check(
    run: Invocation,
    memo: Annotated[
        Path, typer.Argument(help="Any file that ingest reads, or - for input.", readable=False)
    ],
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Write a workpaper: FILE.html or FILE.xlsx."),
    ] = None,
    replace: Overwrite = False,
    documents: Documents = None,
    company: Company = None,
    period: Period = None,
    as_of: AsOf = None,
    password: Password = None,
    encoding: Encoding = None,
) -> int:
    """Tie out every figure of a memo. The exit status is 1 unless all of them tie."""
    from tieout.text.decoding import decode

    given = decode(sys.stdin.buffer.read(), encoding) if str(memo) == "-" else None
    with run.open() as corpus:
        report = corpus.check(
            memo if given is None else None,
            text=given,
            out=out,
            replace=replace,
            documents=documents or None,
            company=company,
            period=period,
            as_of=as_of,
            encoding=encoding,
            password=password,
        )
    run.show(report.to_dict(), partial(show_check, report, out))
    return DONE if report.ties else DONE_WITH_FAILURES


def show_check(report: CheckReport, out: Path | None = None) -> None:
    if report.figures:
        rows = (_row(figure, report.text) for figure in report.figures)
        table(["line", "figure", "status", "what the reports say"], rows, right=[0, 1])
    for warning in report.warnings:
        say(text(f"Warning: {warning}", "yellow"))
    say(f"{report.summary}.", f" The workpaper is {out}." if out else "")


def _row(figure: CheckedFigure, memo: str) -> list[object]:
    from tieout.answer.workpaper.rows import finding

    places = dict.fromkeys(f"{source.document}, page {source.page}" for source in figure.citations)
    says = text(finding(figure)) + text("".join(f"\n{place}" for place in places), "dim")
    status = text(figure.status.replace("_", " "), _COLOURS[figure.status])
    return [memo.count("\n", 0, figure.start) + 1, " ".join(figure.text.split()), status, says]
