"""Whether a wrong digit in a primary statement makes a tie fail, and how many fail as filed.

    python -m benchmarks.facts.ties DATA [--held-out] [--pdf] [--rounds 20]

The filer's tags alone say where digits are planted. The primary statements run from the first table
that tags assets or net income to the heading of the notes. Every amount of money in them that is
not nil may be chosen, whether or not a sum is found for it, and one that is not read as a cell
counts as missed. The first measure leaves out what a cash flow statement discloses below its
closing cash, such as taxes paid, which is no addend. The second has that too.

A round changes one amount in each statement, in the reader's output, and assembles the statements
again without the notes. Any digit may become any other, but for a leading zero and a change of less
than five units, which rounding can explain. It is caught if a tie that holds the cell now fails.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from benchmarks.facts.filings import Figure, Filing, arguments, filings
from benchmarks.facts.shares import Shares
from tieout.domain.document import Cell, Document, Table
from tieout.domain.tie import Address
from tieout.ingest.assemble import assemble
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid
from tieout.ingest.ties.doubts import members

_FIRST_STATEMENT = re.compile(r":(?:Assets|NetIncomeLoss|ProfitLoss)@")
_NOTES = re.compile(r"(?:condensed )?notes to\b|note 1\b|1\. ", re.I)
_CASH_FLOW = re.compile(r":NetCashProvidedByUsedIn")
_CASH = re.compile(r":(?:Cash(?:And)?CashEquivalents(?!.*Period)|RestrictedCash|Cash@)")
_SMALLEST_CHANGE = 5
_COVER_BLOCKS = 60

# A block of the reading, a row and a column.
Place = tuple[int, int, int]


def statements(tagged: Document) -> Iterator[Table]:
    has_begun = False
    for block in tagged.blocks:
        if isinstance(block, Table):
            concepts = [cell.xbrl.concept for cell in block.cells if cell.xbrl]
            has_begun = has_begun or any(map(_FIRST_STATEMENT.search, concepts))
            if has_begun and concepts:
                yield block
        elif has_begun and _NOTES.match(block.text):
            return


def amounts(filing: Filing) -> Iterator[list[tuple[Figure, bool]]]:
    """Each statement's amounts, and whether each is in its body rather than disclosed below it."""
    figures = {id(figure.truth): figure for figure in filing.figures}
    for table in statements(filing.tagged):
        cells = [cell for cell in table.cells if cell.xbrl]
        last_row = len(table.rows)
        if any(_CASH_FLOW.search(cell.xbrl.concept) for cell in cells):
            last_row = max((c.row for c in cells if _CASH.search(c.xbrl.concept)), default=last_row)
        money = (cell for cell in cells if cell.value and cell.xbrl.unit == "USD")
        if found := [(figures[id(cell)], cell.row <= last_row) for cell in money]:
            yield found


def misprinted(text: str, chance: random.Random) -> str:
    places = [at for at, character in enumerate(text) if character.isdigit()]
    while True:
        rank, digit = chance.randrange(len(places)), chance.randrange(10)
        at = places[rank]
        change = abs(digit - int(text[at])) * 10 ** (len(places) - 1 - rank)
        if len(places) == 1 and not digit and text[at] == "5":
            return text.replace("5", "0")
        if change >= _SMALLEST_CHANGE and (digit or rank):
            return f"{text[:at]}{digit}{text[at + 1 :]}"


def planted(filing: Filing, rounds: int) -> Iterator[tuple[Figure, bool, str, bool, bool]]:
    """Each figure, whether it is in the body, its new text, and whether it is caught and marked."""
    chance, places = random.Random(filing.name), _places(filing)
    pools = [chance.sample(pool, len(pool)) for pool in amounts(filing)]
    held = [places[id(f.cell)][0] for pool in pools for f, _ in pool if id(f.cell) in places]
    blocks = filing.reading.blocks
    kept = [
        at
        for at, block in enumerate(blocks[: max(held) + 1])
        if at >= min(held) - 10 or (at < _COVER_BLOCKS and not isinstance(block, Grid))
    ]

    def read(changes: dict[Place, str]) -> tuple[Document, dict[Place, tuple[Address, Cell]]]:
        own = {at: _changed(at, blocks[at], changes) for at in kept}
        document = assemble("filing", replace(filing.reading, blocks=tuple(own.values())))
        return document, _cells(own.items(), document)

    failing = {tie.result for tie in read({})[0].ties if not tie.agrees}
    largest = max(map(len, pools))
    for turn in range(rounds):
        # Each amount is as likely to be chosen, so a short statement sits some rounds out.
        chosen = [
            pool[turn] for pool in pools if turn < min(len(pool), rounds * len(pool) / largest)
        ]
        found = [figure.cell for figure, _ in chosen if id(figure.cell) in places]
        changes = {places[id(cell)]: misprinted(cell.text, chance) for cell in found}
        document, cells = read(changes)
        failed = (tie for tie in document.ties if not tie.agrees and tie.result not in failing)
        in_failed = {address for tie in failed for address in members(tie)}
        for figure, is_in_body in chosen:
            place = places.get(id(figure.cell))
            address, cell = cells.get(place, (None, None))
            is_marked = cell is not None and "unfooted" in cell.marks
            yield figure, is_in_body, changes.get(place, ""), address in in_failed, is_marked


def _places(filing: Filing) -> dict[int, Place]:
    cells = _cells(enumerate(filing.reading.blocks), filing.document)
    return {id(cell): place for place, (_, cell) in cells.items()}


def _cells(
    blocks: Iterable[tuple[int, RawBlock]], document: Document
) -> dict[Place, tuple[Address, Cell]]:
    """The cell that each of the reader's became: the one with its text, as far on in the order."""
    counts: Counter[str] = Counter()
    made = {}
    for at, block in enumerate(document.blocks):
        for cell in block.cells if isinstance(block, Table) else ():
            counts[cell.text] += 1
            made[cell.text, counts[cell.text]] = Address(at, cell.row, cell.column), cell
    counts.clear()
    cells = {}
    for at, block in blocks:
        for number, row in enumerate(block.rows if isinstance(block, Grid) else ()):
            for own in row.cells:
                counts[own.text] += 1
                if found := made.get((own.text, counts[own.text])):
                    cells[at, number, own.column] = found
    return cells


def _changed(at: int, block: RawBlock, changes: dict[Place, str]) -> RawBlock:
    if not isinstance(block, Grid):
        return block

    def cells(number: int, own: Sequence) -> tuple:
        return tuple(replace(c, text=changes.get((at, number, c.column), c.text)) for c in own)

    rows = (replace(row, cells=cells(n, row.cells)) for n, row in enumerate(block.rows))
    return replace(block, rows=tuple(rows))


def measure(filing: Filing, rounds: int, shares: Shares, lists_failures: bool) -> None:
    for figure, is_in_body, text, is_caught, is_marked in planted(filing, rounds):
        if is_in_body:
            shares.add("a wrong digit in an addend fails a tie", filing.name, is_caught)
            shares.add("and its cell is marked", filing.name, is_caught and is_marked)
        shares.add("a wrong digit in any amount fails a tie", filing.name, is_caught)
        if lists_failures and is_in_body and not (is_caught and is_marked):
            cell = figure.cell or figure.truth
            place = f"p{cell.page} {cell.row_label[-70:]} | {cell.column_label[-30:]}"
            verdict = "unmarked" if is_caught else "missed"
            print(verdict, filing.name, place, f"{cell.text} as {text or 'no cell'}", sep="\t")
    for tie in filing.document.ties:
        shares.add("ties that fail as filed", filing.name, not tie.agrees)
        if tie.kind in ("sum", "cross sum", "roll-forward"):
            shares.add("sums that fail as filed", filing.name, not tie.agrees)
        if lists_failures and not tie.agrees:
            table = filing.document.blocks[tie.result.block]
            label = table.rows[tie.result.row].label
            print(tie.kind, filing.name, f"p{table.page} {label}", tie.difference, sep="\t")
    for cell in (cell for table in filing.document.tables for cell in table.cells if cell.value):
        shares.add("figures that are marked as filed", filing.name, "unfooted" in cell.marks)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="how often each filing is changed")
    given, shares = parser.parse_args(), Shares()
    for filing in filings(given):
        measure(filing, given.rounds, shares, given.failures)
    shares.show()


if __name__ == "__main__":
    main()
