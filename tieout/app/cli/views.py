"""How each kind of result looks in a terminal."""

from tieout.app.cli.answers import show_warnings, source_line
from tieout.app.cli.terminal import browser_link, say, table, text
from tieout.domain.answer import Citation
from tieout.domain.document import PATH_SEPARATOR, Document, Footing, Heading, Profile, Table
from tieout.domain.inventory import IngestReport, Removal, Status, StoredDocument
from tieout.domain.search import SearchResult

_EXCERPT = 400


def show_correction(cell: Citation) -> None:
    say(source_line(cell))
    value = "without a value" if cell.value is None else f"{cell.value:f}"
    say(f"is now {value}, with scale {cell.scale:,} and unit {cell.unit or 'none'}")
    aspects = cell.fact.to_dict() | {"period": cell.period and cell.period.name}
    for name in (name for name in aspects if cell.fact.sources.get(name) == "user"):
        say(f"its {name}: {aspects[name] or 'none'}")
    show_warnings(cell, indent=0)


def show_hits(result: SearchResult, paths: bool = False) -> None:
    for rank, hit in enumerate(result.hits, start=1):
        kind = "" if hit.kind == "chunk" else f"{hit.kind} from "
        page = "" if hit.page is None else f", page {hit.page}"
        say(text(f"{rank}. {kind}{hit.origin}{page}", "bold"), text(f"  {hit.score:.3f}", "dim"))
        say(hit.text[:_EXCERPT] + "…" * (len(hit.text) > _EXCERPT), indent=3)
        if hit.via:
            say(text(f"via {' → '.join(hit.via)}", "cyan"), indent=3)
        if hit.browser:
            say("   ", browser_link(hit.browser))
        if paths and hit.path:
            print(hit.path)  # Unwrapped, to be pasted.
    if not result.hits:
        say("Nothing matches.")


def show_ingest(report: IngestReport) -> None:
    for name, warnings in report.warnings.items():
        more = f" (and {len(warnings) - 1} more; see --json)" * (len(warnings) > 1)
        say(text("warning", "yellow"), f"  {name}: {warnings[0]}{more}")
    for name in report.skipped:
        say(
            text("skipped", "yellow"),
            f"  {name}: no reader takes its format, or it is a link to a folder",
        )
    for failure in report.failed:
        say(text("failed", "bold red"), f"  {failure.document}: {failure.error}")
    for name in report.removed:
        say(text("removed", "yellow"), f"  {name}: its file is gone")
    _show_losses(report.removal)
    outcomes = ["added", "updated", "unchanged", "failed", *["removed"] * bool(report.removed)]
    say(", ".join(f"{len(getattr(report, outcome))} {outcome}" for outcome in outcomes))


def show_removal(removal: Removal) -> None:
    say(f"Removed {', '.join(removal.removed)}")
    _show_losses(removal)


def _show_losses(removal: Removal) -> None:
    lost = text("lost its evidence", "yellow")
    for id, question in removal.answers.items():
        say(lost, f"  the answer to “{question}” ({id})")
    for id, memo in removal.checks.items():
        say(lost, f"  the check of {memo} ({id})")


def show_status(status: Status) -> None:
    if not status.documents:
        say("The corpus is empty: ingest something first (`tieout ingest PATH`).")
        return
    rows = (
        [d.name, *_described(d.profile), _pages(d), _share(status.footings[d.name])]
        for d in status.documents
    )
    table(
        ["document", "company", "type", "period", "language", "pages", "foots"], rows, right=[5, 6]
    )
    say()
    say(" · ".join(f"{name} {count:,}" for name, count in status.counts.items()))
    if (footing := status.footing).checked:
        say(f"{footing.footed:,} of {footing.checked:,} totals foot ({_share(footing)})")
    _show_layers(status)
    for cell in status.corrections:
        say(
            text("corrected", "yellow"),
            f"  {source_line(cell)} to {cell.value:f}: {cell.correction}",
        )
    say(text(f"{status.store} · format {status.schema_version} · {status.embedder}", "dim"))


def _show_layers(status: Status) -> None:
    if missing := [name for name, layer in status.layers.items() if layer.state == "missing"]:
        say(text("missing", "yellow"), f"  {', '.join(missing)}; run `tieout build`")
    for layer in status.layers.values():
        if layer.state == "stale":
            say(text("stale", "yellow"), f"  {layer}")


def _described(profile: Profile) -> list[str | None]:
    period = profile.period.label if profile.period else None
    return [profile.company, profile.type, period, profile.language]


def _pages(document: StoredDocument) -> str:
    unread = len(document.unread_pages)
    return f"{document.pages:,}" + f" ({unread:,} unread)" * bool(unread)


def _share(footing: Footing) -> str | None:
    """Rounded down, so that 100% means all."""
    return f"{100 * footing.footed // footing.checked}%" if footing.checked else None


def show_document(document: Document) -> None:
    say(text(" · ".join(filter(None, [document.name, *_described(document.profile)])), "dim"))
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
    notes = [f"{block.footing.footed} of {block.footing.checked} totals foot"] * bool(
        block.footing.checked
    )
    notes += dict.fromkeys(
        mark for cell in block.cells for mark in cell.marks if mark != "unfooted"
    )
    if notes:
        say(text(" · ".join(notes), "yellow" if block.footing.unfooted else "dim"))
