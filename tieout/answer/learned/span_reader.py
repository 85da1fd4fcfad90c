"""From a question and some paragraphs to the words that answer it."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tieout.answer.learned.asked import Asked
from tieout.answer.learned.forest import Matrix
from tieout.answer.learned.model import Model
from tieout.answer.learned.pieces import Piece, pieces_of
from tieout.answer.learned.tokens import longest_run, meanings, tokens
from tieout.answer.spans import Sentence, sentences_of
from tieout.domain.evidence import Prose
from tieout.text.causes import CAUSE
from tieout.text.dating import located_periods

_SENTENCES_KEPT = 4
_KINDS = [
    re.compile(kind, re.I)
    for kind in (
        r"\bwhy\b|reason|cause|\bled\b|dr[io]ve|due to|attribut|result|factor|contribut",
        r"^\W*when\b|(?:what|which) (?:date|year|period|month|quarter)",
        r"^\W*who\b|^\W*where\b|^\W*which\b",
        r"how (?:much|many|long|often)|amount|number of|percent",
        r"^\W*how (?!much|many|long|often)",
        r"includ|consist|compris|compos|component|ma[dk]e up|types",
        r"refer|mean|represent|defin|relate|stand for",
        r"\btable\b",
        r"^\W*what (?:was|were)\b",
        r"^\W*what (?:is|are)\b",
        r"^\W*(?:is|are|was|were|do|does|did|can|has|have)\b",
    )
]
_OF_A_TABLE = re.compile(r"\btable\b|as follows|following|below", re.I)
_REFERS_BACK = re.compile(r"(?:This|These|That|It|They|Such|The (?:in|de)crease)\b")


class Candidate(NamedTuple):
    prose: Prose
    sentence: Sentence
    piece: Piece

    @property
    def place(self) -> tuple[int, int]:
        return self.sentence.start + self.piece.start, self.sentence.start + self.piece.end

    @property
    def is_a_figure(self) -> bool:
        place = self.piece.start, self.piece.end
        return any((figure.start, figure.end) == place for figure in self.sentence.figures)


@dataclass(frozen=True, slots=True)
class Quotation:
    """`confidence` is the chance that its sentence holds the answer."""

    candidate: Candidate
    presence: float
    confidence: float


class Passages:
    """One question held against the sentences of some paragraphs."""

    def __init__(self, asked: Asked, paragraphs: Sequence[Prose], common: frozenset[str]) -> None:
        self._asked = asked
        self._all = [(p, s) for p in paragraphs for s in sentences_of(p)]
        self._sets = [frozenset(tokens(sentence.text)) for _, sentence in self._all]
        known = frozenset().union(*self._sets, *(tokens(p.section) for p in paragraphs))
        self._tokens = asked.spelled_as(known, common)
        self._words = frozenset(self._tokens)
        self._telling, self._unknown = self._words - common, self._words - common - known
        counts = Counter(word for own in self._sets for word in own & self._words)
        self._weights = {
            word: (0.35 if word in common else 1) / (1 + math.log(max(counts[word], 1)))
            for word in self._words
        }
        self._kinds = [float(bool(kind.search(asked.text))) for kind in _KINDS]

    def candidates(self, intent: Matrix) -> tuple[list[Candidate], Matrix]:
        scores = [self._score(index) for index in range(len(self._all))]
        best = sorted(range(len(scores)), key=lambda index: -scores[index])[:_SENTENCES_KEPT]
        found, rows = [], []
        for rank, index in enumerate(best):
            prose, sentence = self._all[index]
            rival = scores[best[min(not rank, len(best) - 1)]]
            shared = [scores[index], scores[index] - rival, rank, *self._of_sentence(index)]
            shared += [*self._kinds, float(intent[-2]), float(intent[0]), len(self._tokens)]
            for piece, features in pieces_of(sentence.text, self._weights, self._asked.text):
                found.append(Candidate(prose, sentence, piece))
                rows.append(shared + features)
        return found, np.array(rows, np.float32)

    def _covered(self, words: frozenset[str] | set[str]) -> float:
        return sum(self._weights[w] for w in self._words & words) / (
            sum(self._weights.values()) or 1
        )

    def _before(self, index: int) -> frozenset[str]:
        prose, _ = self._all[index]
        return frozenset(tokens(prose.section)) | (self._sets[index - 1] if index else frozenset())

    def _score(self, index: int) -> float:
        text, own = self._all[index][1].text, self._sets[index]
        fits = (self._kinds[0] and CAUSE.search(text)) or (
            self._kinds[7] and _OF_A_TABLE.search(text)
        )
        score = (
            self._covered(own) + 0.3 * self._covered(self._before(index) - own) + 0.2 * bool(fits)
        )
        return score * (1 if len(own) > 4 else 0.6) + 0.05 * self._in_time(text)

    def _in_time(self, text: str) -> int:
        years = (
            {dated.parts.years[0] for dated in located_periods(text)} if self._asked.years else ()
        )
        return 0 if not years else 1 if set(self._asked.years) <= set(years) else -1

    def _of_sentence(self, index: int) -> Iterator[float]:
        prose, sentence = self._all[index]
        text, own, order = sentence.text, self._sets[index], tokens(sentence.text)
        start, run = longest_run(self._tokens, order)
        meant = self._asked.meanings
        yield from (self._covered(own), self._covered(own | self._before(index)))
        yield self._covered({*tokens(prose.text), *tokens(prose.section)})
        yield len(meant & meanings(text)) / max(len(meant), 1)
        yield len(set(pairwise(self._tokens)) & set(pairwise(order))) / max(
            len(self._tokens) - 1, 1
        )
        yield from (run / max(len(self._tokens), 1), start, len(own), len(self._telling - own))
        yield from (len(self._unknown), len(self._unknown) / max(len(self._telling), 1))
        yield from (len(self._telling & own), self._in_time(text), len(self._asked.years))
        yield from (bool(pattern.search(text)) for pattern in (CAUSE, _OF_A_TABLE))
        yield from (bool(_REFERS_BACK.match(text)), sentence.start == 0, text.endswith("."))
        yield len(sentence.figures)


def quote(model: Model, passages: Passages, intent: Matrix) -> Quotation | None:
    candidates, rows = passages.candidates(intent)
    if not candidates:
        return None
    best, judged = best_of(candidates, rows, model.spans.shares(rows))
    presence = model.span_presence.chances(judged[None])[0]
    right = model.span_rightness.chances(judged[None])[0]
    return Quotation(candidates[best], float(presence), float(presence * right))


def best_of(candidates: Sequence[Candidate], rows: Matrix, shares: Matrix) -> tuple[int, Matrix]:
    """The one that most of the ranker's belief overlaps by half, and what the judges know of it."""
    likely = np.argsort(-shares, kind="stable")[:15].tolist()

    def support(place: int) -> float:
        own = candidates[place]
        alike = (i for i in likely if candidates[i].sentence is own.sentence)
        near = (i for i in alike if overlap(candidates[i].place, own.place) >= 0.6)
        return float(sum(shares[i] for i in near) + 0.5 * shares[place])

    best = max(likely, key=support)
    same = [c.sentence is candidates[best].sentence for c in candidates]
    return best, np.concatenate([rows[best], np.array([shares[same].sum()], np.float32)])


def overlap(one: tuple[int, int], other: tuple[int, int]) -> float:
    """Intersection over union."""
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return max(shared, 0) / (max(one[1], other[1]) - min(one[0], other[0]))


def is_wanted(intent: Matrix) -> bool:
    """Whether the answer may be words: the question asks for prose, a lookup or something else."""
    return bool(intent[0] + intent[-2] + intent[-1] > 0.25)
