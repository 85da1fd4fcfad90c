"""Tables that stand in one segment's or region's own section, or whose caption names it."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.document import Heading
from tieout.ingest.facts.scope.axes import class_of
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.parts import Parts
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.revenue import is_plain_revenue
from tieout.ingest.facts.scope.statement_lines import StatementLines
from tieout.ingest.facts.scope.wording import RESULT, bare, key

_AROUND_A_NAME = re.compile(
    r"(?i)\b(?:results?(?: of operations)?|review|performance|highlights|overview|summary"
    r"|financials?"
    r"|operating|operations|key figures|income statement|p&l)\b| [-–—] in .*"
)
_FOR_A_SEGMENT = re.compile(r"\b(?:for|of) (?:our|the|its) [^,:]{1,60} segment\b")
_AND_MORE = re.compile(r"reconcil|consolidated|as well as|percent|\bsegment,? and\b|total", re.I)
# Levels of headings are often misread, so that one seems to stay open for good.
_MOST_PAGES = 4


def sections_of(tables: Sequence[Placed], parts: Parts, lines: StatementLines) -> dict[int, Clue]:
    """By table. A heading's claim ends with the first table that is of more than one part."""
    found: dict[int, Clue] = {}
    ended: set[Heading] = set()
    for placed in tables:
        if name := sole_segment(placed, parts):
            found[placed.at] = Clue("caption", members=(("segment", name),))
            continue
        if _is_wider(placed, parts, lines):
            ended.update(() if placed.is_hidden else placed.headings)
            continue
        stale = {
            heading.text
            for heading in placed.headings
            if heading in ended or placed.table.page - heading.page > _MOST_PAGES
        }
        above = [*placed.titles, *(heading.text for heading in reversed(placed.headings))]
        near = [placed.caption, *(title for title in placed.titles[:1] if title not in stale)]
        headed = (m for line in above if line not in stale for m in _headed(line, parts))
        if member := next(headed, None):
            found[placed.at] = Clue("heading", members=(member,))
        captioned = (name for text in near for name in _in_caption(text, parts))
        if (name := next(captioned, None)) and member != ("segment", name):
            found[placed.at] = Clue("caption", members=(("segment", name),))
    return found


def sole_segment(placed: Placed, parts: Parts) -> str | None:
    """The segment whose results a table is said to be, even if they equal the company's."""
    caption = placed.caption
    if placed.table.statement or not _FOR_A_SEGMENT.search(caption) or _AND_MORE.search(caption):
        return None
    revenues = [row for row, path in placed.rows.items() if is_plain_revenue(path[-1])]
    if not revenues or revenues != [min(placed.rows)] or any(placed.columns.values()):
        return None
    named = _in_caption(caption, parts)
    printed = {parts.segments.get(key(label)) for label in placed.labels} - {None}
    return named[0] if named and printed <= set(named) else None


def _is_wider(placed: Placed, parts: Parts, lines: StatementLines) -> bool:
    """Whether it shows several segments, the whole revenue, or lines of the statements."""
    segments = {parts.segments.get(key(label)) for label in placed.labels} - {None}
    if placed.table.statement or len(segments) > 1:
        return True
    return any(
        lines.has_revenue(placed.figures[row]) or lines.is_line(path[-1], placed.figures[row])
        for row, path in placed.rows.items()
    )


def _headed(line: str, parts: Parts) -> Iterator[tuple[str, str]]:
    text = bare(line)
    without_aside = re.sub(r"\([^()]*\)", "", text)
    for name in (text, _AROUND_A_NAME.sub(" ", without_aside).strip(" :-–—")):
        if segment := parts.segments.get(key(name)):
            yield "segment", segment
    if is_place(text) and not re.fullmatch(r"(?i)foreign|international|domestic", text):
        yield "geography", text
    if (found := class_of(text.rpartition(": ")[2], False)) and found[0] == "scenario":
        yield found


def _in_caption(caption: str, parts: Parts) -> list[str]:
    """The one segment that a caption is about: "Marine revenue was", "for the Marine segment"."""
    words = re.findall(r"[\w&.-]+", re.sub(r"[’']s\b", "", caption))
    named, is_about = set(), False
    for start, word in enumerate(words if parts.segments else ()):
        for end in range(start + 1, min(start + 7, len(words) + 1)) if word[0].isupper() else ():
            if key(word) and (name := parts.segments.get(key(" ".join(words[start:end])))):
                named.add(name)
                after = " ".join(words[end : end + 2])
                is_about |= bool(re.match(r"segment\b|division\b|business\b", after, re.I))
                is_about |= bool(RESULT.match(after)) and not is_place(name)
    is_aside = re.search(r"(?i)\b(?:exclud|includ|except|other than|primarily)", caption)
    return list(named) if len(named) == 1 and is_about and not is_aside else []
