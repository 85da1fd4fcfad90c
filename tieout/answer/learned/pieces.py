"""The stretches of a sentence that could be an answer, each with its features."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tieout.answer.learned.tokens import tokens
from tieout.text.causes import CAUSE
from tieout.text.dating import located_periods
from tieout.text.figures import figures_in

_WORD = re.compile(r"\S+")
_CLASSES = [
    "is are was were be been",
    "include includes included including comprise comprises comprised represent represents",
    "to",
    "of",
    "by from",
    "as",
    "in on at under with for over",
    "the a an our its their",
    "and or",
    "that which who where when if because while",
    "primarily mainly largely principally partially partly generally",
]
_CLASS_OF = {word: number for number, words in enumerate(_CLASSES, 1) for word in words.split()}
_OPENING_CLASSES = range(1, 8)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w&.-]*(?: (?:of |and |& )?[A-Z][\w&.-]*)*")
_MOST_WORDS = 150
_MOST_STARTS = 7
WHOLE, TAIL, CLAUSE, HEAD, FIGURE, DATE, NAME = range(7)


class Piece(NamedTuple):
    start: int
    end: int
    kind: int


class _Word(NamedTuple):
    start: int
    end: int
    plain: str
    token: str
    ends_a_clause: bool


def pieces_of(
    sentence: str, weights: Mapping[str, float], question: str
) -> Iterator[tuple[Piece, list[float]]]:
    """`weights` are those of the question's words."""
    words = _words(sentence)
    if not words:
        return
    # A word of the question counts where it first stands.
    firsts = {word.token: at for at, word in reversed(list(enumerate(words)))}
    found = [weights.get(w.token, 0) * (firsts[w.token] == at) for at, w in enumerate(words)]
    sums = [0.0, *accumulate(weight / (sum(weights.values()) or 1) for weight in found)]
    echoes = [at for at, weight in enumerate(found) if weight]
    asked = re.findall(r"\w+", question.casefold())
    last_token = "".join(tokens(question)[-1:])
    cause = CAUSE.search(sentence)
    for piece, (first, last) in _pieces(sentence, words, echoes).items():
        before = words[first - 1] if first else None
        yield (
            piece,
            [
                *(piece.kind, last - first, (last - first) / len(words), first, len(words) - last),
                *(sums[first], sums[last] - sums[first], sums[-1] - sums[last]),
                sums[first] / (sums[-1] or 1),
                min((first - at for at in echoes if at < first), default=-1),
                min((at - last for at in echoes if at >= last), default=-1),
                _CLASS_OF.get(before.plain, 0) if before else -1,
                _CLASS_OF.get(words[first].plain, 0),
                _CLASS_OF.get(words[last].plain, 0) if last < len(words) else -1,
                bool(before and before.ends_a_clause),
                bool(before and [before.plain] == asked[-1:]),
                any(word.token == last_token for word in words[max(0, first - 3) : first]),
                max(-40, min(40, piece.start - cause.end())) if cause else -99,
                sum(word.ends_a_clause for word in words[first : last - 1]),
                sentence[piece.start : piece.end].casefold() in question.casefold(),
            ],
        )


@lru_cache(maxsize=4096)
def _words(sentence: str) -> list[_Word]:
    found = []
    for match in _WORD.finditer(sentence):
        plain = match[0].strip('.,;:()“”"').casefold()
        end = match.start() + len(match[0].rstrip(".,;:") or match[0])
        found.append(
            _Word(match.start(), end, plain, "".join(tokens(plain)[-1:]), end < match.end())
        )
    return found


def _pieces(sentence: str, words: list[_Word], echoes: list[int]) -> dict[Piece, tuple[int, int]]:
    """Each with its first word and the one after its last."""
    size = len(words)
    places = {(0, size): WHOLE}
    if size <= _MOST_WORDS:
        for first in _starts(sentence, words, echoes):
            places.setdefault((first, size), TAIL)
            stops = (at + 1 for at in range(first, size - 1) if words[at].ends_a_clause)
            breaks = (
                at
                for at in range(first + 2, size)
                if _CLASS_OF.get(words[at].plain, 0) in (7, 9, 10)
            )
            for last in [*list(stops)[:2], *list(breaks)[:1]]:
                places.setdefault((first, last), CLAUSE)
        verbs = (at for at in range(1, size) if _CLASS_OF.get(words[at].plain) == 1)
        commas = (at + 1 for at in range(3, size - 1) if words[at].ends_a_clause)
        for last in [*list(verbs)[:1], *list(commas)[:2]]:
            places.setdefault((0, last), HEAD)
    found = {
        Piece(words[a].start, words[b - 1].end, kind): (a, b) for (a, b), kind in places.items()
    }
    for piece in _things(sentence):
        inside = [at for at, w in enumerate(words) if w.start < piece.end and piece.start < w.end]
        if inside:
            found.setdefault(piece, (inside[0], inside[-1] + 1))
    return found


def _starts(sentence: str, words: list[_Word], echoes: list[int]) -> list[int]:
    """After a cause's cue, after the question's words, and after the small words that follow."""
    cues = [
        next((at for at, word in enumerate(words) if word.start >= cause.end()), 0)
        for cause in CAUSE.finditer(sentence)
    ]
    openings = [
        at + 1
        for at, word in enumerate(words[:-1])
        if _CLASS_OF.get(word.plain) in _OPENING_CLASSES or word.ends_a_clause
    ]
    starts = cues[:2]
    for echo in reversed(echoes):
        if echo + 1 not in echoes:
            starts += [echo + 1, *[at for at in openings if at > echo + 1][:2]]
    distinct = dict.fromkeys(at for at in [*starts, *openings[:2]] if 0 < at < len(words))
    return list(distinct)[:_MOST_STARTS]


def _things(sentence: str) -> Iterator[Piece]:
    yield from (Piece(a.start, a.end, FIGURE) for a in figures_in(sentence)[:6])
    for dated in located_periods(sentence)[:3]:
        lead = re.match(r"(?:the |of )*", sentence[dated.start : dated.end], re.I)
        yield Piece(dated.start + (lead.end() if lead else 0), dated.end, DATE)
    yield from (
        Piece(n.start(), n.start() + len(n[0].rstrip(".")), NAME)
        for n in list(_NAME.finditer(sentence))[:3]
    )
