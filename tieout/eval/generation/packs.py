"""ARQA's pipeline over packs: plan, generate, verify. The audit is for people."""

from collections.abc import Iterator, Sequence
from random import Random

from tieout.answer.llm.exhibits import Exhibits, exhibits_of_pack
from tieout.answer.llm.reader import LlmReader
from tieout.answer.packs import in_reading_order
from tieout.answer.plan import NoEvidenceError
from tieout.answer.verifier import judged
from tieout.domain.answer import Citation, Claim, Span
from tieout.domain.content import StoredTable
from tieout.domain.evidence import Pack, Prose
from tieout.domain.inventory import StoredDocument
from tieout.eval.bench import Bench
from tieout.eval.dataset import Family
from tieout.eval.generation import asking
from tieout.eval.generation.drafts import Draft, Dropped, UnfitError, in_turns, kept
from tieout.eval.generation.planning import planned
from tieout.graph.sources import Sources
from tieout.ingest.enrich.progress import Progress
from tieout.text.terms import terms

FOCUS = (
    "revenue and its drivers",
    "costs, margins and profit",
    "cash flow and liquidity",
    "debt, capital and dividends",
    "investment and assets",
    "fees, rates and limits",
)
_CELLS = range(4, 121)
_MOST_PARAGRAPHS = 6
_NEIGHBOURS = (-2, -1, 1, 2, 3, 4)
_MOST_EVIDENCE_TOKENS = 3000


def drafts(
    bench: Bench,
    documents: Sequence[StoredDocument],
    count: int,
    focus: Sequence[str],
    random: Random,
    notes: list[str],
) -> Iterator[Draft]:
    progress, left = Progress("Packs", count), count
    for pack in _packs(bench, documents, focus or FOCUS, random):
        for draft in _of_a_pack(bench, pack, focus or FOCUS):
            yield draft
            progress.step()
            if not (left := left - 1):
                return
    notes.append(f"The corpus's tables gave only {count - left} drafts from packs.")


def _packs(
    bench: Bench, documents: Sequence[StoredDocument], focus: Sequence[str], random: Random
) -> Iterator[Pack]:
    """The documents take turns. Tables that have text about them and touch the focus come first."""
    sources, wanted = bench.store.sources, terms(" ".join(focus))

    def of_a_document(document: StoredDocument) -> Iterator[tuple[StoredDocument, str]]:
        tables = [t for t in sources.table_sizes(document.id) if t.figures in _CELLS]
        random.shuffle(tables)
        tables.sort(key=lambda t: (not t.is_explained, wanted.isdisjoint(terms(t.words))))
        return ((document, table.id) for table in tables)

    for document, id_ in in_turns(map(of_a_document, random.sample(documents, len(documents)))):
        (table,) = sources.tables([id_])
        yield Pack(document, table, _paragraphs_about(table, document, sources))


def _paragraphs_about(
    table: StoredTable, document: StoredDocument, sources: Sources
) -> tuple[Prose, ...]:
    """Those that explain it or restate a cell, and its neighbours that name one of its rows."""
    linked = sources.about([cell.id for cell in table.cells], {document.id: document})
    rows = {terms(label) for cell in table.cells for label in cell.row_path[-1:]} - {frozenset()}
    beside = sources.walk(f"{document.id}:{table.position + step}" for step in _NEIGHBOURS).values()
    naming = [
        p for p in beside if isinstance(p, Prose) and any(map(terms(p.text).issuperset, rows))
    ]
    distinct = {prose.id: prose for prose in [*linked, *naming]}.values()
    nearest = sorted(distinct, key=lambda prose: abs(prose.position - table.position))
    return in_reading_order(nearest[:_MOST_PARAGRAPHS])


def _of_a_pack(bench: Bench, pack: Pack, focus: Sequence[str]) -> Iterator[Draft]:
    assert bench.llm is not None
    reader = LlmReader(bench.llm, bench.prompts, "planner", few_shot=True)
    room = min(reader.room(""), _MOST_EVIDENCE_TOKENS)
    exhibits = exhibits_of_pack(pack, room)
    if not exhibits.cells:
        yield Dropped("pack", "", "reply", f"a table is too long for {bench.llm.model}'s window")
        return
    try:
        intents = planned(exhibits, focus, bench.llm, bench.prompts)
    except UnfitError as error:
        yield Dropped("pack", "", error.stage, error.reason)
        return
    for family, intent in intents:
        question = asking.tidied(intent.question)
        if reason := asking.why_unclear(question) or intent.why_astray():
            yield Dropped(family, question, "question", reason)
        else:
            shown = exhibits_of_pack(intent.part_of(pack, family), room)
            yield _answered(question, family, pack, shown, reader, bench)


def _answered(
    question: str, family: Family, pack: Pack, exhibits: Exhibits, reader: LlmReader, bench: Bench
) -> Draft:
    """The inquiry is about the whole report, so that one whose labels give another figure fails."""
    inquiry = bench.inquiry(question, [pack.document.name])
    try:
        plans = reader.read_exhibits(inquiry, exhibits, family).plans
    except NoEvidenceError as error:
        return Dropped(family, question, "answer", str(error))
    found = bench.store.sources.walk(s.id for plan in plans for s in plan.claim.citations)
    claims = [judged(plan, found) for plan in plans]
    if doubted := [claim for claim in claims if claim.status != "verified"]:
        return Dropped(family, question, "verifier", doubted[0].reason or "")
    if breach := _breach(family, claims):
        return Dropped(family, question, "constraints", breach)
    assert pack.table is not None and bench.llm is not None
    return kept(
        asking.standing_alone(question, [pack.document], claims),
        claims,
        found,
        level=family,
        origin=f"ARQA packs, {bench.llm.model}",
        family=family,
        pack=f"{pack.document.name}, page {pack.table.page}",
    )


def _breach(family: Family, claims: Sequence[Claim]) -> str | None:
    kinds = {type(source) for claim in claims for source in claim.citations}
    computes = any(claim.program for claim in claims)
    if family == "insight":
        return None if kinds == {Citation, Span} else "an insight must cite cells and quote a cause"
    if len(claims) > 1:
        return f"it has {len(claims)} answers"
    if computes != (family == "arithmetic"):
        return "a lookup needs no arithmetic" if computes else "its answer needs no arithmetic"
    return None
