"""A memo's text, and the assertions of its paragraphs and tables with their places in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from tieout.answer.memo.assertion import Assertion, Movement
from tieout.answer.memo.phrases import core
from tieout.answer.memo.sentence import Setting, assertions_in
from tieout.domain.document import Block, Cell, Document, Heading, Paragraph, Table
from tieout.text.dating import current_period
from tieout.text.figures import figures_in
from tieout.text.names import companies_named, legal_names
from tieout.text.numbers import Figure
from tieout.text.periods import PeriodParts, is_period, read_parts, without_periods
from tieout.text.sentences import sentence_spans
from tieout.text.units import without_units

_DIGITS = re.compile(r"\d+")
_OWNER = re.compile(r"(?<![\w-])((?:[A-Z][\w&.-]* )*[A-Z][\w&.-]*)['’]s?(?!\w)")
_OF_A_CHANGE = re.compile(r"\b(?:change|growth|increase|decrease|var(?:iance)?|yoy|y/y)\b|Δ", re.I)
_PRONOUN = re.compile(r"^(?:This|That|These)\b|\b(?:[Ii]t|[Tt]hey)\b")
_BEFORE_A_MENTION = re.compile(
    r"(?<!^Turning )(?<!^Moving )\b(?:by|from|to|with|than|(?:un)?like|against|versus|such as"
    r"|including|supplier|customer|rival|competitor|partner|acquired|bought|sold|hired)\W+$",
    re.I,
)
_MARKUP = r"[\s*_`\\]*"
_LONGEST_TOPIC = 4


@dataclass(frozen=True)
class Memo:
    """`verbatim` is a text file's own text, so that offsets count in what its author sees."""

    document: Document
    sha256: str
    verbatim: str | None = None

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """What its reader sees."""
        shown = (block for block in self.document.blocks if not _is_hidden(block))
        return tuple(block.shown if isinstance(block, Table) else block for block in shown)

    @property
    def text(self) -> str:
        return self.as_read if self.verbatim is None else self.verbatim

    @property
    def as_read(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)

    def assertions(self, setting: Setting) -> list[Assertion]:
        reader = _Reader(replace(setting, mark=self.document.decimal_mark or "."))
        found, offset = [], 0
        for block in self.blocks:
            found += [_moved(assertion, offset) for assertion in reader.read(block)]
            offset += len(block.text) + 2
        return found if self.verbatim is None else _relocated(found, self.as_read, self.verbatim)


class _Reader:
    """Carries the company, the period and the topic from each sentence to the next."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._headed: PeriodParts | None = None
        self._topic = ""
        self._last_items: tuple[str, ...] = ()

    def read(self, block: Block) -> Iterator[Assertion]:
        if isinstance(block, Table):
            yield from self._table(block)
            return
        if isinstance(block, Heading):
            self._headed = current_period(block.text) or self._headed
            topic = core(without_periods(companies_named(block.text, self._setting.known)[1]))
            self._topic = topic if len(topic.split()) <= _LONGEST_TOPIC else ""
        self._setting = replace(self._setting, period=self._headed or self._setting.period)
        owner = ""
        for start, end in sentence_spans(block.text):
            sentence = block.text[start:end]
            subject = self._setting.company
            owner = self._note_the_company(sentence, owner)
            found = assertions_in(sentence, self._setting)
            if subject and isinstance(block, Paragraph) and self._only_mentions(sentence):
                self._setting = replace(self._setting, company=subject)
            yield from (_moved(self._in_context(a, owner), start) for a in found)
            if found or self._setting.period is None:
                period = current_period(sentence) or self._setting.period
                self._setting = replace(self._setting, period=period)

    def _note_the_company(self, sentence: str, owner: str) -> str:
        """Returns an owner that is no known company, such as a segment or a stranger."""
        named, rest = companies_named(sentence, self._setting.known)
        if company := next(iter(named or legal_names(rest)), None):
            self._setting = replace(self._setting, company=company)
            return ""
        return next(filter(None, map(core, _OWNER.findall(rest))), owner)

    def _only_mentions(self, sentence: str) -> bool:
        """Whether its first company stands where a supplier or a rival would, and not a subject."""
        before, named, _ = companies_named(sentence, self._setting.known, "\0")[1].partition("\0")
        return bool(named and _BEFORE_A_MENTION.search(before))

    def _in_context(self, assertion: Assertion, owner: str) -> Assertion:
        items = assertion.items
        if not items and _PRONOUN.search(assertion.sentence):
            items = self._last_items
        self._last_items = items
        if owner:
            items = tuple(item if owner in item else f"{owner} {item}" for item in items)
        elif self._topic:
            items = (*(f"{self._topic} {item}".strip() for item in items[-1:] or [""]), *items)
        return replace(assertion, items=items)

    def _table(self, table: Table) -> Iterator[Assertion]:
        text, cursor = table.text, len(table.render_header(table.columns))
        for row in table.rows:
            line = row.render(table.columns)
            cursor = text.index(line, cursor) + len(row.label)
            for cell in row.cells:
                cursor = text.index(cell.text, cursor)
                for assertion in self._cell(cell, row.cells):
                    yield replace(_moved(assertion, cursor), sentence=line)
                cursor += len(cell.text)

    def _cell(self, cell: Cell, row: Sequence[Cell]) -> list[Assertion]:
        if is_period(cell.text):
            return []
        headers = [h for h in map(without_periods, cell.column_path) if not _OF_A_CHANGE.search(h)]
        named, labels = companies_named(" ".join([*cell.row_path, *headers]), self._setting.known)
        setting = replace(self._setting, company=next(iter(named), self._setting.company))
        ways = (without_units(labels), without_units(" ".join([*cell.row_path[-1:], *headers])))
        items = tuple(dict.fromkeys(filter(None, (core(i) or i.strip() for i in ways))))
        if cell.value is None:
            found = assertions_in(cell.text, setting) if figures_in(cell.text) else []
            return [replace(a, items=a.items or items) for a in found]
        period = _period_of(cell) or setting.period
        figure = Figure(cell.value, cell.unit, cell.scale if cell.scale > 1 else None)
        level = Assertion(0, len(cell.text), "", figure, items, setting.company, period)
        if not _OF_A_CHANGE.search(cell.column_label):
            return [level]
        dated = sorted(filter(None, map(_period_of, row)), key=lambda p: (p.years, p.quarter or 5))
        later = dated[-1] if dated else period
        earlier = dated[-2] if len(dated) > 1 else later and later.year_before()
        # Beside costs in brackets, a bracket may mean a fall, or a change for the worse.
        is_unclear = all((other.value or 0) < 0 for other in row if _period_of(other))
        movement = Movement(
            0 if is_unclear and dated else -1 if cell.value < 0 else 1, earlier, later
        )
        return [replace(level, role="change", movement=movement)]


def _is_hidden(block: Block) -> bool:
    if isinstance(block, Table):
        return block.is_hidden
    return isinstance(block, Paragraph) and "hidden" in block.marks


def _period_of(cell: Cell) -> PeriodParts | None:
    found = (read_parts(text) for text in (cell.column_label, cell.row_label))
    return next((parts for parts in found if len(parts.years) == 1), None)


def _moved(assertion: Assertion, offset: int) -> Assertion:
    return replace(assertion, start=assertion.start + offset, end=assertion.end + offset)


def _relocated(found: Sequence[Assertion], read: str, verbatim: str) -> list[Assertion]:
    """Reading drops markup and joins lines, but it keeps the digits and their order."""
    ours, theirs = list(_DIGITS.finditer(read)), list(_DIGITS.finditer(verbatim))
    matcher = SequenceMatcher(None, [m[0] for m in ours], [m[0] for m in theirs], autojunk=False)
    places = {
        ours[a + step].start(): theirs[b + step].span()
        for a, b, size in matcher.get_matching_blocks()
        for step in range(size)
    }
    moved, last = [], (0, 0)
    for assertion in found:
        digits = _DIGITS.search(read, assertion.start, assertion.end)
        first, end = places.get(digits.start() if digits else -1, (last[1], len(verbatim)))
        letters = "".join(read[assertion.start : assertion.end].split())
        written = re.compile(_MARKUP.join(map(re.escape, letters)))
        around = written.finditer(verbatim, max(last[1], first - 2 * len(letters)))
        place = next((m.span() for m in around if m.end() > first), None)
        last = place if place and place[0] < end else (first, min(end, first + len(letters)))
        moved.append(replace(assertion, start=last[0], end=last[1]))
    return moved
