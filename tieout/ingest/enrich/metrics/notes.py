"""What the lines of the other tables are: repeats of a statement's line, parts of one, or new."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.metric import MetricScope
from tieout.ingest.enrich.metrics.ledger import Key, Ledger, Reading
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.parts import SEGMENT_WORDS, Parts
from tieout.ingest.enrich.metrics.repeats import Repeats
from tieout.ingest.enrich.metrics.wording import (
    PARENT_ONLY,
    Terms,
    all_words,
    basis_of,
    core,
    is_only_period,
    shown,
)
from tieout.text.labels import subject_of
from tieout.text.periods import read_parts
from tieout.text.terms import terms

_OF_PARTS = re.compile(r"\bsegment|geograph|\bregions?\b|divisions?\b|unternehmensbereich", re.I)
_INTRODUCING = terms(
    "following follows table tables below present presents show shows summarize summarizes "
    "summary provide provides set sets forth was were is are our we company information each "
    "three six nine months consisted consist comprised"
)


def enter_notes(ledger: Ledger, tables: Sequence[list[Line]], company: str | None) -> None:
    lines = [line for table in tables for line in table]
    repeats = Repeats(ledger, company)
    ledger.enter(repeats.proposals(tables))
    parts = Parts(ledger, repeats, company)
    # One table at a time, so that of two that disagree the first keeps the plain name.
    for table in tables:
        ledger.enter(parts.breakdowns(table))
    for table in tables:
        ledger.enter(parts.of_segments(table))
    by_topic: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if not ledger.entry_of(line):
            by_topic[_topic(line, company)].append(line)
    for topic, alike in by_topic.items():
        ledger.enter((line, list(_own(line, topic, parts.segments, company))) for line in alike)


def _topic(line: Line, company: str | None) -> str:
    return " ".join(sorted(core(_title(line.table.title, company), company)))


@lru_cache(maxsize=1024)
def _title(title: str, company: str | None) -> str:
    """The last of its lines that says something, less any figures in brackets."""
    parts = (re.sub(r"\([^()]*\d[^()]*\)", "", shown(part)) for part in title.split(PATH_SEPARATOR))
    said = [part for part in parts if core(part, company) - terms(company or "")]
    return said[-1].strip(" :") if said else ""


def _own(line: Line, topic: str, segments: set[Terms], company: str | None) -> Iterator[Reading]:
    """Known by its labels and its table's title; failing that, by all that is said around it."""
    table, title = line.table, _title(line.table.title, company)
    labels = list(dict.fromkeys(map(shown, (*line.labels, *line.heads))))
    own = frozenset().union(*(_wording(label, line, company) for label in labels))
    if not own and not topic:
        return
    key = Key(f"note {topic}", own, line.unit, basis_of(labels))
    key = key._replace(basis="guidance") if line.is_guidance else key
    name = ": ".join(_undated(label) for label in labels) or title
    reading = Reading(key, name, title, scope=_scope(line, segments, company))
    if reading.scope == "parent":
        key = key.plus(["+parent"])
    named = [segment for segment in segments if segment <= terms(table.caption) - own]
    yield replace(reading, key=(key := key.plus(f"of {term}" for s in named for term in s)))
    yield replace(reading, key=(key := key.plus(f"+{word}" for word in all_words(labels))))
    if caption := terms(subject_of(table.caption)) - _INTRODUCING:
        context = f"{title}: {shown(table.caption)}"
        yield replace(reading, key=key.plus(f"in {term}" for term in caption), context=context)


def _wording(label: str, line: Line, company: str | None) -> Terms:
    """A year that is not the figure's own is a name: "2028 Notes"."""
    dates = any(cell.period and cell.period.label in label for cell in line.figures.values())
    years = () if dates or read_parts(label).day else read_parts(label).years
    return core(label, company).union(map(str, years))


def _undated(label: str) -> str:
    if is_only_period(label) or not read_parts(label).end:
        return label
    return " ".join(subject_of(label).split()).strip(" ,")


def _scope(line: Line, segments: set[Terms], company: str | None) -> MetricScope:
    titles = line.table.title.split(PATH_SEPARATOR)
    if any(map(PARENT_ONLY.search, (*titles, line.table.section, *line.heads))):
        return "parent"
    texts = (*line.labels, *line.heads, _title(line.table.title, company))
    if any(core(text, company) - SEGMENT_WORDS in segments for text in texts):
        return "segment"
    is_whole = re.search(r"\b(?:total|consolidated)\b", " ".join((line.label, *line.heads)), re.I)
    is_of_parts = _OF_PARTS.search(f"{line.table.title} {line.table.caption}")
    return "segment" if is_of_parts and not is_whole else "group"
