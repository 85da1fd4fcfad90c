"""Where a report names its segments: in a sentence, in a title, or side by side in a table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.facts.scope.axes import entity_of, is_reconciling
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.revenue import is_plain_revenue, is_product
from tieout.ingest.facts.scope.wording import (
    RESULT,
    REVENUE,
    SEGMENTS,
    bare,
    is_measure,
    is_name,
    key,
    may_be_name,
)

Prose = Sequence[Heading | Paragraph]

_LISTS = re.compile(
    r"(?:(?:reportable|reporting|operating|business|two|three|four|five|six|seven|eight|following"
    r"|our|its) (?:segments|divisions)|business (?:units|areas|groups))"
    r"(?:[^.:]{0,60}:|,? (?:which |that )?(?:are|were|consists? of|comprise|include|namely|being)\b"
    r"| ?[-–—(])|(?:two|three|four|five|six) (?:\w+ ){0,2}(?:segments|divisions),",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<![A-Z])\.[\"”]?(?: |$)")
_BETWEEN_NAMES = re.compile(r"[,;:()“”\"•●▪–—]|\band\b| - |\bund\b|\.$")
_MOST_PIECES = 4
_MOST_BULLETS = 12
_FIRMLY = re.compile(r"reportable|reporting|two|three|four|five|six|seven|eight", re.I)
_CALLED = re.compile(r"(.+?) (?:(?:reportable|operating|business) )?(?:segment|division)", re.I)
_CALLED_IN_PROSE = re.compile(
    r"\b(?:[Oo]ur|[Tt]he|its) ((?:[A-Z][\w&-]*,? (?:(?:and|&) )?){1,5})"
    r"(?:(?:reportable|operating|business) )?segment\b"
)
_NAMES_NONE = re.compile(
    r".*\b(?:by|inter|per|each|of the|excluding|including)\b.*"
    r"|(?:\W|\b(?:reportable|reporting|operating|business"
    r"|geographic(?:al)?|total|single|one|other|all|our|the|segments?|company|group)\b)*",
    re.I,
)
BY_SEGMENT = re.compile(
    r"\b(?:by|each|per|nach) (?:of )?(?:\w+ ){0,2}(?:segment|division|business)"
    r"|^segment (?:revenue|result|sales)|^(?:reportable|operating|business) segments?$",
    re.I,
)


class Listing(NamedTuple):
    """One that `is_firm` counts its segments, or calls them reportable."""

    names: list[str]
    is_firm: bool


def listings(prose: Prose, tables: Sequence[Placed]) -> Iterator[Listing]:
    """The names in each sentence that lists the segments, as far as tables print them too."""
    printed = {key(label): label for t in tables for label in t.labels if label[:1].isupper()}
    for at, block in enumerate(prose):
        if not any(word in block.text for word in ("egments", "ivisions", "usiness ")):
            continue
        for opening in _LISTS.finditer(block.text):
            rest = _SENTENCE_END.split(block.text[opening.end() :])[0]
            if rest.strip():
                names = list(_printed_in(rest, printed))
            else:
                bullets = (line.text[:80] for line in prose[at + 1 : at + _MOST_BULLETS])
                names = [n for line in bullets for n in _printed_in(line, printed, first=True)]
            names = [name for name in names if not RESULT.search(name)]
            if len(set(names)) > 1:
                yield Listing(names, bool(_FIRMLY.search(opening[0])))


def _printed_in(text: str, printed: dict[str, str], first: bool = False) -> Iterator[str]:
    """A name may have commas and "and" in it, so the longest that is printed is taken."""
    pieces = [piece.strip() for piece in _BETWEEN_NAMES.split(text) if key(piece)]
    at, found = 0, False
    while at < (min(1, len(pieces)) if first else len(pieces)):
        ends = range(min(len(pieces), at + _MOST_PIECES), at, -1)
        end = next((end for end in ends if key(" ".join(pieces[at:end])) in printed), None)
        if end:
            label = printed[key(" ".join(pieces[at:end]))]
            if is_name(label) or (" " in label and pieces[at].istitle() and end == at + 1):
                yield label
        elif not found and at > 1:
            return
        at, found = end or at + 1, found or bool(end)


def called_segments(prose: Prose, tables: Sequence[Placed]) -> Iterator[str]:
    """The names that a label, a title or a caption calls a segment, or the prose does twice."""
    for placed in tables:
        for label in (*placed.labels, *map(bare, placed.titles)):
            if (called := _CALLED.fullmatch(label)) and SEGMENTS.search(label):
                yield from filter(_is_proper, [called[1]])
        yield from filter(_is_proper, map(str.strip, _CALLED_IN_PROSE.findall(placed.caption)))
    texts = (block.text for block in prose if "segment" in block.text)
    counts = Counter(name.strip() for text in texts for name in _CALLED_IN_PROSE.findall(text))
    yield from (name for name, count in counts.items() if count > 1 and _is_proper(name))


def _is_proper(name: str) -> bool:
    return name[:1].isupper() and may_be_name(name) and not _NAMES_NONE.fullmatch(name)


def laid_out(placed: Placed) -> Iterator[str]:
    """The names that a table sets side by side, each with its revenue or its result."""
    heads = [path for path in placed.columns.values() if path]
    is_reconciled = any(is_reconciling(path[-1]) for path in heads)
    if placed.table.statement or not (placed.is_of_segments or is_reconciled):
        return
    if any(entity_of(label) for path in heads for label in path):
        return
    is_geographic = re.search(r"geograph|countr|region", placed.subject, re.I)
    for names in (_in_columns(placed), _in_groups(placed), _under_each_measure(placed)):
        if len(set(map(key, names))) > 1 and not (is_geographic and all(map(is_place, names))):
            yield from names
    paths = (path for path in placed.rows.values() if len(path) > 1 and is_name(path[-1]))
    yield from (path[-1] for path in paths if BY_SEGMENT.search(path[-2]) and is_product(path[-1]))


def _is_result(label: str) -> bool:
    return is_plain_revenue(label) or _is_other_result(label)


def _is_other_result(label: str) -> bool:
    return bool(RESULT.search(label)) and not re.search(r"(?i)revenue|sales", label)


def _in_columns(placed: Placed) -> list[str]:
    labels = [label for path in placed.rows.values() for label in path]
    if not any(map(_is_result, labels)):
        return []
    filled = {cell.column for cells in placed.figures.values() for cell in cells}
    paths = [path for column, path in placed.columns.items() if path and column in filled]
    named = (
        [h for h in path if may_be_name(h) and not all(h in p for p in paths)] for path in paths
    )
    found = [names[0] for names in named if names]
    return found if 2 * sum(map(is_name, found)) > len(found) else []


def _in_groups(placed: Placed) -> list[str]:
    paths = (path for path in placed.rows.values() if len(path) > 1 and _is_result(path[-1]))
    return [name for path in paths for name in [*filter(is_name, path[:-1])][:1]]


def _under_each_measure(placed: Placed) -> list[str]:
    """Rows that stand under "Revenue" and again under "Operating profit"."""
    groups: dict[str, set[str]] = defaultdict(set)
    for path in placed.rows.values():
        if len(path) > 1 and RESULT.search(path[-2]) and is_name(path[-1]):
            groups[path[-1]].add(path[-2])
    heads = {h for path in placed.columns.values() for h in path if RESULT.search(h)}
    if len(heads) > 1:
        groups |= {path[-1]: heads for path in placed.rows.values() if is_name(path[-1])}
    return [
        label
        for label, measures in groups.items()
        if any(map(REVENUE.search, measures))
        and any(map(_is_other_result, measures))
        and is_product(label)
    ]


def named_in_every_row(placed: Placed) -> Iterator[str]:
    """As in "Marine results", over "Marine revenue", "Marine margin" and "Marine orders"."""
    title = re.match(r"(.+?) (?i:results|highlights|performance)\b", "".join(placed.titles[:1]))
    if title and not is_measure(title[1]) and not re.search(r"(?i)total|group|company", title[1]):
        found = Counter(title[1] in path[-1] for path in placed.rows.values())
        if found[True] > max(2, found[False]):
            yield title[1]
