"""Which tables are the primary statements. Notes and reviews borrow their titles."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tieout.domain.content import StoredTable
from tieout.domain.document import PATH_SEPARATOR
from tieout.ingest.enrich.metrics.wording import PARENT_ONLY, core
from tieout.text.line_labels import header_words
from tieout.text.statements import statement_titled
from tieout.text.terms import terms

# A table with no such title is known by its lines: it has each of these, by any of its wordings.
_LINES = {
    "income": ["revenue", "income before tax; operating income", "income tax", "net income"],
    "balance": ["total assets; net assets", "cash", "retained earnings; share capital"],
    "cash flow": [f"cash flow from {part}" for part in ("operating", "investing", "financing")],
}
_OTHER_HALF = re.compile(r"(?:passiva|(?:equity and )?liabilities)\b|.*\(continued\)", re.I)
_FEWEST_UNTITLED_ROWS = 8
_FEWEST_ROWS = 3


def primary_statements(
    tables: Sequence[StoredTable], company: str | None
) -> dict[str, list[StoredTable]]:
    """By kind, each in reading order: a statement may be printed as several tables."""
    dated = [table for table in tables if _rows(table) and not _is_parents(table)]
    titled: dict[str, list[tuple[bool, StoredTable]]] = defaultdict(list)
    for table in dated:
        if statement := statement_titled(table.title, company):
            titled[statement.kind].append((statement.is_consolidated, table))
    found: dict[str, list[StoredTable]] = {}
    for kind in dict.fromkeys([*_LINES, "comprehensive"]):
        taken = [table for statement in found.values() for table in statement]
        candidates = [pair for pair in titled[kind] if len(_rows(pair[1])) >= _FEWEST_ROWS] or [
            (False, t) for t in dated if t not in taken and _has_lines_of(kind, t, company)
        ]
        if candidates:
            main = max(candidates, key=lambda pair: _likeness(*pair))[1]
            found[kind] = _with_its_other_parts(main, dated, [table for _, table in titled[kind]])
    # One statement of "profit or loss and other comprehensive income" may go by the latter name.
    if "comprehensive" in found and found.get("income", [])[:1] == found["comprehensive"][:1]:
        del found["comprehensive"]
    return found


def _likeness(is_consolidated: bool, table: StoredTable) -> tuple[bool, bool, int]:
    """A note that restates a statement has its title, but columns such as "Adjustment"."""
    periods = {c.period for c in table.cells if c.period and not header_words(c.column_path)}
    heads = {header_words(c.column_path) for c in table.cells if c.period and c.value is not None}
    return is_consolidated, len(periods) > 1 and len(heads) == 1, len(_rows(table))


def _rows(table: StoredTable) -> set[str]:
    return {cell.row_label for cell in table.cells if cell.period and cell.value is not None}


def _is_parents(table: StoredTable) -> bool:
    parts = [*table.title.split(PATH_SEPARATOR), table.section]
    return "consolidated" not in table.title.lower() and any(map(PARENT_ONLY.search, parts))


def _has_lines_of(kind: str, table: StoredTable, company: str | None) -> bool:
    if kind not in _LINES or len(_rows(table)) < _FEWEST_UNTITLED_ROWS:
        return False
    has = {core(cell.row_path[-1], company) for cell in table.cells if cell.row_path}
    is_of_a_part = terms(table.title) & terms("segment discontinued guarantor associates ventures")
    return not is_of_a_part and all(
        any(core(wording, company) in has for wording in line.split(";")) for line in _LINES[kind]
    )


def _with_its_other_parts(
    main: StoredTable, tables: list[StoredTable], titled: list[StoredTable]
) -> list[StoredTable]:
    run = [main]
    at = next(index for index, table in enumerate(tables) if table is main)
    for table in reversed(tables[:at]):
        if run[0].page - table.page > 1 or not any(table is other for other in titled):
            break
        run.insert(0, table)
    for table in tables[at + 1 :]:
        is_part = any(table is other for other in titled) or _OTHER_HALF.match(table.title)
        if table.page - run[-1].cells[-1].page > 1 or not is_part:
            break
        run.append(table)
    return run
