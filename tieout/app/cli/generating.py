"""The commands `generate` and `audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import tieout
from tieout.app.cli.building import MaxCalls, MaxCost, NoLlm, spending
from tieout.app.cli.invocation import DONE, DONE_WITH_FAILURES, Invocation
from tieout.app.cli.terminal import say, table, text
from tieout.domain.errors import InputError

if TYPE_CHECKING:
    from tieout.eval.audit.ratings import Audit
    from tieout.eval.generation.funnel import Generated

Questions = Annotated[Path, typer.Argument(help="As `generate` wrote them.", readable=False)]

_IDS_SHOWN = 20


def generate(
    run: Invocation,
    out: Annotated[
        Path, typer.Option("--out", "-o", help="A new .jsonl, .csv or .xlsx file.", readable=False)
    ] = Path("generated.jsonl"),
    count: Annotated[
        int, typer.Option("--count", "-n", help="How many to draft. Fewer may be kept.")
    ] = 100,
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            "-m",
            help="templates, levels (FinDoc-RAG) or packs (ARQA). Repeatable.",
            show_default="levels and packs with an LLM, else templates",
        ),
    ] = None,
    levels: Annotated[
        list[str] | None, typer.Option("--level", help="Only this of L0 to L8. Repeatable.")
    ] = None,
    documents: Annotated[
        list[str] | None, typer.Option("--document", help="Only from this one. Repeatable.")
    ] = None,
    focus: Annotated[
        list[str] | None, typer.Option(metavar="TOPIC", help="For the packs. Repeatable.")
    ] = None,
    personas: Annotated[
        list[str] | None, typer.Option("--persona", help="Who asks in L4. Repeatable.")
    ] = None,
    no_llm: NoLlm = False,
    seed: Annotated[int, typer.Option(help="Another gives other questions.")] = 0,
    max_cost: MaxCost = None,
    max_calls: MaxCalls = None,
) -> int:
    """Make a benchmark from the corpus: questions with verified answers and gold evidence.

    `tieout audit` has people rate it, and `tieout eval` runs it.
    """
    from tieout.eval.datasets.question_file import FORMATS
    from tieout.output import Output

    file = Output.at(out, FORMATS, is_new=True).path
    with run.open() as corpus:
        generated: Generated = tieout.generate(
            corpus,
            count,
            methods=_split(methods),
            levels=_split(levels),
            documents=documents or None,
            focus=focus,
            personas=personas,
            llm=not no_llm,
            seed=seed,
            max_cost=max_cost,
            max_calls=max_calls,
        )
    written = file if generated.dataset.questions else None
    if written:
        generated.save(written)
    run.show(
        generated.to_dict() | {"file": written and str(written)},
        lambda: _show_funnel(generated, written),
    )
    return DONE if written and not generated.stopped else DONE_WITH_FAILURES


def export(
    run: Invocation,
    questions: Questions,
    sheet: Annotated[Path, typer.Argument(help="A new .xlsx or .csv file.", readable=False)],
) -> int:
    """Write a sheet in which people rate each question. Give each rater a copy."""
    from tieout.eval.audit.sheet import FORMATS, HOW_TO_RATE, export
    from tieout.output import Output

    dataset = tieout.datasets.load(questions)
    export(dataset.questions, output := Output.at(sheet, FORMATS, is_new=True))
    file = output.path

    def for_people() -> None:
        say(f"Wrote {len(dataset.questions):,} questions to {file}. Raters fill in:")
        table(["", ""], HOW_TO_RATE)

    run.show({"file": str(file), "questions": len(dataset.questions)}, for_people)
    return DONE


def read(
    run: Invocation,
    questions: Questions,
    sheets: Annotated[list[Path], typer.Argument(help="The rated sheets.", readable=False)],
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="A new file for the questions kept.", readable=False),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Of the intervals.")] = 0,
) -> int:
    """Read the ratings back: how far the raters agree, and which questions they reject."""
    from tieout.eval.audit import sheet
    from tieout.eval.audit.ratings import Audit
    from tieout.eval.datasets import question_file

    dataset = tieout.datasets.load(questions)
    if not (ratings := sheet.read([path.expanduser() for path in sheets], dataset)):
        raise InputError(
            f"no question is rated in {', '.join(map(str, sheets))}: fill in GC and IQ"
        )
    audit = Audit.of(dataset.questions, ratings, seed)
    kept = [question for question in dataset.questions if audit.fates[question.id] == "kept"]
    written = out if kept else None
    if written:
        question_file.save(kept, written)
    run.show(
        audit.to_dict() | {"file": written and str(written)}, lambda: _show_audit(audit, written)
    )
    return DONE if kept else DONE_WITH_FAILURES


def _split(given: list[str] | None) -> list[str]:
    return [name.strip() for names in given or [] for name in names.split(",") if name.strip()]


def _show_funnel(generated: "Generated", file: Path | None) -> None:
    funnel = generated.funnel
    ends = [end for end, count in funnel["all"].items() if count or end in ("drafted", "kept")]
    headers = [end if end in ("drafted", "kept") else f"dropped: {end}" for end in ends]
    rows = [[level, *(f"{counts[end]:,}" for end in ends)] for level, counts in funnel.items()]
    table(["", *headers], rows, right=range(1, len(ends) + 1))
    for note in generated.notes:
        say(text("note", "yellow"), f"  {note}")
    if generated.usage.calls or generated.usage.cached:
        say(spending(generated.usage))
    if generated.stopped:
        say(text("stopped", "bold yellow"), f"  {generated.stopped}. No reply is paid for twice.")
    if generated.dropped:
        say(text("--json gives the reason for each that was dropped.", "dim"))
    if not file:
        say("No question was kept, so nothing was written.")
        return
    say(f"Wrote {funnel['all']['kept']:,} questions to {file}. ", *generated.dataset.notes)
    say(text(f"Next: tieout eval {file}", "dim"))


def _show_audit(audit: "Audit", file: Path | None) -> None:
    from tieout.eval.audit.ratings import FATES

    rows = [
        [name, *([f"{each.n:,}", str(each)] if each else ["", "not defined"])]
        for name, each in audit.estimates.items()
    ]
    say(f"Rated by {', '.join(audit.raters)}")
    table(["", "n", "with its 95% interval, by pack"], rows, right=[1])
    say()
    for fate in FATES:
        if ids := audit.with_the_fate(fate):
            shown = ", ".join(ids[:_IDS_SHOWN]) + ", …" * (len(ids) > _IDS_SHOWN)
            say(f"{len(ids):,} {fate}", f": {shown}" * (fate in ("rejected", "undecided")))
    if audit.with_the_fate("undecided"):
        say(text("An undecided question has no majority for PASS, and needs another rater.", "dim"))
    if file:
        say(f"Wrote those kept to {file}")
