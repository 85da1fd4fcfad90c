"""A flowing document as its format gives it: passages of text, and tables that hold more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tieout.domain.document import Paragraph
from tieout.domain.tag import TaggedSpan

LINE_HEIGHT = 12.0


@dataclass(frozen=True, slots=True)
class Look:
    """How text is set. `size` is in points, and a link is one to a place in the same file.

    A subscript counts as raised too, since some writers mark their footnotes with one.
    """

    size: float = 12.0
    is_bold: bool = False
    is_italic: bool = False
    is_raised: bool = False
    is_link: bool = False
    is_subscript: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    """Points from the top left of a `sheet`, which numbers the boxes that text is placed in.

    Text there is drawn at `zoom` times its size.
    """

    sheet: int
    left: float
    top: float
    zoom: float = 1.0


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, or a heading if it has a `level`. `look` is what all of its words share.

    `indent` is in points. `tabs` has the offset in `text` of each tab, where a space now stands.
    A passage that `is_typed` is in fixed-width type, and keeps its spaces and line ends. One that
    `is_hidden` is in the file, but is not seen by whoever opens it.
    """

    page: int
    text: str
    look: Look = field(default_factory=Look)
    tagged: tuple[TaggedSpan, ...] = ()
    tabs: tuple[int, ...] = ()
    indent: float = 0.0
    level: int | None = None
    place: Place | None = None
    is_typed: bool = False
    is_hidden: bool = False

    def paragraph(self) -> Paragraph:
        return Paragraph(self.page, self.text, tagged=self.tagged)

    def part(self, start: int, end: int) -> "Passage":
        start += self.text[start:end].startswith(" ")
        inside = (span for span in self.tagged if start <= span.start < end)
        tagged = tuple(TaggedSpan(s.start - start, min(s.end, end) - start, s.xbrl) for s in inside)
        return replace(self, text=self.text[start:end], tagged=tagged, tabs=())


@dataclass(slots=True)
class SourceCell:
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    is_header: bool = False
    items: list["Item"] = field(default_factory=list)


@dataclass(slots=True)
class SourceTable:
    """`cells` are in reading order. `width` counts the columns, the empty ones too."""

    cells: list[SourceCell] = field(default_factory=list)
    width: int = 0


Item = Passage | SourceTable


def passages_in(items: Sequence[Item]) -> Iterator[Passage]:
    for item in items:
        if isinstance(item, Passage):
            yield item
        else:
            for cell in item.cells:
                yield from passages_in(cell.items)


def joined(passages: Sequence[Passage], separator: str = " ") -> Passage:
    if len(passages) == 1:
        return passages[0]
    tagged: list[TaggedSpan] = []
    at = 0
    for passage in passages:
        tagged += [TaggedSpan(s.start + at, s.end + at, s.xbrl) for s in passage.tagged]
        at += len(passage.text) + len(separator)
    text = separator.join(passage.text for passage in passages)
    look = shared_look([passage.look for passage in passages])
    return replace(passages[0], text=text, look=look, tagged=tuple(tagged), tabs=())


def shared_look(looks: Sequence[Look]) -> Look:
    """Footnote marks are set apart, and say nothing of the text that they follow."""
    level = [look for look in looks if not look.is_raised] or looks
    return Look(
        min(look.size for look in level),
        all(look.is_bold for look in level),
        all(look.is_italic for look in level),
        level[0].is_raised,
        all(look.is_link for look in level),
    )
