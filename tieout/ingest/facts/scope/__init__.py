"""Whose figure each cell holds: its company, dimensions, basis and version.

A tag, a row, a column, a caption and a section each give a clue, and the nearest wins. A figure is
the whole company's only if none of them names a part or leaves room for one.
"""

from dataclasses import replace

from tieout.domain.document import Document, Table
from tieout.domain.fact import Source
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.entities import entities_of, is_of_something_else
from tieout.ingest.facts.scope.outline import placed_tables
from tieout.ingest.facts.scope.parts import Parts
from tieout.ingest.facts.scope.rivals import rivalled
from tieout.ingest.facts.scope.sections import sections_of
from tieout.ingest.facts.scope.statement_lines import StatementLines
from tieout.ingest.facts.scope.tables import TableClues

_FEW_TABLES = 8


def with_scope(document: Document) -> Document:
    """With the company, dimensions, basis and version of each figure."""
    profile = document.profile
    tables = list(placed_tables(document))
    shown = [placed for placed in tables if not placed.is_hidden]
    entities = entities_of(tables, profile) | entities_of(shown, profile)
    lines = StatementLines(p for p in shown if p.table.statement and p.at not in entities)
    parts = Parts(document, shown, lines)
    segments = sections_of(tables, parts, lines)
    is_report = len(shown) > _FEW_TABLES

    clues = []
    for placed in tables:
        above = [found[placed.at] for found in (segments, entities) if placed.at in found]
        clues.append(TableClues(placed, above, parts, lines, profile, is_report))
    rivals = rivalled(line for c in clues if not c.placed.is_hidden for line in c.main_lines())

    # A later year has no actuals. In a model it is a forecast; in a report, often what falls due.
    is_model = any(
        c.has_forecasts and c.placed.table.statement for c in clues if not c.placed.is_hidden
    )
    beyond = Clue("document", basis="guidance" if is_model else None, doubts=("basis",))

    blocks = list(document.blocks)
    for own in clues:
        placed, table = own.placed, blocks[own.placed.at]
        assert isinstance(table, Table)
        is_open = placed.at in rivals or own.is_of_unknown_segment or is_of_something_else(placed)
        source: Source = "statement" if table.statement else "document"
        default = Clue(source, profile.company, (), not is_open, "actual", "current")
        blocks[placed.at] = own.applied(table, default, beyond)
    return replace(document, blocks=tuple(blocks))
