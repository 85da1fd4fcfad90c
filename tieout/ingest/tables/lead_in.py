"""What the text above a table says about it: its title, its caption and its units."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tieout.domain.document import PATH_SEPARATOR, Heading, Paragraph
from tieout.ingest.tables.label_units import is_garbled
from tieout.text.numbers import FOOTNOTE_MARK
from tieout.text.periods import is_period
from tieout.text.sentences import sentences
from tieout.text.unit_rules import general_rule
from tieout.text.units import (
    CURRENCY_NAME,
    Units,
    currency_named,
    is_in_whole_units,
    is_unit_note,
    read_units,
    without_units,
)

_TITLE_LINES = 4
_LONG_WORD = re.compile(r"[^\W\d]{4,}")
_MOST_NOTE_WORDS = 14
_OF_A_SENTENCE = re.compile(
    r"^[•·]|\d ?%|\b(?:[Ww]e|[Oo]ur|was|were|has|have|with|will|by|filed)\b"
)
_INTRODUCES = re.compile(r"\b(?:table|follow|below|folgende|folgt|nachstehend)|:$", re.I)
_CURRENCY_NOTE = re.compile(
    r"\(?(?:(?:reporting )?currency:|währung:|(?:all )?(?:amounts |figures |angaben )?"
    rf"(?:expressed |stated )?in) (?:\S{{1,7}}|{CURRENCY_NAME}(?: sterling)?)\)?",
    re.I,
)
_ASIDE = re.compile(r"\((?:\S+ ){0,2}in (?:thousand|million|billion)s\b[^()]*\)", re.I)
_MARKED = re.compile(rf"(?:{FOOTNOTE_MARK}|\d\))\s?\S")
_CONTINUED = re.compile(r"^.{0,100}\bcontinued\)?$|^table of contents$", re.I)
# A note of units under such a heading is meant for the whole part of the report.
_PART = re.compile(r"\bnotes to\b|discussion and analysis|\banhang\b", re.I)
_FOOTNOTE = re.compile(rf"(?:{FOOTNOTE_MARK}|\d\)).*\.")
_SERIES = re.compile(r"\btables\b", re.I)
_SEGMENTS = re.compile(r"\b(?:segments|divisions|segment (?:results|information|review))\b", re.I)


class LeadIn:
    """Takes each heading and paragraph in turn. `standing_units` hold until others are stated."""

    def __init__(self) -> None:
        self._standing_units = Units()
        self._passing_units = Units()
        self._has_passed_table = False
        self._series_units = Units()
        self._section_title: list[str] = []
        self._segments: Heading | None = None
        self._last_title: list[str] = []
        self._since_table: list[Heading | Paragraph] = []

    def add(self, block: Heading | Paragraph) -> None:
        if self._since_table and _is_broken_off(self._since_table[-1], block):
            start = self._since_table.pop()
            block = Paragraph(block.page, f"{start.text} {block.text}")
        if isinstance(block, Heading):
            if self._segments and block.level <= self._segments.level:
                self._segments = None
            self._segments = block if _SEGMENTS.search(block.text) else self._segments
        if _is_prose(block):
            self._note_headings()
            # "The following tables show ... (in millions):" holds until the prose resumes.
            last = sentences(block.text)[-1] if _SERIES.search(block.text) else ""
            self._series_units = read_units(last) if _SERIES.search(last) else Units()
            self._note_units()
        if (rule := general_rule(block.text)) != Units():
            self._standing_units = rule.found_in("document").or_else(self._standing_units)
            self._passing_units = Units() if rule.scale else self._passing_units
        self._since_table.append(block)

    @property
    def standing_units(self) -> Units:
        return self._passing_units.or_else(self._standing_units)

    def pass_table(self, units: Units) -> None:
        """`units` are the table's. Another scale shows that a loose note was only a chart's."""
        if units.scale != self._passing_units.scale:
            self._passing_units = Units()
        self._has_passed_table = True
        self._last_title = self._title_lines()
        self._note_headings()
        self._since_table = []

    @property
    def has_prose(self) -> bool:
        return any(map(_is_prose, self._since_table))

    @property
    def is_bare(self) -> bool:
        """Whether a table here is stacked under the last one, and so shares its units."""
        return not self.has_prose and not any(isinstance(b, Heading) for b in self._since_table)

    @property
    def is_sequel(self) -> bool:
        """Whether only footnotes, dates and running heads part a table here from the last one."""
        footnote = ""
        for block in self._since_table:
            if _is_note(block.text) or _CONTINUED.search(block.text):
                continue
            is_broken_off = footnote and not footnote.endswith(".") and _is_prose(block)
            if isinstance(block, Paragraph) and (_MARKED.match(block.text) or is_broken_off):
                footnote = block.text
            elif footnote or isinstance(block, Heading) or _is_prose(block):
                return False
        return not footnote.endswith(":")

    @property
    def title(self) -> str:
        """Under a heading such as "Segments" that heading leads, since "Road" alone says little."""
        outer = [self._segments.text] if self._segments else []
        return PATH_SEPARATOR.join(dict.fromkeys([*outer, *self._title_lines()]))

    @property
    def caption(self) -> str:
        """The notes right above the table, after the sentence that introduces it."""
        run = self._short_run()
        notes = [block.text for block in run if _is_note(block.text)]
        before = self._since_table[: len(self._since_table) - len(run)][-1:]
        said = sentences(before[0].text) if before and _is_prose(before[0]) else []
        introduction = [sentence for sentence in said if _INTRODUCES.search(sentence)][-1:]
        has_own_heading = any(isinstance(block, Heading) for block in run)
        return " ".join(notes if has_own_heading else introduction + notes)

    @property
    def units(self) -> Units:
        texts = [*(block.text for block in reversed(self._short_run())), self.caption]
        texts += self._further_up()
        stated = (*(read_units(text) for text in texts if not is_garbled(text)), self._series_units)
        scaled = next((units for units in stated if units.scale), Units()).found_in("caption")
        plain = next((units for units in map(_in_currency, texts) if units.currency), Units())
        return scaled.or_else(plain.found_in("caption"))

    def _further_up(self) -> Iterator[str]:
        """The notes and the introduction that a page break or a heading parts from the table."""
        is_headed = False
        for block in reversed(self._since_table[-3 * _TITLE_LINES :]):
            if _is_prose(block):
                last = sentences(block.text)[-1]
                if last.endswith(":"):
                    yield last
                elif not (is_headed and last.endswith(".")):
                    # Heads that were not found as such run together, with their note among them.
                    yield from _ASIDE.findall(last)
                if last.endswith("."):
                    return
            elif _is_note(block.text) and not is_headed:
                yield block.text
            is_headed |= isinstance(block, Heading) and not _CONTINUED.search(block.text)

    @property
    def is_within_table(self) -> bool:
        """Whether the lines since the last table have no sentence: they may be its own labels."""
        return not any(_is_prose(b) and b.text.endswith(".") for b in self._since_table)

    def _note_units(self) -> None:
        """A scale that stands above prose, and not above a table, is meant for what follows."""
        run = self._short_run()
        heads_part = any(_PART.search(line.text) for line in run)
        for text in (line.text for line in run):
            units = (read_units(text) if read_units(text).scale else _in_currency(text)).found_in(
                "document"
            )
            if not units.scale or not _is_note(text) or is_garbled(text):
                continue
            if units.scale > 1 and (heads_part or not self._has_passed_table):
                self._standing_units = units.or_else(self._standing_units)
                self._passing_units = Units()
            else:
                self._passing_units = units

    def _short_run(self) -> list[Heading | Paragraph]:
        """The lines since the last prose or table, on the last page that has any."""
        run: list[Heading | Paragraph] = []
        for block in reversed(self._since_table[-2 * _TITLE_LINES :]):
            if _is_prose(block) or (run and block.page != run[0].page):
                break
            run.insert(0, block)
        return run

    def _title_lines(self) -> list[str]:
        texts = (block.text for block in self._short_run())
        lines = [text for text in texts if not _is_note(text) and not _FOOTNOTE.fullmatch(text)]
        return lines[-_TITLE_LINES:] or (
            self._section_title if self.has_prose else self._last_title
        )

    def _note_headings(self) -> None:
        headings = [block.text for block in self._short_run() if isinstance(block, Heading)]
        self._section_title = headings[-_TITLE_LINES:] or self._section_title


def _is_broken_off(block: Heading | Paragraph, following: Heading | Paragraph) -> bool:
    """Whether a sentence's last line, such as "shares in thousands):", was taken for a note."""
    if isinstance(block, Heading) or block.text.endswith((".", ":")) or not _is_prose(block):
        return False
    return following.text.endswith("):") and len(following.text) < 120


@lru_cache(maxsize=1024)
def _is_note(text: str) -> bool:
    """A line of units or dates: "(In millions)", "Years ended December 31, 2023 and 2022"."""
    if _is_currency_note(text):
        return True
    words = _LONG_WORD.findall(text.partition("(")[0]) if len(text) <= 200 else None
    if words is None or len(words) > _MOST_NOTE_WORDS:
        return False
    # A rate, or a word that no note has, shows a sentence at a fraction of the cost.
    if _OF_A_SENTENCE.search(re.split(r"\(|except|unless", text)[0]):
        return False
    dates = without_units(re.sub(r"\band\b|\([^()]*\)", " ", text))
    is_aside = text.startswith("(") and bool(read_units(text).scale)
    return is_aside or is_unit_note(text) or is_period(dates)


def _is_currency_note(text: str) -> bool:
    return bool(_CURRENCY_NOTE.fullmatch(text) and currency_named(text))


def _in_currency(text: str) -> Units:
    """The units of a line such as "Amounts in euros", or those words after a statement's date."""
    start = re.search(r"(?<=\d )(?=(?:Figures|Amounts) in|\((?:in|expressed) )", text, re.I)
    note = text[start.start() :] if start else text
    if not _is_currency_note(note):
        return Units()
    is_whole = is_in_whole_units(re.sub(r"(?<!in) sterling", "", note, flags=re.I))
    return Units(currency_named(note), 1 if is_whole else None)


def _is_prose(block: Heading | Paragraph) -> bool:
    if isinstance(block, Heading) or _is_note(block.text):
        return False
    ends_sentence = block.text[-1] in ".:;" and block.text.count(" ") >= 5
    return len(block.text) > 120 or (ends_sentence and not block.text.isupper())
