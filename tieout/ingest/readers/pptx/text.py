"""The paragraphs of a shape or a table's cell, set as their placeholders and master say."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.ingest.readers.flow.items import Look, Passage
from tieout.ingest.readers.flow.omml import linear_form
from tieout.ingest.readers.flow.unseen import SMALLEST_TYPE, Losses, Sight
from tieout.ingest.readers.flow.writer import TAB_WIDTH, PassageWriter
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.backdrop import fill_of, is_clear
from tieout.ingest.readers.pptx.deck import EMU_A_POINT

# In hundredths of a point.
_USUAL_SIZE = 1800


@dataclass(frozen=True, slots=True)
class TextReader:
    """`list_styles` give each level's look, the nearest first. `is_lost` says whether text of a
    fill blends with what lies behind it."""

    page: int
    losses: Losses
    list_styles: Sequence[Element | None] = ()
    is_lost: Callable[[Element], bool] = lambda _: False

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
                yield replace(passage, indent=passage.indent + indent)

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
        sources = [s for s in (*run.iterchildren("{*}rPr"), *defaults) if s is not None]

        def stating(name: str) -> Element | None:
            return next((source for source in sources if name in source.attrib), None)

        def font(kind: str) -> str:
            return next(filter(None, (attribute(child(s, kind), "typeface") for s in sources)), "")

        text = run.findtext("{*}t") or ""
        # The font for symbols is that of private characters only.
        is_private = all("\uf020" <= char <= "\uf0ff" for char in text.strip())
        text = self.losses.in_unicode(text, (is_private and font("sym")) or font("latin"))
        lift = number(stating("baseline"), "baseline")
        look = Look(
            number(stating("sz"), "sz", _USUAL_SIZE) / 100,
            attribute(stating("b"), "b") in ("1", "true"),
            is_raised=lift != 0,
            is_subscript=lift < 0,
        )
        if attribute(stating("strike"), "strike") not in ("", "noStrike"):
            self.losses.note_struck(text, self.page)
            return text, look, "struck"
        if look.size <= SMALLEST_TYPE:
            return text, look, "away"
        return text, look, "invisible" if self._is_invisible(child(run, "rPr")) else "shown"

    def _is_invisible(self, settings: Element | None) -> bool:
        if settings is None or (fill := fill_of(settings)) is None:
            return False
        outline = fill_of(child(settings, "ln"))
        marks = (
            *settings.iterfind("{*}effectLst/*"),
            *settings.iterchildren("{*}highlight", "{*}hlinkClick"),
        )
        if marks or (outline is not None and not is_clear(outline)):
            return False
        return is_clear(fill) or self.is_lost(fill)
