"""What each line of a primary statement is: its label, and the part of the statement it is in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.content import StoredTable
from tieout.ingest.enrich.metrics.drift import lasting_terms
from tieout.ingest.enrich.metrics.ledger import Key, Proposal, Reading
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.wording import PARENT_ONLY, Terms, all_words, basis_of, core
from tieout.ingest.enrich.metrics.zones import Zone, zones
from tieout.text.line_labels import unquoted
from tieout.text.terms import terms

_OWNERS = re.compile(r"attributable|holders|owners|applicable|available", re.I)
_OTHERS = re.compile(r"non-?controlling|minority", re.I)
_WRITTEN_OFF = re.compile(r"(?:less\W+)?accumulated (?:depreciation|amorti)", re.I)


def statement_readings(
    kind: str, tables: Sequence[StoredTable], lines: Sequence[Line], company: str | None
) -> Iterator[Proposal]:
    placed = zones(kind, tables, company)
    plain = {line: _plain(kind, line, placed[line.table.id, line.row], company) for line in lines}
    for line, reading in plain.items():
        twins = [other for other in lines if plain[other].key == reading.key and other is not line]
        if _is_before_minorities(line, twins):
            reading = _qualified(reading, "including non-controlling interests")
        elif kind == "balance" and _is_gross(line):
            reading = _qualified(reading, "gross")
        if reading.key.terms:
            yield line, [reading, *_told_apart(line, reading, twins)]


def _plain(kind: str, line: Line, zone: Zone, company: str | None) -> Reading:
    is_negative = all(amount <= 0 for amount in line.amounts.values())
    own = lasting_terms(kind, line.label, company, is_negative)
    groups = zone.groups or (line.groups[-1:] if not own else ())
    around = frozenset().union(*(core(text, company) for text in (*groups, *line.heads)))
    is_parents = any(map(PARENT_ONLY.search, line.heads))
    name = ": ".join(dict.fromkeys(map(unquoted, [*groups, line.label])))
    heads = [head for head in line.heads if core(head, company) or PARENT_ONLY.search(head)]
    key = Key(
        place=" ".join([kind, zone.place, "parent" * is_parents]).strip(),
        terms=(own | around) - zone.implied or own,
        unit=line.unit,
        basis="guidance" if line.is_guidance else basis_of([*groups, line.label, *line.heads]),
    )
    return Reading(
        key,
        ", ".join([zone.name.format(name), *heads]),
        statement=kind,
        scope="parent" if is_parents else "segment" if zone.is_a_part else "group",
        is_primary=True,
    )


def _qualified(reading: Reading, remark: str) -> Reading:
    name = reading.name if terms(remark) <= terms(reading.name) else f"{reading.name} ({remark})"
    return replace(reading, key=reading.key.plus(terms(remark)), name=name)


def _is_before_minorities(line: Line, twins: list[Line]) -> bool:
    """Of "Net income" and "Net income attributable to Acme", the latter is the lasting figure."""

    def is_owners(other: Line) -> bool:
        return bool(_OWNERS.search(other.label)) and not _OTHERS.search(other.label)

    has_minorities = any(_OTHERS.search(cell.row_label) for cell in line.table.cells)
    return has_minorities and not is_owners(line) and any(map(is_owners, twins))


def _is_gross(line: Line) -> bool:
    below = next((cell for cell in line.table.cells if cell.row > line.row), None)
    return bool(below and below.row_path and _WRITTEN_OFF.match(below.row_path[-1]))


def _told_apart(line: Line, reading: Reading, twins: list[Line]) -> Iterator[Reading]:
    """Readings with the words that its twins lack: those of its label, then of its groups too."""
    for depth in (1, 2, 3):

        def said(of: Line, depth: int = depth) -> Terms:
            return all_words([*map(unquoted, of.labels[-depth:]), *of.heads])

        own = said(line) - said(line).intersection(*map(said, twins))
        name = ": ".join(map(unquoted, line.labels[-depth:])) if depth > 1 else reading.name
        yield replace(reading, key=reading.key.plus(f"+{word}" for word in own), name=name)
