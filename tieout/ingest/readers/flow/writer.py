"""A passage from runs of styled text, with each fact's offsets exact after spaces collapse."""

import unicodedata
from dataclasses import replace

from tieout.domain.tag import Tag, TaggedSpan
from tieout.ingest.readers.flow.formulas import is_mixed_number, with_caret
from tieout.ingest.readers.flow.items import Look, Passage, shared_look
from tieout.ingest.readers.flow.runs import (
    Run,
    Tone,
    end_of,
    lost_runs,
    strip_end,
    with_fractions,
    with_marks,
    without_omissions,
)
from tieout.text.clean import tidy
from tieout.text.numbers import looks_like_figure

_LEADING_BLANKS = {"\xa0": 3.0, "\u2002": 6.0, "\u2003": 12.0, "\u3000": 12.0}
_PLAIN = Look()
TAB_WIDTH = 18.0


class PassageWriter:
    """Takes runs until `finish`. A "\\t" in a run is a tab; other white space collapses."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._looks: list[Look] = []
        self._hidden: PassageWriter | None = None
        self._hidden_until = 0
        self._has_omissions = self._has_raised = self._has_formula = False

    @property
    def is_blank(self) -> bool:
        return not self._looks

    @property
    def stands_alone(self) -> bool:
        """Whether a line break here ends the passage: after a title or a line of a table."""
        is_bold = all(look.is_bold for look in self._looks[-20:])
        return is_bold or any("\t" in run.text for run in self._runs[-20:])

    def write(self, text: str, look: Look, facts: tuple[Tag, ...] = (), tone: Tone = "") -> None:
        self._runs.append(Run(unicodedata.normalize("NFC", text), look, facts, tone=tone))
        if not text.isspace() and tidy(text):
            self._looks.append(look)
            self._has_raised |= look.is_raised

    def write_formula(self, text: str, look: Look) -> None:
        """It is kept apart from the words and digits beside it, unless it ends a mixed number."""
        if is_mixed_number(end_of(self._runs), text):
            strip_end(self._runs)
        elif text[:1].isalpha() or text[:1].isdecimal():
            self.omit(" ")
        self.write(text, look)
        self.omit(" ")
        self._has_formula = True

    def omit(self, text: str) -> None:
        """Takes text that is struck out or deleted, for the sake of its spaces."""
        self._runs.append(Run(text, _PLAIN, is_omitted=True))
        self._has_omissions = True

    def hide(self, text: str, look: Look, *, takes_room: bool) -> None:
        """Takes text that is not seen. It becomes a passage of its own."""
        self._hidden = self._hidden or PassageWriter()
        if len(self._looks) > self._hidden_until:
            self._hidden.omit(" ")
        self._hidden.write(text, look)
        self._hidden_until = len(self._looks)
        if takes_room and text.isspace():
            self.write(text, look)
        elif takes_room:
            self.omit("\t" if "\t" in text else " ")

    def finish(self, page: int) -> list[Passage]:
        """The passage that is shown and then the hidden one, as far as there are any."""
        if not self._runs and not self._hidden:
            return []
        for at in sorted(lost_runs(self._runs)):
            run, self._runs[at] = self._runs[at], Run(" ", _PLAIN, is_omitted=True)
            self._hidden, self._has_omissions = self._hidden or PassageWriter(), True
            if not self._runs[at - 1].is_omitted:
                self._hidden.omit(" ")
            self._hidden.write(run.text, run.look)
        passages = [self._passage(page)] if self._looks else []
        if self._hidden:
            passages += (replace(p, is_hidden=True) for p in self._hidden.finish(page))
        self._runs, self._looks, self._hidden, self._hidden_until = [], [], None, 0
        self._has_omissions = self._has_raised = self._has_formula = False
        return passages

    def _passage(self, page: int) -> Passage:
        runs = without_omissions(self._runs) if self._has_omissions else self._runs
        if self._has_raised:
            runs = with_marks(with_fractions(runs))
        words: list[str] = []
        tabs: list[int] = []
        spans: dict[int, TaggedSpan] = {}
        length, indent, has_gap = 0, 0.0, False
        for run in runs:
            for at, source in enumerate(run.text.split("\t")):
                if at and length:
                    tabs.append(length)
                elif not length:
                    blanks = source[: len(source) - len(source.lstrip())]
                    indent += TAB_WIDTH * bool(at) + sum(_LEADING_BLANKS.get(c, 0) for c in blanks)
                has_gap = has_gap or bool(at) or source[:1].isspace()
                if not (text := tidy(source)):
                    continue
                words.append(f" {text}" if has_gap and length else text)
                length += len(words[-1])
                has_gap = source[-1].isspace()
                for xbrl in run.facts:
                    start = spans[id(xbrl)].start if id(xbrl) in spans else length - len(text)
                    spans[id(xbrl)] = TaggedSpan(start, length, xbrl)
        inner_tabs = tuple(tab for tab in tabs if tab < length)
        tagged, whole = tuple(spans.values()), "".join(words)
        if self._has_formula and looks_like_figure(whole):
            whole = with_caret(whole)
        return Passage(page, whole, shared_look(self._looks), tagged, inner_tabs, indent)
