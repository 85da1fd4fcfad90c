"""What the lines of the other tables are: repeats of a statement's line, parts of one, or new."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.metric import MetricScope
from tieout.ingest.enrich.metrics.ledger import Key, Ledger, Reading
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.parts import Parts, without_total
from tieout.ingest.enrich.metrics.repeats import Repeats
from tieout.ingest.enrich.metrics.wording import PARENT_ONLY, Terms, all_words, basis_of, core
from tieout.text.labels import subject_of
from tieout.text.line_labels import shown
from tieout.text.periods import read_parts
from tieout.text.terms import terms
from tieout.text.units import is_currency

_OF_PARTS = re.compile(r"\bsegment|geograph|\bregions?\b|divisions?\b|unternehmensbereich", re.I)
_WHOLE = re.compile(r"\b(?:total|consolidated|group|konzern)\b", re.I)
_PER_UNIT = re.compile(r"\b(?:per|eps|price|value|rate|je|pro)\b|dividend", re.I)
_FALLS_DUE = re.compile(r"\b(?:due|maturing|expiring|fällig)\b", re.I)
_INTRODUCING = terms(
    "following follows table tables below present presents show shows summarize summarizes "
    "summary provide provides set sets forth was were is are our we company information each "
    "three six nine months consisted consist comprised"
)


def enter_notes(ledger: Ledger, tables: Sequence[list[Line]], company: str | None) -> None:
    repeats = Repeats(ledger, company)
    ledger.enter(repeats.proposals(tables))
    parts = Parts(ledger, repeats, company)
    parts.enter(tables)
    others = (line for table in tables for line in table if not ledger.entry_of(line))
    ledger.enter([(line, list(_readings(line, parts, company))) for line in others])


def _readings(line: Line, parts: Parts, company: str | None) -> Iterator[Reading]:
    """Known by its labels and what it adds up to, else its title, else all that is said of it."""
    table, title = line.table, _title(line.table.title, company)
    labels = list(dict.fromkeys(map(shown, (*line.labels, *line.heads))))
    own = frozenset().union(*(_wording(label, line, company) for label in labels))
    topic = core(title, company)
    if not own and not topic:
        return
    scope = _scope(line, parts, company)
    named = [name for name in parts.named_in(table.caption) if not name <= own | topic]
    traits = [f"of {term}" for name in named for term in name]
    traits += ["+parent"] * (scope == "parent") + ["+per share"] * _is_per_share(line)
    basis = "guidance" if line.is_guidance else basis_of(labels)
    key = Key(" ".join(["note", *sorted(topic)]), own.union(traits), line.unit, basis)
    name = ": ".join(map(_undated, labels)) or title
    is_unsaid = _is_per_share(line) and not _PER_UNIT.search(f"{name} {title}")
    context = ", ".join(
        filter(
            None, [title or shown(table.section), *sorted(parts.segments[name] for name in named)]
        )
    )
    reading = Reading(key, name + ", per share" * is_unsaid, context, scope=scope)
    if (whole := parts.wholes.get(line)) and own - terms("other"):
        place = " ".join(["towards", *whole.reading.key.parts()])
        context = f"adds up to {without_total(whole.reading.name)}"
        yield replace(reading, key=key._replace(place=place), context=context)
    yield reading
    yield replace(reading, key=(key := key.plus(f"+{word}" for word in all_words(labels))))
    # A table of one period has a caption about that period's events, and not about its subject.
    is_dated = any(read_parts(cell.column_label).years for cell in line.figures.values())
    if is_dated and (caption := terms(subject_of(table.caption)) - _INTRODUCING):
        context = f"{title}: {shown(table.caption)}"
        yield replace(reading, key=key.plus(f"in {term}" for term in caption), context=context)


@lru_cache(maxsize=1024)
def _title(title: str, company: str | None) -> str:
    """The last of its lines that says something, less any figures in brackets."""
    parts = (re.sub(r"\([^()]*\d[^()]*\)", "", shown(part)) for part in title.split(PATH_SEPARATOR))
    said = [part for part in parts if core(part, company) - terms(company or "")]
    return said[-1].strip(" :") if said else ""


def _is_per_share(line: Line) -> bool:
    """A reconciliation has the same labels for amounts, and for those amounts a share."""
    cells = line.figures.values()
    return is_currency(line.unit) and all(c.scale == 1 and "." in str(c.value) for c in cells)


def _wording(label: str, line: Line, company: str | None) -> Terms:
    """A year that is not the figure's own is a name: "2028 Notes"."""
    dates = any(cell.period and cell.period.label in label for cell in line.figures.values())
    is_as_of = read_parts(label).day and not _FALLS_DUE.search(label)
    years = () if dates or is_as_of else read_parts(label).years
    return core(label, company).union(map(str, years))


def _undated(label: str) -> str:
    if not read_parts(label).end or _FALLS_DUE.search(label):
        return label
    return re.sub(r"\s+(?=,)|[ ,]+$", "", " ".join(subject_of(label).split()))


def _scope(line: Line, parts: Parts, company: str | None) -> MetricScope:
    table = line.table
    if any(map(PARENT_ONLY.search, (*table.title.split(PATH_SEPARATOR), *line.heads))):
        return "parent"
    texts = (*line.labels, *line.heads, _title(table.title, company))
    if any(parts.name(text) in parts.segments for text in texts):
        return "segment"
    is_whole = _WHOLE.search(" ".join((line.label, *line.heads)))
    is_of_parts = _OF_PARTS.search(f"{table.title} {table.caption}")
    return "segment" if is_of_parts and not is_whole else "group"
