"""A pack's figures, from cells and from prose alike, each with the words that say what it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tieout.answer.learned.tokens import Tokens, tokens
from tieout.answer.program import is_a_dash
from tieout.answer.spans import Sentence, cite, sentences_of
from tieout.domain.answer import Citation, Source
from tieout.domain.evidence import Pack, Prose
from tieout.text.dating import located_periods

_TOTAL = re.compile(r"\b(?:sub-?)?totals?\b|^\W*$|^(?:group|consolidated)$", re.I)
_LISTED = re.compile(r"[\s,()]*(?:and|or)?\s*(?:\d{4}: )?")
_WORDS_BEFORE, _WORDS_AFTER = 14, 8


@dataclass(frozen=True, slots=True)
class Entry:
    """In prose, `own` is the words before a figure, `beside` those after, `around` the sentence.

    In a table they are the row's label, the column's, and the groups above the row. `line` tells
    rows and sentences apart, and `column` is 0 in prose.
    """

    source: Source
    own: str
    beside: str
    around: str
    line: int
    column: int
    years: tuple[int, ...]
    quarter: int | None = None
    day: tuple[int, int] | None = None
    is_total: bool = False

    @property
    def year(self) -> int | None:
        return self.years[0] if self.years else None

    @property
    def number(self) -> float | None:
        if self.source.value is None:
            return 0.0 if is_a_dash(self.source) else None
        return float(self.source.value) * self.source.scale

    @property
    def is_rate(self) -> bool:
        return self.source.unit in ("%", "ppt")

    @property
    def tokens(self) -> frozenset[str]:
        return _all_tokens(self.own, self.beside, self.around)


class Sheet:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.entries = list(_cells(pack))
        self.cell_count = len(self.entries)
        sentences = ((p, s) for p in pack.paragraphs for s in sentences_of(p) if s.figures)
        for line, (prose, sentence) in enumerate(sentences, start=1):
            self.entries += _stated(prose, sentence, -line)
        self.rows: dict[int, list[int]] = defaultdict(list)
        self.columns: dict[int, list[int]] = defaultdict(list)
        for index, entry in enumerate(self.entries):
            if entry.number is not None:
                self.rows[entry.line].append(index)
                if entry.column:
                    self.columns[entry.column].append(index)

    @cached_property
    def heading(self) -> str:
        table = self.pack.table
        return f"{table.title} {table.caption}" if table else ""

    @cached_property
    def weights(self) -> dict[str, float]:
        """A word that few of the labels have tells more."""
        cells = self.entries[: self.cell_count]
        labels = {text for entry in cells for text in (entry.own, entry.beside, entry.around)}
        counts = Counter(token for label in labels for token in set(tokens(label)))
        return {token: count**-0.5 for token, count in counts.items()}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        texts = [self.heading, *(t for p in self.pack.paragraphs for t in (p.text, p.section))]
        return frozenset(self.weights).union(*map(tokens, texts))

    @cached_property
    def table_years(self) -> list[int]:
        return sorted({year for e in self.entries[: self.cell_count] for year in e.years})

    @cached_property
    def years(self) -> frozenset[int]:
        """All that the pack speaks of."""
        own = self.pack.document.profile.period
        texts = [self.heading, *(paragraph.text for paragraph in self.pack.paragraphs)]
        found = (year for text in texts for year in _years(text))
        return frozenset([*self.table_years, *found, *([own.fiscal_year] if own else [])])

    @cached_property
    def labels(self) -> list[Tokens]:
        cells = self.entries[: self.cell_count]
        texts = dict.fromkeys(text for e in cells for text in (e.own, e.beside, e.around))
        return list(filter(None, map(tokens, texts)))


def _cells(pack: Pack) -> Iterator[Entry]:
    for cell in pack.table.cells if pack.table else ():
        own, around = "".join(cell.row_path[-1:]), " ".join(cell.row_path[:-1])
        beside = " ".join(cell.column_path)
        period = cell.period
        dated = [d.parts for text in (beside, own, around) for d in located_periods(text)]
        quarter = next((p.quarter for p in dated if p.quarter), period.quarter if period else None)
        day = next((p.day for p in dated if p.day), None)
        place = cell.row, cell.column
        is_total = bool(_TOTAL.search(own))
        yield Entry(cell, own, beside, around, *place, _years_of(cell), quarter, day, is_total)


def _years_of(cell: Citation) -> tuple[int, ...]:
    """As printed first: people ask for the 2019 of a header, whatever the fiscal year."""
    printed = (_years(text) for text in (cell.column_label, *reversed(cell.row_path)))
    years = next(filter(None, printed), ())
    if cell.period and (labelled := _years(cell.period.label)):
        years = years if set(labelled) & set(years) else labelled
    return years or ((cell.period.fiscal_year,) if cell.period else ())


def _years(text: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(dated.parts.years[0] for dated in located_periods(text)))


def _stated(prose: Prose, sentence: Sentence, line: int) -> Iterator[Entry]:
    """The figures of a list share the words before its first and after its last."""
    text, figures = sentence.text, sentence.figures
    starts, ends = [*(f.start for f in figures), len(text)], [0, *(f.end for f in figures)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    for index, (figure, when) in enumerate(zip(figures, sentence.periods, strict=True)):
        before = next((g for g in gaps[index::-1] if len(tokens(g)) > 1), gaps[0])
        after = next((g for g in gaps[index + 1 :] if not _LISTED.fullmatch(g)), "")
        own = " ".join(before.split()[-_WORDS_BEFORE:])
        beside = " ".join(after.split()[:_WORDS_AFTER])
        span = cite(prose, sentence.start + figure.start, sentence.start + figure.end)
        parts = when.parts
        dated = (parts.years, parts.quarter, parts.day) if parts else ((), None, None)
        yield Entry(span, own, beside, text, line, 0, *dated)


@lru_cache(maxsize=1 << 14)
def _all_tokens(*texts: str) -> frozenset[str]:
    return frozenset().union(*map(tokens, texts))
