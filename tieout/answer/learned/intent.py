"""What kind of answer a question wants, from its wording with the table's labels masked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tieout.answer.learned.asked import Asked
from tieout.answer.learned.tokens import Tokens, longest_run, tokens
from tieout.text.dating import located_periods

_WORD = re.compile(r"\d[\d.,]*|[^\W\d_]+|[%/=]")


@dataclass(frozen=True)
class IntentModel:
    """A logistic regression. `weights` has a row for each gram, and last the intercepts."""

    grams: Sequence[str]
    weights: NDArray[np.float32]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {gram: row for row, gram in enumerate(self.grams)}

    def chances(self, grams: set[str]) -> NDArray[np.float32]:
        rows = sorted(self._rows[gram] for gram in grams if gram in self._rows)
        scores = self.weights[[*rows, -1]].sum(axis=0)
        odds = np.exp(scores - scores.max())
        return np.asarray(odds / odds.sum(), np.float32)


def grams_of(asked: Asked, labels: Sequence[Tokens]) -> set[str]:
    """ "Change in fair value" is no request for a change where a row is called that."""
    masked = _labelled(asked.tokens, labels)
    text = asked.text
    for dated in reversed(located_periods(text)):
        text = f"{text[: dated.start]} ɣ {text[dated.end :]}"
    plain, hidden, position = ["^"], ["^"], 0
    for word in _WORD.findall(text.casefold()):
        own = tokens(word)
        is_next = bool(own) and own[0] in asked.tokens[position : position + 3]
        position = asked.tokens.index(own[0], position) + 1 if is_next else position
        plain.append("#" if word[0].isdigit() else word)
        if not (is_next and position - 1 in masked):
            hidden.append(plain[-1])
        elif hidden[-1] != "_":
            if hidden[-2:-1] == ["_"] and hidden[-1] in ("of", "in", "and", "on", "for", "from"):
                is_one_label = masked.get(position - 2) == masked[position - 1]
                del hidden[len(hidden) - 2 * is_one_label :]
            hidden.append("_")
    hidden.append("$")
    grams = {" ".join(hidden[at : at + n]) for n in (1, 2, 3) for at in range(len(hidden) - n + 1)}
    grams |= {f"~{word}" for word in plain} | {"~" + " ".join(plain[:n]) for n in (3, 4, 5)}
    return grams | {
        f"years={min(len(asked.years), 3)}",
        f"labels={min(len(set(masked.values())), 3)}",
        f"years={min(len(asked.years), 2)} labels={min(len(set(masked.values())), 2)}",
        f"limit={asked.limit is not None}",
        f"place={asked.place is not None}",
    }


def _labelled(asked: Tokens, labels: Sequence[Tokens]) -> dict[int, int]:
    """For each position in the question that a label covers, where that label starts."""
    runs = ((longest_run(label, asked), len(label)) for label in labels)
    whole = {run for run, size in runs if run[1] and (run[1] >= 0.75 * size or run[1] > 2)}
    covered: dict[int, int] = {}
    for start, length in sorted(whole, key=lambda run: (-run[1], run[0])):
        if not any(at in covered for at in range(start, start + length)):
            covered |= dict.fromkeys(range(start, start + length), start)
    return covered
