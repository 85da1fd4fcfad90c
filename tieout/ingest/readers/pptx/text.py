"""The paragraphs of a shape or a table's cell, set as their placeholders and master say."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.ingest.readers.flow.colours import WHITE, Colour, blends, stands_out
from tieout.ingest.readers.flow.drawingml import fill_of, is_clear
from tieout.ingest.readers.flow.items import Look, Passage
from tieout.ingest.readers.flow.omml import linear_form
from tieout.ingest.readers.flow.unseen import SMALLEST_TYPE, Losses, Sight
from tieout.ingest.readers.flow.writer import TAB_WIDTH, PassageWriter
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.backdrop import Backdrop
from tieout.ingest.readers.pptx.deck import EMU_A_POINT
from tieout.ingest.readers.pptx.layout import USUAL_SIZE, stating


@dataclass(frozen=True, slots=True)
class TextReader:
    """`list_styles` give each level's look, the nearest first. `behind` gives the colour behind the
    text, if that is known, and `covered` has the paragraphs that something lies over."""

    page: int
    losses: Losses
    list_styles: Sequence[Element | None] = ()
    backdrop: Backdrop | None = None
    behind: Callable[[], Colour | None] = lambda: None
    covered: Container[Element] = ()

    def passages(self, body: Element | None, *, by_line: bool = False) -> Iterator[Passage]:
        """Only `by_line` does every line break end a passage."""
        for paragraph in () if body is None else body.iterchildren("{*}p"):
            settings = child(paragraph, "pPr")
            level = int(number(settings, "lvl"))
            styles = (child(body, "lstStyle"), *self.list_styles)
            defaults = [child(style, f"lvl{level + 1}pPr", "defRPr") for style in styles]
            margin = (number(settings, "marL") + number(settings, "indent")) / EMU_A_POINT
            indent = max(margin, 0.0) or level * TAB_WIDTH
            for passage in self._lines(paragraph, defaults, by_line=by_line):
                is_hidden = passage.is_hidden or paragraph in self.covered
                yield replace(passage, indent=passage.indent + indent, is_hidden=is_hidden)

    def _lines(
        self, paragraph: Element, defaults: Sequence[Element | None], *, by_line: bool
    ) -> Iterator[Passage]:
        writer = PassageWriter()
        for part in paragraph:
            name = name_of(part)
            if name == "br":
                # A figure may stand over its label, and "480" over "530" is no "480 530".
                if by_line:
                    yield from writer.finish(self.page)
                writer.omit(" ")
            elif name == "r" or (name == "fld" and attribute(part, "type") != "slidenum"):
                text, look, sight = self._run(part, defaults)
                if sight == "shown":
                    writer.write(text, look)
                elif sight == "struck":
                    writer.omit(text)
                else:
                    writer.hide(text, look, takes_room=sight == "invisible" or text.isspace())
            else:
                for equation in part.iter("{*}oMath"):
                    writer.write_formula(linear_form(equation, self._shown), Look())
        yield from writer.finish(self.page)

    def _shown(self, run: Element) -> str:
        text, _, sight = self._run(run, ())
        return text if sight == "shown" else ""

    def _run(self, run: Element, defaults: Sequence[Element | None]) -> tuple[str, Look, Sight]:
        sources = _sources(run, defaults)

        def font(kind: str) -> str:
            return next(filter(None, (attribute(child(s, kind), "typeface") for s in sources)), "")

        text = run.findtext("{*}t") or ""
        # The font for symbols is that of private characters only.
        is_private = all("\uf020" <= char <= "\uf0ff" for char in text.strip())
        text = self.losses.in_unicode(text, (is_private and font("sym")) or font("latin"))
        lift = number(stating(sources, "baseline"), "baseline")
        look = Look(
            number(stating(sources, "sz"), "sz", USUAL_SIZE) / 100,
            attribute(stating(sources, "b"), "b") in ("1", "true"),
            is_raised=lift != 0,
            is_subscript=lift < 0,
        )
        if attribute(stating(sources, "strike"), "strike") not in ("", "noStrike"):
            self.losses.note_struck(text, self.page)
            return text, look, "struck"
        if look.size <= SMALLEST_TYPE:
            return text, look, "away"
        return text, look, "invisible" if self._is_invisible(run, defaults) else "shown"

    def _is_invisible(self, run: Element, defaults: Sequence[Element | None]) -> bool:
        settings = child(run, "rPr")
        fill, highlight = fill_of(settings), child(settings, "highlight")
        if settings is None or (fill is None and highlight is None):
            return False
        outline = fill_of(child(settings, "ln"))
        marks = (*settings.iterfind("{*}effectLst/*"), *settings.iterchildren("{*}hlinkClick"))
        if marks or (outline is not None and not is_clear(outline)):
            return False
        if fill is not None and is_clear(fill):
            return True
        if not self.backdrop or not (colour := self._colour(run, defaults)):
            return False
        if highlight is not None:
            return blends(colour, self.backdrop.colour(highlight))
        if behind := self.behind():
            return blends(colour, behind)
        # Whatever lies behind a paragraph does not show both white and dark words.
        page = self.backdrop.background or WHITE
        return blends(colour, page) and any(
            stands_out(self._colour(other, defaults), page)
            for other in (*run.itersiblings("{*}r"), *run.itersiblings("{*}r", preceding=True))
            if (other.findtext("{*}t") or "").strip() and child(other, "rPr", "highlight") is None
        )

    def _colour(self, run: Element, defaults: Sequence[Element | None]) -> Colour | None:
        """Its own, or else that of its level, of its shape's style, or of the theme's text."""
        if not self.backdrop:
            return None
        style = child(next(run.iterancestors("{*}sp"), None), "style", "fontRef")
        fills = (*map(fill_of, _sources(run, defaults)), style)
        stated = next((fill for fill in fills if fill is not None and len(fill)), None)
        if stated is not None:
            return self.backdrop.colour(stated)
        # A table's style, which is not read, mostly sets its first row in white.
        row = next(run.iterancestors("{*}tr"), None)
        is_first = row is not None and next(row.itersiblings("{*}tr", preceding=True), None) is None
        return None if is_first else self.backdrop.of_theme("tx1")


def _sources(run: Element, defaults: Sequence[Element | None]) -> list[Element]:
    return [s for s in (*run.iterchildren("{*}rPr"), *defaults) if s is not None]
