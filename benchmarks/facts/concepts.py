"""The concept of each line of the primary statements without its tag, against the tag.

    python -m benchmarks.facts.concepts DATA [--held-out] [--pdf]

A filer wraps each note in a tag of its own, so the primary statements' figures are the tagged
ones before the notes that stand in no other tag. A line is a row of them, and is judged by one
figure: an amount before a count of shares, and the whole company's before a component's. The chart
covers a line if it lists that figure's element. A covered line that gets no concept is wrong.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import html

from benchmarks.facts.filings import Figure, Filing, arguments, filings
from benchmarks.facts.shares import Shares
from tieout.text.concepts import chart, concept_tagged

_FEWEST_FIGURES = 100

Verdict = tuple[str, bool, Figure, str | None]


def primary_serials(path: Path) -> set[int]:
    page = html.document_fromstring(path.read_bytes(), html.HTMLParser(encoding="utf-8"))
    notes = ("ix:nonnumeric", "ix:continuation", "ix:header")
    serials = set()
    for serial, figure in enumerate(page.iter("ix:nonfraction")):
        if next(figure.iterancestors(*notes), None) is None:
            serials |= set() if figure.get("name").startswith("dei:") else {serial}
        elif len(serials) > _FEWEST_FIGURES:
            break
    return serials


def judged(filing: Filing, serials: set[int]) -> Iterator[Verdict]:
    rows = {id(cell): id(row) for t in filing.tagged.tables for row in t.rows for cell in row.cells}
    lines: dict[tuple[bool, int], list[Figure]] = defaultdict(list)
    for figure in filing.figures:
        is_primary = int(figure.truth.xbrl.concept.rpartition("@")[2]) in serials
        lines[is_primary, rows[id(figure.truth)]].append(figure)
    primary = [figure for (is_primary, _), line in lines.items() if is_primary for figure in line]
    present = {concept_tagged(figure.tag.concept) for figure in primary}
    for (is_primary, _), line in lines.items():
        figure = max(reversed(line), key=_weight)
        truth = _concept(figure, present)
        for measure, is_right in (_of_statement if is_primary else _of_note)(figure, truth):
            yield measure, is_right, figure, truth


def _weight(figure: Figure) -> tuple[bool, bool, bool]:
    return (
        figure.tag.unit not in ("shares", "pure"),
        bool(figure.truth.value),
        not figure.tag.members,
    )


def _concept(figure: Figure, present: set[str | None]) -> str | None:
    """A filer with no non-controlling interests may use either element for its net income."""
    if not (concept := concept_tagged(figure.tag.concept)):
        return None
    entry = chart()[concept]
    return entry.otherwise if entry.otherwise and not entry.needs & present else concept


def _of_statement(figure: Figure, truth: str | None) -> Iterator[tuple[str, bool]]:
    found = figure.cell and figure.cell.fact.concept
    yield "its table is known as a statement", bool(figure.table and figure.table.statement)
    yield "the chart covers the line", truth is not None
    is_standard = figure.tag.concept.startswith("us-gaap:")
    if truth:
        yield "covered: the concept is right", found == truth
        yield "covered: no other concept is given", found in (truth, None)
    else:
        whose = "a standard" if is_standard else "the filer's own"
        yield f"not covered, {whose} element: no concept", not found
    yield from _of_kind(figure)


def _of_note(figure: Figure, truth: str | None) -> Iterator[tuple[str, bool]]:
    if figure.cell and figure.table:
        yield "a note's table is no statement", not figure.table.statement
        if found := figure.cell.fact.concept:
            yield "a note's concept is its tag's", found == truth
    yield from _of_kind(figure)


def _of_kind(figure: Figure) -> Iterator[tuple[str, bool]]:
    if figure.cell and figure.cell.fact.kind in ("balance", "flow"):
        is_balance = figure.cell.fact.kind == "balance"
        yield "a balance or a flow is that", is_balance == (figure.tag.start is None)


def main() -> None:
    given, shares = arguments(__doc__).parse_args(), Shares()
    for filing in filings(given):
        (path,) = (given.data / "tagged" / "filings").glob(f"{filing.name}.*")
        for measure, is_right, figure, truth in judged(filing, primary_serials(path)):
            shares.add(measure, filing.name, is_right)
            if given.failures and not is_right:
                cell = figure.cell or figure.truth
                found = figure.cell and figure.cell.fact.concept
                place = f"p{cell.page} {cell.row_label}"
                print(measure, filing.name, place, found, truth, figure.tag.concept, sep="\t")
    shares.show()


if __name__ == "__main__":
    main()
