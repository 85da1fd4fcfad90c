"""Commands on documents: ingest, reembed, parse, correct, status, rm."""

from pathlib import Path
from typing import Annotated, Any

import typer

import tieout
from tieout.app.cli import views
from tieout.app.cli.cluster import Ray, off_stdout
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation, Overwrite
from tieout.app.cli.terminal import say
from tieout.domain.errors import NoCorpusError


def _override(help: str, metavar: str, *names: str) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel="In place of what is read"
    )


Company = Annotated[str | None, _override("Whose document it is.", "NAME")]
Aliases = Annotated[
    list[str] | None,
    _override("Another name or ticker of the company. Repeatable.", "NAME", "--alias"),
]
Type = Annotated[str | None, _override("Such as 10-K or 'fact sheet'.", "TYPE")]
Period = Annotated[str | None, _override("Such as FY23 or 'Q2 2023'.", "PERIOD")]
Language = Annotated[str | None, _override("Such as en or de.", "CODE")]
DecimalMark = Annotated[str | None, _override("'.' for 1,234.5 or ',' for 1.234,5.", "MARK")]
Encoding = Annotated[
    str | None, _override("Of text that is not UTF-8, UTF-16 or Windows-1252: cp1250.", "NAME")
]
Password = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT",
        envvar="TIEOUT_PDF_PASSWORD",
        help="Opens encrypted PDFs. Other users of the machine see an option, but no variable.",
    ),
]
Vision = Annotated[
    bool, typer.Option("--vision", help="Send each PDF page to the LLM in TIEOUT_LLM_MODEL.")
]


def ingest(
    run: Invocation,
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders.", readable=False)
    ] = None,
    sync: Annotated[
        bool, typer.Option("--sync", help="Remove documents whose files have left these folders.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Let --sync remove most of a folder's documents.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let a file take the name of a different document.")
    ] = False,
    password: Password = None,
    vision: Vision = False,
    chunk_tokens: Annotated[
        int | None,
        typer.Option(metavar="N", help="The whole corpus's chunk size from now on; at first 254."),
    ] = None,
    ray: Ray = None,
    company: Company = None,
    aliases: Aliases = None,
    type: Type = None,
    period: Period = None,
    language: Language = None,
    decimal_mark: DecimalMark = None,
    encoding: Encoding = None,
) -> int:
    """Add PDFs, web pages, Office files, CSV, text, mails and archives to the corpus.

    An unchanged file costs only its hash. An override is remembered until "" takes it back.
    """
    with run.open() as corpus, off_stdout(ray):
        report = corpus.ingest(
            paths or [],
            sync=sync,
            yes=yes,
            password=password,
            replace=replace,
            vision=vision,
            chunk_tokens=chunk_tokens,
            ray=ray,
            company=company,
            aliases=aliases or None,
            type=type,
            period=period,
            language=language,
            decimal_mark=decimal_mark,
            encoding=encoding,
        )
    run.show(report.to_dict(), lambda: views.show_ingest(report))
    return DONE_WITH_FAILURES if report.failed else DONE


def reembed(
    run: Invocation,
    model: Annotated[
        str,
        typer.Argument(
            help="default, a sentence-transformers model or its folder, or api:MODEL for one at "
            "TIEOUT_EMBEDDER_URL."
        ),
    ],
    query_prefix: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Goes before a question: 'query: ' for E5.")
    ] = None,
    document_prefix: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Goes before stored text: 'passage: '.")
    ] = None,
) -> int:
    """Move the corpus to another embedder. If it is interrupted, run it again."""
    with run.open() as corpus:
        report = corpus.reembed(model, query_prefix=query_prefix, document_prefix=document_prefix)
    uses = f"{'now' if report.changed else 'already'} uses {report.embedder}"
    summary = f"The corpus {uses} ({report.dimensions:,} dimensions)."
    run.show(report.to_dict(), lambda: say(summary))
    return DONE


def parse(
    run: Invocation,
    file: Annotated[Path, typer.Argument(readable=False)],
    vision: Vision = False,
    password: Password = None,
    decimal_mark: DecimalMark = None,
    encoding: Encoding = None,
) -> int:
    """Show what the reader sees in a file. It needs no database."""
    document = tieout.parse(
        file, vision=vision, decimal_mark=decimal_mark, encoding=encoding, password=password
    )
    run.show(document.to_dict(), lambda: views.show_document(document))
    return DONE


def _aspect(help: str, metavar: str = "TEXT", *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="Aspects to set")


def correct(
    run: Invocation,
    cell: Annotated[str, typer.Argument(help="The cell's id, as a citation shows it.")],
    value: Annotated[
        str | None, typer.Argument(help="As printed, before scaling: -1577 or (1,577).")
    ] = None,
    unit: Annotated[str | None, _aspect("Such as EUR or %.")] = None,
    scale: Annotated[int | None, _aspect("Such as 1000.", "N")] = None,
    period: Annotated[str | None, _aspect("Such as FY23 or 'Q2 2023'.")] = None,
    company: Annotated[str | None, _aspect("Whose figure it is.")] = None,
    item: Annotated[str | None, _aspect("What it is of.")] = None,
    concept: Annotated[str | None, _aspect("Of the chart, such as revenue.")] = None,
    dimensions: Annotated[
        list[str] | None,
        _aspect("Repeatable; 'none' for the whole company.", "AXIS=MEMBER", "--dimension"),
    ] = None,
    basis: Annotated[str | None, _aspect("Such as actual, adjusted or budget.")] = None,
    version: Annotated[str | None, _aspect("current, 'as first reported', adjustment.")] = None,
    kind: Annotated[str | None, _aspect("balance, flow, change, share or rate.")] = None,
    column: Annotated[bool, typer.Option("--column", help="For the cell's whole column.")] = False,
    table: Annotated[bool, typer.Option("--table", help="For the cell's whole table.")] = False,
    reason: Annotated[str | None, typer.Option(help="For the log.")] = None,
) -> int:
    """Fix a misread cell, or what it means. The fix is logged, and shown in every citation."""
    aspects: dict[str, Any] = {"unit": unit, "scale": scale, "period": period, "company": company}
    aspects |= {"item": item, "concept": concept, "basis": basis, "version": version, "kind": kind}
    aspects["extent"] = "table" if table else "column" if column else "cell"
    if dimensions:
        aspects["dimensions"] = dict(d.partition("=")[::2] for d in dimensions if d != "none")
    with run.open() as corpus:
        corrected = corpus.correct(cell, value, reason=reason, **aspects)
    run.show(corrected.to_dict(), lambda: views.show_correction(corrected))
    return DONE


def status(
    run: Invocation,
    statistics: Annotated[
        bool, typer.Option("--corpus", help="Plot length, vocabulary, layout and entities instead.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Those plots as HTML.", readable=False),
    ] = None,
    replace: Overwrite = False,
) -> int:
    """List the documents, and count what the corpus holds."""
    if statistics or out:
        from tieout.app.cli.statistics import show_statistics

        show_statistics(run, out, replace)
        return DONE
    with run.open() as corpus:
        held = corpus.status()
        if not corpus.exists:
            raise NoCorpusError(held.store)
    run.show(held.to_dict(), lambda: views.show_status(held))
    return DONE


def remove(
    run: Invocation, names: Annotated[list[str], typer.Argument(help="As in `status`.")]
) -> int:
    """Remove documents, with their corrections and all that stored answers quote of them."""
    with run.open() as corpus:
        removal = corpus.remove(*names)
    run.show(removal.to_dict(), lambda: views.show_removal(removal))
    return DONE
