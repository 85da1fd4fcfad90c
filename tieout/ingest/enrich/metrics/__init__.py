"""Which cell is which metric.

A metric's id comes from one document alone, so the graph does not depend on the order of
documents: reports meet in a metric because they word a line alike.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from tieout.domain.content import Content
from tieout.domain.inventory import StoredDocument
from tieout.domain.knowledge import digest
from tieout.domain.metric import Frequency, Metric, Reported
from tieout.ingest.enrich.issuer import PRODUCT_TYPES, issuer_of, title_of
from tieout.ingest.enrich.metrics.dating import reported_until
from tieout.ingest.enrich.metrics.ledger import Entry, Ledger
from tieout.ingest.enrich.metrics.lines import lines_of
from tieout.ingest.enrich.metrics.measure import Measure
from tieout.ingest.enrich.metrics.notes import enter_notes
from tieout.ingest.enrich.metrics.primary import primary_statements
from tieout.ingest.enrich.metrics.statement_lines import statement_readings
from tieout.text.periods import without_periods
from tieout.text.terms import words
from tieout.text.units import is_currency

MADE_BY = "metrics/3"


def find_metrics(content: Content) -> list[Reported]:
    profile = content.document.profile
    statements = primary_statements(content.tables, profile.company)
    primary = [table for tables in statements.values() for table in tables]
    until = reported_until(profile, primary, content.tables)
    units = Counter(cell.unit for table in primary or content.tables for cell in table.cells)
    currency = next((unit for unit, _ in units.most_common() if is_currency(unit)), None)

    ledger = Ledger()
    for kind, tables in statements.items():
        lines = [
            line
            for t in tables
            for line in lines_of(t, profile, until, is_primary=True, currency=currency)
        ]
        ledger.enter(statement_readings(kind, tables, lines, profile.company))
    taken = {table.id for table in primary}
    notes = [
        lines_of(t, profile, until, is_primary=False) for t in content.tables if t.id not in taken
    ]
    measure = Measure([line for entry in ledger for line in entry.lines])
    enter_notes(ledger, [list(filter(measure.fits, lines)) for lines in notes], profile.company)
    return [found for entry in ledger for found in _reported(entry, content.document, until)]


def _reported(entry: Entry, document: StoredDocument, until: date) -> Iterator[Reported]:
    reading = entry.reading
    slots = {slot for line in entry.lines for slot in line.figures}
    # A figure that a note gives for one period is as likely an event as a series.
    if not reading.statement and reading.key.basis != "guidance" and len(slots) < 2:
        return
    issuer = issuer_of(document)
    # One issuer has many products, and their tables have the same labels.
    product = title_of(document) if document.profile.type in PRODUCT_TYPES else ""
    owner = [issuer.id if issuer else document.name, *words(without_periods(product))]
    item = digest([*owner, *reading.key.parts()])
    core = frozenset(term for term in reading.key.terms if term[0] != "+" and " " not in term)
    cells: dict[Frequency, list[str]] = defaultdict(list)
    for line in entry.lines:
        for slot, cell in line.figures.items():
            cells[slot.frequency].append(cell.id)
    for frequency, ids in cells.items():
        metric = Metric(
            id=f"metric:{digest([item, frequency])}",
            item=item,
            name=reading.name,
            context=": ".join(filter(None, [product, reading.context])),
            company=document.profile.company,
            statement=reading.statement,
            scope=reading.scope,
            basis=reading.key.basis,
            frequency=frequency,
            unit=reading.key.unit,
        )
        yield Reported(metric, reading.is_primary, until, core, tuple(ids), issuer)
