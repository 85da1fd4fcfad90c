"""Commands that show what tieout can do: demo, eval."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import tieout
from tieout.app.cli import views
from tieout.app.cli.answers import show_answer
from tieout.app.cli.building import show_build
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation
from tieout.app.cli.terminal import say, text


def demo(run: Invocation) -> int:
    """Ingest and build a small fictional corpus, and show cited answers and retrievers."""
    from tieout.app.demo import QUESTIONS, RETRIEVERS, SEARCH, ingest_demo

    with run.open() as corpus:
        report = ingest_demo(corpus)
        built = corpus.build(llm=False)
        answers = [corpus.ask(question) for question in QUESTIONS]
        searches = [corpus.search(SEARCH, retriever=name, k=3) for name in RETRIEVERS]

    def for_people() -> None:
        say("The companies and figures of this demo are fictional.")
        views.show_ingest(report)
        show_build(built)
        for answer in answers:
            say(text(f"\n{answer.question}", "bold"))
            show_answer(answer)
        say(text(f"\n{SEARCH}", "bold"))
        for found in searches:
            places = (f"{hit.origin} {f'p{hit.page}' if hit.page else hit.kind}" for hit in found)
            say(text(found.retriever.ljust(10), "cyan"), " · ".join(places))
        home = f" --home {shlex.quote(str(run.home))}" if run.home else ""
        say(f'\nYour turn: tieout ask{home} "What was Halden\'s net income in 2024?"')
        say(f"To see the graph in Neo4j Browser: tieout db status{home}")

    data = {
        "ingest": report.to_dict(),
        "build": built.to_dict(),
        "answers": [answer.to_dict() for answer in answers],
        "searches": [found.to_dict() for found in searches],
    }
    run.show(data, for_people)
    return DONE_WITH_FAILURES if report.failed or built.failed else DONE


def evaluate(
    run: Invocation,
    dataset: Annotated[
        str, typer.Argument(help="financebench, or a JSON Lines file of questions.")
    ],
    path: Annotated[Path | None, typer.Argument(help="The benchmark's folder.")] = None,
    retrievers: Annotated[
        list[str] | None,
        typer.Option(
            "--retriever",
            "-r",
            help="Names, with commas between.",
            show_default="vector,keyword,hybrid",
        ),
    ] = None,
    cutoffs: Annotated[
        list[int] | None, typer.Option("-k", help="A cutoff. Repeatable.", show_default="1, 5, 10")
    ] = None,
    within_documents: Annotated[
        bool, typer.Option("--within-documents", help="Search only each question's own documents.")
    ] = False,
) -> int:
    """Compare retrievers by how often they find each question's evidence."""
    questions = tieout.datasets.load(dataset, path)
    names = [name.strip() for name in ",".join(retrievers or ["vector,keyword,hybrid"]).split(",")]
    with run.open() as corpus:
        report = tieout.Experiment(
            corpus,
            questions,
            {name: name for name in names},
            cutoffs=cutoffs or (1, 5, 10),
            within_documents=within_documents,
        ).run()

    def for_people() -> None:
        say(f"{report.dataset}: {len(questions.questions)} questions")
        views.show_scores(report.systems)
        for failure in report.failures:
            say(
                text("failed", "red"),
                f"  {failure.system} on {failure.question_id}: {failure.error}",
            )

    run.show(report.to_dict(), for_people)
    return DONE_WITH_FAILURES if report.failures else DONE
