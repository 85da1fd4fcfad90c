"""Commands on the derived layers: build, export, prompts."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.app.cli.cluster import Ray, off_stdout
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation, Overwrite
from tieout.app.cli.questions import Company, Documents
from tieout.app.cli.terminal import say, table, text
from tieout.domain.errors import InputError
from tieout.domain.layers import LAYERS, BuildReport, Tally
from tieout.domain.usage import Usage
from tieout.output import Output

if TYPE_CHECKING:
    import networkx

MaxCost = Annotated[
    str | None, typer.Option(metavar="DOLLARS", help="Stop before the LLM costs more.")
]
MaxCalls = Annotated[
    int | None, typer.Option(metavar="N", help="Stop after so many calls to the LLM.")
]
NoLlm = Annotated[
    bool, typer.Option("--no-llm", help="Use no LLM, even if TIEOUT_LLM_MODEL is set.")
]

_FAILURES_SHOWN = 10


def build(
    run: Invocation,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say what is due, and what the LLM would cost.")
    ] = False,
    max_cost: MaxCost = None,
    max_calls: MaxCalls = None,
    no_llm: NoLlm = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="LAYER", help=f"{', '.join(LAYERS)}. Repeatable.")
    ] = None,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Redo what is current, too.")] = False,
    triples: Annotated[
        Path | None, typer.Option(help="Import OpenIE triples from this file.", readable=False)
    ] = None,
    ray: Ray = None,
) -> int:
    """Bring entities, triples, metrics, RAPTOR trees and communities up to date.

    Only what has changed is done. If it is interrupted, run it again.
    """
    with run.open() as corpus, off_stdout(ray):
        report = corpus.build(
            dry_run=dry_run,
            max_cost=max_cost,
            max_calls=max_calls,
            llm=not no_llm,
            only=only or None,
            rebuild=rebuild,
            triples=triples,
            ray=ray,
        )
    run.show(report.to_dict(), lambda: show_build(report))
    return DONE_WITH_FAILURES if report.failed or report.stopped else DONE


def export(
    run: Invocation,
    file: Annotated[Path, typer.Argument(help="facts.csv or graph.graphml.", readable=False)],
    communities: Annotated[
        bool, typer.Option("--communities", help="Add each community and its summary as a node.")
    ] = False,
    documents: Documents = None,
    company: Company = None,
    replace: Overwrite = False,
) -> int:
    """Write the facts as CSV, one to a row, or the entities, triples and communities as GraphML."""
    output = Output.at(file, [".csv", ".graphml"], replace=replace)
    with run.open() as corpus:
        if file.suffix.lower() == ".csv":
            facts = corpus.facts(documents=documents or None, company=company)
            facts.to_csv(file, replace=replace)
            counts = {"facts": len(facts)}
        elif documents or company:
            raise InputError("--document and --company choose among facts, and the graph is whole")
        else:
            counts = _write_graph(corpus.to_networkx(communities=communities), output)
    counted = " and ".join(f"{count:,} {noun}" for noun, count in counts.items())
    run.show({"file": str(file), **counts}, lambda: say(f"Wrote {counted} to {file}"))
    return DONE


def _write_graph(graph: "networkx.MultiDiGraph", output: Output) -> dict[str, int]:
    import networkx

    networkx.write_graphml(graph, content := io.BytesIO())
    output.write(content.getvalue())
    return {"nodes": graph.number_of_nodes(), "edges": graph.number_of_edges()}


def prompts(run: Invocation) -> int:
    """Copy the LLM's prompts into the home, to be edited. Those that are there are kept."""
    from tieout.models.llm import Prompts
    from tieout.settings import Settings

    folder = Settings.read(run.home).prompts
    written = [file.name for file in Prompts(folder).write_defaults()]
    summary = f"Wrote {', '.join(written)} to {folder}" if written else f"All are in {folder}"
    run.show({"folder": str(folder), "written": written}, lambda: say(summary))
    return DONE


def show_build(report: BuildReport) -> None:
    rows = ([name, tally.made_by, _work(tally)] for name, tally in report.layers.items())
    table(["layer", "made by", "due" if report.dry_run else "done"], rows)
    if report.usage.calls or report.usage.cached:
        say(spending(report.usage, "would be about " if report.dry_run else ""))
    for failure in report.failed[:_FAILURES_SHOWN]:
        say(text("failed", "bold red"), "  {layer}, {item}: {error}".format_map(failure))
    if report.failed:
        say(f"{len(report.failed):,} failed. The next build tries them again.")
    if report.stopped:
        say(
            text("stopped", "bold yellow"), f"  {report.stopped}. The next build goes on from here."
        )


def _work(tally: Tally) -> str:
    counts = {"documents": len(tally.documents), **tally.counts, "failed": len(tally.failed)}
    return ", ".join(f"{name} {count:,}" for name, count in counts.items() if count) or "nothing"


def spending(usage: Usage, hedge: str = "") -> str:
    tokens = f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out"
    doubt = " at an assumed price (set TIEOUT_LLM_PRICE)" * usage.price_is_assumed
    cost = f"${usage.cost:,.{2 if usage.cost >= 1 or not usage.cost else 4}f}{doubt}"
    return f"LLM: {hedge}{usage.calls:,} calls, {tokens}, {cost}; {usage.cached:,} from the cache"
