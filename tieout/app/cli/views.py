"""How each kind of result looks in a terminal."""

from collections.abc import Mapping

from tieout.app.cli.terminal import say, table, text
from tieout.domain.answer import Answer, Citation, Claim
from tieout.domain.document import PATH_SEPARATOR, Document, Heading, Table
from tieout.domain.inventory import IngestReport, Status
from tieout.domain.search import SearchResult

_COLOURS = {"verified": "green", "unverified": "yellow", "no_answer": "red"}
_FORMULAS = {"subtract": "{0} − {1}", "percent_change": "({0} − {1}) / {1} × 100"}
_EXCERPT = 400


def show_answer(answer: Answer) -> None:
    say(text(answer.status.replace("_", " "), f"bold {_COLOURS[answer.status]}"), "  ", answer.text)
    if answer.claims and answer.status == "unverified":
        say(text(f"Not verified: {answer.reason}.", "yellow"), indent=2)
    numbers = {citation.id: f"[{n}]" for n, citation in enumerate(answer.citations, start=1)}
    for step in (step for claim in answer.claims for step in claim.program):
        formula = _FORMULAS[step.op].format(*(numbers.get(name, name) for name in step.inputs))
        say(text(f"{formula} = {step.result:f}", "dim"), indent=2)
    for citation in answer.citations:
        say(text(numbers[citation.id], "cyan"), " ", _source(citation), indent=2)
    for alternative in answer.alternatives:
        say(text(f"Also reported: {_brief(alternative)}", "dim"), indent=2)


def _source(cell: Citation) -> str:
    labels = " · ".join(filter(None, [cell.row_label, cell.column_label]))
    return f"{cell.text}  {cell.document}, page {cell.page} · {labels}"


def _brief(claim: Claim) -> str:
    *earlier, last = claim.citations
    return " → ".join([*(cell.text for cell in earlier), _source(last)])


def show_hits(result: SearchResult) -> None:
    for rank, hit in enumerate(result.hits, start=1):
        say(
            text(f"{rank}. {hit.document}, page {hit.page}", "bold"),
            text(f"  {hit.score:.3f}", "dim"),
        )
        say(hit.text[:_EXCERPT] + "…" * (len(hit.text) > _EXCERPT), indent=3)
    if not result.hits:
        say("Nothing matches.")


def show_ingest(report: IngestReport) -> None:
    for name, warnings in report.warnings.items():
        more = f" (and {len(warnings) - 1} more; see --json)" * (len(warnings) > 1)
        say(text("warning", "yellow"), f"  {name}: {warnings[0]}{more}")
    for name in report.skipped:
        say(text("skipped", "yellow"), f"  {name}: there is no reader for its format")
    for failure in report.failed:
        say(text("failed", "bold red"), f"  {failure.document}: {failure.error}")
    outcomes = ("added", "updated", "unchanged", "failed")
    say(", ".join(f"{len(getattr(report, outcome))} {outcome}" for outcome in outcomes))


def show_status(status: Status) -> None:
    if not status.documents:
        say("The corpus is empty: ingest something first (`tieout ingest PATH`).")
        return
    rows = (
        [d.name, d.profile.company, d.profile.period and d.profile.period.label, d.pages]
        for d in status.documents
    )
    table(["document", "company", "period", "pages"], rows, right=[3])
    say()
    say(" · ".join(f"{name} {count:,}" for name, count in status.counts.items()))
    say(text(f"{status.store} · format {status.schema_version} · {status.embedder}", "dim"))


def show_document(document: Document) -> None:
    page = 0
    for block in document.blocks:
        if block.page != page:
            page = block.page
            say(text(f"── page {page} of {document.pages} ──", "cyan"))
        if isinstance(block, Table):
            _show_table(block)
        else:
            say(text(block.text, "bold" if isinstance(block, Heading) else ""))
        say()
    for warning in document.warnings:
        say(text("warning", "yellow"), f"  {warning}")


def _show_table(block: Table) -> None:
    rows = []
    for row in block.rows:
        printed = {cell.column: cell.text for cell in row.cells}
        rows.append([row.label, *(printed.get(column) for column in block.columns)])
    table([PATH_SEPARATOR.join(path) for path in block.headers], rows, right=block.columns)


def show_scores(systems: Mapping[str, Mapping[str, float]]) -> None:
    metrics = list(next(iter(systems.values())))
    rows = (
        [name, *(f"{means[m]:.0f}" if m.endswith("_ms") else f"{means[m]:.3f}" for m in metrics)]
        for name, means in systems.items()
    )
    table(["system", *metrics], rows, right=range(1, len(metrics) + 1))
