"""What kind of text a chunk is, whatever the question."""

import re
from functools import lru_cache
from typing import NamedTuple

from tieout.domain.document import PATH_SEPARATOR
from tieout.retrievers.chunk_scores import is_a_scrap
from tieout.text.keywords import fold
from tieout.text.labels import OPTIONAL, subject_of
from tieout.text.statements import statement_titled
from tieout.text.terms import terms

_LEAD = 70
_CAUSE = re.compile(
    r"due (?:\w+ )?to|driven (?:\w+ )?by|as a result of|attributable to|reflect(?:s|ed|ing)\b"
    r"|offset by|resulted from|because|led by|benefit(?:t?ed|ing) from|therefore|owing to|thanks to"
    r"|helped by|caused|, as (?:we|our|the)\b|aufgrund|zurückzuführen"
)
_MOVED = r"creased\b|\b(?:grew|declined|rose|fell|dropped|narrowed|widened|improved|reduc\w+)\b"
_MOVEMENT = re.compile(rf"{_MOVED}|crease\b|decline\b|higher|lower|growth")
_HYPOTHETICAL = re.compile(r"\b(?:could|may|might|shall|hereby|thereof|forward-looking)\b")
_FIGURE = re.compile(r"[$€£] ?\d|\d ?(?:%|percent)|\d[.,]\d")
_AHEAD = re.compile(r"we (?:\w+ )?(?:expect|plan|anticipate)|expects|expected to|guidance|outlook")
_YEAR = re.compile(r"(?<![\d$,.])(?:19|20)\d\d(?!\d)")
_POINTER = re.compile(r".{0,250}:|(?:The following table|See |Refer to |The accompanying).{0,250}")
_ENTRY = re.compile(r"[^\W\d].*[^\W\d]\W*[ |.] ?(?:[A-Z]-)?\d{1,3}$")
_CONTENTS = re.compile(r"contents|\bindex\b|\bpage\b|\bitem \d|\bnote \d|\bpart i|inhalt")


class Traits(NamedTuple):
    """`leads` are each paragraph's first words, and `rows` the terms of a table's row labels.

    `moves` are the words of each sentence which says that something rose or fell.
    """

    heading: frozenset[str]
    body: frozenset[str]
    leads: tuple[frozenset[str], ...]
    moves: tuple[frozenset[str], ...]
    rows: tuple[frozenset[str], ...]
    is_scrap: bool
    is_contents: bool
    gives_causes: float
    is_hypothetical: float
    has_figures: float
    looks_ahead: bool
    years: frozenset[int]


@lru_cache(maxsize=8192)
def traits_of(text: str, is_table: bool) -> Traits:
    opening, body = split(text)
    heading, lower, lines = opening.partition(" · ")[2], body.lower(), body.split("\n")
    labels = (line.partition(" | ")[0] for line in lines if is_table and " | " in line)
    said = () if is_table else re.split(r"\.\s", lower)
    entries = sum(bool(_ENTRY.search(line[-120:])) for line in lines)
    figures = len(_FIGURE.findall(body))
    is_listing = entries >= 3 and 2 * entries > len(lines) and figures < 2
    return Traits(
        heading=stems(heading),
        body=stems(lower),
        leads=() if is_table else tuple(stems(line[:_LEAD]) for line in lines),
        moves=tuple(stems(own) for own in said if re.search(_MOVED, own)),
        rows=tuple(terms(label) for label in labels if label),
        is_scrap=not is_table
        and not figures
        and bool(is_a_scrap(text) or _POINTER.fullmatch(body)),
        is_contents=is_listing and bool(_CONTENTS.search(text.lower())),
        gives_causes=min(len(_CAUSE.findall(lower)), len(_MOVEMENT.findall(lower)), 2) / 2,
        is_hypothetical=min(len(_HYPOTHETICAL.findall(lower)), 3) / 3,
        has_figures=min(figures, 3) / 3,
        looks_ahead=bool(_AHEAD.search(lower) or _AHEAD.search(heading.lower())),
        years=frozenset(map(int, _YEAR.findall(f"{heading} {body}"))),
    )


def split(text: str) -> tuple[str, str]:
    """A chunk's opening, which says whose report and section it is from, and the rest."""
    opening, _, body = text.partition("\n")
    return (opening, body) if body else ("", text)


def statement_of(text: str, company: str | None) -> str | None:
    """The primary statement that a table's chunk is part of, by its heading or its caption."""
    opening, body = split(text)
    headings = opening.partition(" · ")[2].split(PATH_SEPARATOR)
    # Beneath a statement's title there may be the company's name or a date, but no other subject.
    while len(headings) > 1 and _says_nothing(headings[-1], company):
        headings.pop()
    titles = (headings[-1], *body.split("\n")[:2])
    found = (statement_titled(title, company) for title in titles if " | " not in title)
    return next((statement.kind for statement in found if statement), None)


def _says_nothing(heading: str, company: str | None) -> bool:
    return terms(subject_of(heading)) <= OPTIONAL | terms(f"{company or ''} subsidiaries")


def row_fit(rows: tuple[frozenset[str], ...], wordings: tuple[str, ...]) -> float:
    """1 if a row is the item, and less for each word that it has besides."""
    wanted = _terms_of(wordings)
    extras = (len(row - own - OPTIONAL) for row in rows for own in wanted if own <= row)
    return max((1 / (1 + extra) for extra in extras), default=0.0)


def stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:6] for word in re.findall(r"[^\W_]+", fold(text)))


@lru_cache(maxsize=1024)
def _terms_of(wordings: tuple[str, ...]) -> frozenset[frozenset[str]]:
    return frozenset(map(terms, wordings))
