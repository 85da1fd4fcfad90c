"""Which tables are the primary statements.

Notes and reviews borrow their titles. The statements themselves have the lines of their kind, and
are printed one after the other.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from tieout.domain.document import (
    PATH_SEPARATOR,
    Block,
    Document,
    Heading,
    Paragraph,
    Statement,
    Table,
    unprinted_mark,
)
from tieout.text.statements import statement_headed
from tieout.text.terms import words

_RESULT = r"(?:income|earnings|profit|loss|surplus|deficit)"
# The lines that show a table's kind. One with a title needs some, and one without needs most.
_WORDINGS: tuple[tuple[Statement, tuple[str, ...]], ...] = (
    (
        "cash flow",
        (
            r"operating activities|cash .*(?:from|in|by) operations|(?:geschäfts|her )tätigk",
            r"invest(?:ing|ment) activities|cash .*investing|investitionstätigkeit",
            r"financing activities|cash .*financing|finanzierungstätigkeit",
        ),
    ),
    (
        "balance",
        (
            r"^(?:total |net )(?:current )?assets\W*$|bilanzsumme|^(?:summe )?aktiva"
            r"|(?:anlage|umlauf)vermögen",
            r"^cash\b|zahlungsmittel|flüssige mittel|kassenbestand",
            r"^total .*(?:liabilities|equity)|^(?:summe )?(?:eigenkapital|passiva)",
            r"retained|(?:share|issued) capital|common stock|accumulated (?:deficit|losses)"
            r"|gezeichnetes kapital|rücklage",
        ),
    ),
    (
        "income",
        (
            r"^(?:\w+ ){0,2}(?:revenues?|sales|turnover|interest income)\b|umsatz",
            r"^cost of|expenses?\b|\bcosts\b|aufw[ae]nd|kosten",
            rf"^operating \W?{_RESULT}|{_RESULT}\W* (?:from operations|before .*tax)"
            r"|^ebit\b|ergebnis vor|betriebsergebnis",
            rf"^net \W?{_RESULT}\b(?!.*gains)"
            rf"|^\W?{_RESULT}\W* (?:for the|after)|jahres(?:über|fehl)"
            r"|(?:konzern|perioden)ergebnis|ergebnis nach",
        ),
    ),
    ("comprehensive", (r"comprehensive|gesamtergebnis|sonstiges ergebnis",)),
    ("equity", (r"balance|^(?:as )?at |beginning|opening|equity|net assets|stand|\d{4}",)),
)
_LINES = {kind: tuple(re.compile(line, re.I | re.M) for line in lines) for kind, lines in _WORDINGS}
# The others have too few lines of their own, and are known by how they start and go on.
_SHAPES: dict[Statement, re.Pattern[str]] = {
    "comprehensive": re.compile(
        rf"\A(?:\w+ )?(?:net \W?)?{_RESULT}.*^(?:total )?comprehensive", re.I | re.M | re.S
    ),
    "equity": re.compile(
        rf"\Abalance.*^(?:net \W?)?{_RESULT}.*^balance",
        re.I | re.M | re.S,
    ),
}
_OF_A_PART = re.compile(
    r"\b(?:segments?|discontinued|guarantors?|associates?|ventures?|consolidating|pro forma"
    r"|acquisitions?|held for sale|investees?|variable interest)\b",
    re.I,
)
_SUMMARY = re.compile(
    r"\bkey (?:\w+ )?(?:figures|data)|highlights|summary|selected|kennzahlen|überblick", re.I
)
_RESTATES = re.compile(r"\b(?:previously|originally) (?:reported|stated)|eliminations?\b", re.I)
_SEPARATE = re.compile(
    r"\b(?:parent|standalone|separate|unconsolidated)\b|(?:^|/ |and )(?:the )?company\b", re.I
)
_CONSOLIDATED = re.compile(r"\b(?:consolidated|group)\b|konzern", re.I)
_OTHER_HALF = re.compile(
    r"(?:passiva|(?:\S+ )?(?:equity and )?liabilities)\b|.*\bcont(?:inued|['’]?d)\b", re.I
)
# It introduces a table of what a statement's lines include, which has their labels.
_FOOTNOTE = re.compile(r"(?:\(\w\)|\[\w\]|[*†]|\d\)? ).*\binclud.*(?::|follows\W*)", re.I | re.S)
_LONE_LETTER = re.compile(r"(?<!\S)[^\W\d](?!\S)")
_TITLE_WORD = re.compile(
    r"(?:un)?consolidated|condensed|interim|group|parent|company|statements?|comprehensive|income"
    r"|earnings|operations|profit|loss|balance|sheets?|financial|position|condition|cash|flows?"
    r"|changes|(?:share|stock)holders['’]?|equity|deficit|assets|account|unaudited|continued"
    r"|other|and|net",
    re.I,
)
_MAIN: tuple[Statement, ...] = ("cash flow", "balance", "income")
_MOST_LINES = 0.75
_FEWEST_ROWS = 2
_FEWEST_UNTITLED_ROWS = 5
_MOST_ROWS = 300
_LONGEST_TITLE = 160
_LINES_ABOVE = 8
_FEW_TABLES = 12
_PAGES_APART = 3
_FEW_HEADER_WORDS = 5


@dataclass(frozen=True, slots=True)
class _Candidate:
    """A table, its position among the blocks, and the labels of its rows, one to a line."""

    at: int
    table: Table
    labels: str
    rows: int
    last_page: int
    is_after_prose: bool
    kind: Statement | None = None
    heading: str = ""

    def share_of_lines(self, kind: Statement) -> float:
        return sum(bool(line.search(self.labels)) for line in _LINES[kind]) / len(_LINES[kind])


_Set = list[_Candidate]


def with_statements(document: Document) -> Document:
    """With `statement` set on each table that is a primary statement, or a part of one."""
    tables = list(_candidates(document.blocks, document.profile.company))
    chosen = {part.at: part.kind for part in _titled(list(_sets(tables)))}
    chosen |= _untitled(tables, chosen)
    blocks = (
        replace(block, statement=chosen[at]) if at in chosen and isinstance(block, Table) else block
        for at, block in enumerate(document.blocks)
    )
    return replace(document, blocks=tuple(blocks))


def _candidates(blocks: Sequence[Block], company: str | None) -> Iterator[_Candidate]:
    above: list[Heading | Paragraph] = []
    for at, block in enumerate(blocks):
        if not isinstance(block, Table):
            if isinstance(block, Heading) or not unprinted_mark(block.marks):
                above.append(block)
            continue
        if len(block.rows) > _MOST_ROWS or (above and _FOOTNOTE.fullmatch(above[-1].text)):
            above = []
            continue
        table = block.shown
        filled = [row for row in table.rows if any(c.value is not None for c in row.cells)]
        if not filled:
            continue
        labels = "\n".join(row.label for row in table.rows)
        has_prose = any(len(line.text) > _LONGEST_TITLE for line in above)
        found = _Candidate(at, table, labels, len(filled), filled[-1].cells[-1].page, has_prose)
        headed = ((statement_headed(line, company), line) for line in _titles(table, above))
        kind, heading = next((pair for pair in headed if pair[0]), (None, ""))
        yield replace(found, kind=_borne_out(kind, found), heading=heading)
        above = []


def _titles(table: Table, above: list[Heading | Paragraph]) -> Iterator[str]:
    """The lines that could be its title, from the nearest."""
    inside = [row.label for row in takewhile(lambda row: not row.cells, table.rows[:4])]
    near = [line.text for line in above[-_LINES_ABOVE:] if table.page - line.page <= 1]
    lines = [*table.title.split(PATH_SEPARATOR), *near, *table.headers[0], *inside]
    for line in reversed(lines):
        if len(line) <= _LONGEST_TITLE:
            yield line
            if _LONE_LETTER.search(line):
                yield _closed_up(line)


def _closed_up(line: str) -> str:
    """With the words of a letter-spaced title whole again: "B a l a n c e  S heet"."""
    return " ".join(_TITLE_WORD.sub(r" \g<0> ", "".join(line.split())).split())


def _borne_out(kind: Statement | None, table: _Candidate) -> Statement | None:
    """The kind that its title gives it, unless its columns or its lines say otherwise."""
    heads = " ".join(head for path in table.table.headers for head in path)
    if kind is None or table.rows < _FEWEST_ROWS or (kind != "equity" and _RESTATES.search(heads)):
        return None
    if kind in ("income", "comprehensive") and _SHAPES["equity"].search(table.labels):
        return "equity"
    # One statement may give the profit and then the other comprehensive income.
    if kind == "comprehensive" and _starts_above_profit(table):
        return "income"
    # A title may have been handed down from the statement before.
    for other in _MAIN:
        is_plainly = table.share_of_lines(other) == 1 and kind not in (other, "equity")
        if is_plainly and (kind not in _MAIN or table.share_of_lines(kind) < 0.5):
            return other
    return kind if table.share_of_lines(kind) else None


def _starts_above_profit(table: _Candidate) -> bool:
    _, expenses, _, profit = _LINES["income"]
    above = profit.split(re.split(r"comprehensive|gesamterg", table.labels, flags=re.I)[0])[0]
    return bool(expenses.search(above))


def _sets(tables: list[_Candidate]) -> Iterator[_Set]:
    """Runs of titled tables with nothing else between them, each with its continuations."""
    run: _Set = []
    strays = 0
    for table in tables:
        continues = bool(run) and not strays and _continues(run[-1], table)
        if continues and not table.kind:
            table = replace(table, kind=run[-1].kind)
        if not table.kind:
            strays += 1
            continue
        if run and (strays > 1 or table.table.page - run[-1].last_page > _PAGES_APART):
            yield run
            run = []
        # A title that is handed down to a table below the statement's footnotes.
        if run and table.is_after_prose and not continues and not _adds_to(run[-1], table):
            strays += 1
            continue
        run.append(table)
        strays = 0
    if run:
        yield run


def _continues(before: _Candidate, table: _Candidate) -> bool:
    if table.table.page - before.last_page >= _PAGES_APART:
        return False
    # Each period's changes in equity may have a table of their own, below the last one's footnotes.
    if before.kind == "equity" and _has_columns_of(before.table, table.table):
        return bool(table.share_of_lines("equity"))
    title = table.table.title.rpartition(PATH_SEPARATOR)[2]
    is_untitled = table.table.title in ("", before.table.title) or bool(_OTHER_HALF.match(title))
    is_near = not table.is_after_prose
    is_other = any(table.share_of_lines(k) >= _MOST_LINES for k in _MAIN if k != before.kind)
    is_as_wide = abs(len(table.table.headers) - len(before.table.headers)) <= 1
    return (
        is_near
        and is_as_wide
        and not is_other
        and (is_untitled or bool(_OTHER_HALF.match(table.labels)))
    )


def _has_columns_of(before: Table, table: Table) -> bool:
    """Whether it repeats most of the headers that are no dates."""
    first, second = (
        {word for path in t.headers[1:] for head in path for word in words(head) if word.isalpha()}
        for t in (before, table)
    )
    return len(first) > _FEW_HEADER_WORDS and 2 * len(first & second) > len(first | second)


def _adds_to(before: _Candidate, table: _Candidate) -> bool:
    is_same = (before.kind, before.heading) == (table.kind, table.heading)
    return not is_same or table.table.page != before.last_page


def _titled(sets: list[_Set]) -> Iterator[_Candidate]:
    """The fullest set, any other that is a whole set of accounts, and what those lack."""
    if not sets:
        return
    main = max(sets, key=_fullness)
    chosen = [
        table for found in sets if found is main or _stands_too(found, main) for table in found
    ]
    yield from chosen
    for kind in _LINES.keys() - {table.kind for table in chosen}:
        parts = ([t for t in found if t.kind == kind and not _is_of_a_part(t)] for found in sets)
        yield from max(parts, key=_fullness)


def _fullness(found: _Set) -> tuple[int, bool, int]:
    is_consolidated = any(_CONSOLIDATED.search(table.heading) for table in found)
    kinds = {table.kind for table in found} - {"comprehensive"}
    return len(kinds), is_consolidated, sum(table.rows for table in found)


def _stands_too(found: _Set, main: _Set) -> bool:
    """Whether it is a parent company's own accounts, or those of a second company of the report."""
    if any(map(_is_of_a_part, found)):
        return False
    kinds, _, rows = _fullness(found)
    is_separate = any(_SEPARATE.search(table.table.title) for table in found)
    has_balances = any(t.kind == "balance" and t.share_of_lines("balance") >= 0.5 for t in found)
    is_whole = kinds >= max(_fullness(main)[0], 3) and 2 * rows > _fullness(main)[2]
    is_after = found[0].at > main[0].at
    if is_separate:
        return has_balances or 2 * rows > _fullness(main)[2]
    return is_whole or (has_balances and is_after and kinds > 1)


def _is_of_a_part(table: _Candidate) -> bool:
    return bool(_OF_A_PART.search(f"{table.table.title} {table.table.caption}"))


def _untitled(
    tables: list[_Candidate], chosen: dict[int, Statement | None]
) -> dict[int, Statement | None]:
    """For each kind that no title gave, the table that is most like it.

    In a long report that needs all its lines, unless it stands among the other statements.
    """
    beside = {
        neighbour.at
        for pair in pairwise(tables)
        for neighbour, other in (pair, pair[::-1])
        if other.at in chosen
        and pair[1].table.page - pair[0].last_page <= _PAGES_APART
        and not pair[1].is_after_prose
    }
    found: dict[int, Statement | None] = {}
    for kind in (kind for kind in _LINES if kind not in chosen.values()):
        like = [
            table
            for table in tables
            if table.at not in chosen
            and table.at not in found
            and _is_like(kind, table, is_expected=table.at in beside or len(tables) <= _FEW_TABLES)
        ]
        if like:
            found[max(like, key=lambda table: (table.share_of_lines(kind), table.rows)).at] = kind
    return found


def _is_like(kind: Statement, table: _Candidate, *, is_expected: bool) -> bool:
    if _is_of_a_part(table) or _SUMMARY.search(table.table.title):
        return False
    if kind not in _MAIN:
        return is_expected and bool(_SHAPES[kind].search(table.labels))
    needed = _MOST_LINES if is_expected else 1
    return table.rows >= _FEWEST_UNTITLED_ROWS and table.share_of_lines(kind) >= needed
