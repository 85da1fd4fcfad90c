"""The command `eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import tieout
from tieout.app.cli.building import MaxCalls, MaxCost
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation, Overwrite
from tieout.app.cli.terminal import say, text
from tieout.domain.errors import InputError

if TYPE_CHECKING:
    from tieout.eval.report import Report

_DEFAULT_RETRIEVERS = "vector,keyword,hybrid"


def _in(panel: str) -> Any:
    def option(*flags: str, **details: Any) -> Any:
        return typer.Option(*flags, rich_help_panel=panel, **details)

    return option


_system, _term, _output = _in("What is compared"), _in("On what terms"), _in("Reports")


def evaluate(
    run: Invocation,
    dataset: Annotated[
        str,
        typer.Argument(
            help="Your questions as JSON Lines, CSV or XLSX; or financebench, sec10q, musique, "
            "hotpotqa, tatqa, tatqa-held-out, finqa or musique-train."
        ),
    ],
    path: Annotated[Path | None, typer.Argument(help="The benchmark's folder.")] = None,
    retrievers: Annotated[
        list[str] | None,
        _system(
            "--retriever",
            "-r",
            help="Names, with commas between.",
            show_default=_DEFAULT_RETRIEVERS,
        ),
    ] = None,
    answers: Annotated[
        list[Path] | None,
        _system(metavar="FILE", help="Another system's answers. Repeatable.", readable=False),
    ] = None,
    oracle: Annotated[
        bool, _system("--oracle", help="Add the reader on the gold evidence.")
    ] = False,
    cutoffs: Annotated[
        list[int] | None, _term("-k", help="A cutoff. Repeatable.", show_default="1, 5, 10")
    ] = None,
    budget: Annotated[
        int | None, _term(metavar="TOKENS", help="Each system's context.", show_default="k chunks")
    ] = None,
    within_documents: Annotated[
        bool, _term("--within-documents", help="Search only each question's own documents.")
    ] = False,
    retrieval_only: Annotated[bool, _term("--retrieval-only", help="Give no answers.")] = False,
    as_ask: Annotated[
        bool, _term("--as-ask", help="Let the reader look beyond the hits, as `ask` does.")
    ] = False,
    reader: Annotated[str, _term(metavar="NAME", help="As for `ask`.")] = "auto",
    few_shot: Annotated[bool, _term("--few-shot", help="As for `ask`.")] = False,
    judge: Annotated[
        str, _term(metavar="NAME", help="numeric, or llm too; auto is llm if one is set.")
    ] = "auto",
    bertscore: Annotated[
        str, _term(metavar="MODEL", help="default, none, or an encoder such as roberta-large.")
    ] = "default",
    limit: Annotated[int | None, _term(metavar="N", help="A random sample of so many.")] = None,
    seed: Annotated[int, _term(help="Of the sample, the intervals and the tests.")] = 0,
    fresh: Annotated[bool, _term("--fresh", help="Do not resume an interrupted run.")] = False,
    max_cost: MaxCost = None,
    max_calls: MaxCalls = None,
    out: Annotated[
        list[Path] | None,
        _output(
            "--out",
            "-o",
            metavar="FILE",
            help=".html, .json, .csv or .xlsx. Repeatable.",
            readable=False,
        ),
    ] = None,
    trec: Annotated[
        Path | None, _output(metavar="FOLDER", help="For TREC run files and qrels.", readable=False)
    ] = None,
    replace: Overwrite = False,
    all_metrics: Annotated[bool, _output("--all-metrics", help="Print every metric.")] = False,
    fail_under: Annotated[
        list[str] | None,
        _output(metavar="FLOOR", help="Exit with 1 below it: recall@5=0.6 or gnn:correct=0.5."),
    ] = None,
) -> int:
    """Compare retrievers by the evidence that they find, and the answers that it gives.

    If it is interrupted, run it again.
    """
    from tieout.app.cli.scores import show_report
    from tieout.eval.report import FORMATS
    from tieout.eval.report.gate import Floor
    from tieout.eval.report.trec import folder_for
    from tieout.output import Output

    questions = tieout.datasets.load(dataset, path)
    systems, cutoffs = _systems(retrievers, answers or []), cutoffs or [1, 5, 10]
    named = [*systems, *["oracle"] * oracle]
    floors = [
        Floor.read(one, named, cutoffs) for given in fail_under or [] for one in given.split(",")
    ]
    inputs: list[str | Path] = [dataset, *(answers or [])]
    files = [Output.at(file, FORMATS, replace=replace, apart_from=inputs) for file in out or []]
    folder = trec and folder_for(trec, replace)
    with run.open() as corpus:
        report: Report = tieout.Experiment(
            corpus,
            questions if limit is None else questions.sample(limit, seed),
            systems,
            cutoffs=cutoffs,
            within_documents=within_documents,
            budget=budget,
            oracle=oracle,
            retrieval_only=retrieval_only,
            as_ask=as_ask,
            reader=reader,
            few_shot=few_shot,
            judge=judge,
            bertscore=None if bertscore == "none" else bertscore,
            seed=seed,
            max_cost=max_cost,
            max_calls=max_calls,
        ).run(resume=not fresh)
    for file in files:
        report.save(file.path, replace=replace)
    if folder:
        report.save_trec(folder, replace=replace)
    shortfalls = [shortfall for floor in floors for shortfall in floor.shortfalls(report.systems)]

    def for_people() -> None:
        show_report(report, all_metrics)
        for written in filter(None, [*files, folder]):
            say(f"Wrote {written}")
        for shortfall in shortfalls:
            say(text("below the floor", "red"), f"  {shortfall}")

    run.show(run.json and report.to_dict() | {"shortfalls": shortfalls}, for_people)
    return DONE_WITH_FAILURES if report.failures or shortfalls else DONE


def _systems(retrievers: list[str] | None, answers: list[Path]) -> dict[str, str | Path]:
    listed = ",".join(retrievers or [_DEFAULT_RETRIEVERS] * (not answers))
    systems: dict[str, str | Path] = {n: n for n in map(str.strip, listed.split(",")) if n}
    for file in answers:
        if systems.setdefault(file.stem, file) != file:
            raise InputError(f"two systems would be called {file.stem}; rename {file}")
    return systems
