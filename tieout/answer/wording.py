"""A claim in words. It is written from what is cited, so it cannot say what that does not."""

from collections.abc import Sequence
from decimal import Decimal

from tieout.answer.lines.subject import period_of
from tieout.answer.quantity import Quantity
from tieout.domain.answer import Source
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.evidence import Evidence
from tieout.domain.inventory import StoredDocument
from tieout.text.labels import read_label
from tieout.text.statements import statement_titled

Terms = frozenset[str]


def describe_lookup(asked: Terms, evidence: Evidence) -> str:
    cell, subject = evidence.cell, f"{subject_of(asked, evidence)}{when(evidence)}"
    if cell.value is None:
        return f"{subject} is printed as “{cell.text}”."
    printed = f", printed as {cell.text}" if cell.value < 0 and "(" in cell.text else ""
    return f"{subject} was {amount(cell)}{', as corrected' if cell.correction else printed}."


def describe_change(asked: Terms, earlier: Evidence, later: Evidence, result: Quantity) -> str:
    first, last = (-min(each.cell.value or Decimal(0), Decimal(0)) for each in (earlier, later))
    # A cost that is printed with a minus sign grows by a negative change.
    size = f", so it {'grew' if last > first else 'shrank'} in size" * bool(
        first and last and first != last
    )
    return (
        f"{subject_of(asked, later)} changed by {signed(result)}, from {amount(earlier.cell)}"
        f"{when(earlier)} to {amount(later.cell)}{when(later)}{size}."
    )


def subject_of(asked: Terms, evidence: Evidence) -> str:
    """Whose figure it is, and of what, with those of its headers that the question speaks of."""
    cell, profile = evidence.cell, evidence.document.profile

    def is_telling(text: str) -> bool:
        return read_label(text, profile.company).is_part_of(asked)

    groups, row = cell.row_path[:-1], cell.row_path[-1:]
    parts = [*filter(is_telling, groups), *row, *filter(is_telling, cell.column_path)]
    if not statement_titled(evidence.table_title, profile.company) and profile.period:
        parts[:0] = [evidence.table_title.rpartition(PATH_SEPARATOR)[2]]
    what = PATH_SEPARATOR.join(dict.fromkeys(filter(None, parts)))
    return f"{whose(evidence.document)}: {what or cell.column_label or 'The figure'}"


def whose(document: StoredDocument) -> str:
    """A report goes by its company, and a product sheet by its title."""
    profile = document.profile
    return (
        (profile.company if profile.period else profile.title) or profile.company or document.name
    )


def quoting(document: StoredDocument, words: str) -> str:
    """With the report's period, as "this year" in its words means that one."""
    period = document.profile.period
    return f"{whose(document)}{f', {period.name}' if period else ''}: “{words}”"


def when(evidence: Evidence) -> str:
    period = period_of(evidence)
    return f" in {period.name}" if period else ""


def amount(source: Source) -> str:
    if source.value is None:
        return f"“{source.text}”"
    return str(Quantity(source.value, source.unit, source.scale))


def signed(change: Quantity) -> str:
    return f"{'+' * (change.value > 0)}{change.rounded()}"


def listed(texts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
