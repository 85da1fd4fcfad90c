"""TAT-QA's exact match and F1, with the quirks of its official scorer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.eval.metrics import squad

_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "percent": 0.01}
_DECORATION = str.maketrans("", "", "'\"\\$€£¥%(),[]")
_DECIMAL = re.compile(r"[+-]?\d+(?:\.\d+)?")
_WORD_AFTER_DIGITS = re.compile(r"[\d.]+\s?([a-zA-Z]+)")
_BRACKETED = re.compile(r"\([\d.\s]+\)")
_PERCENTAGE = re.compile(r"[\d.\s]%")


@dataclass(frozen=True, slots=True)
class Key:
    """A gold answer. `scale` is a word or empty. A computed one gets no credit for a part."""

    answers: tuple[str, ...]
    scale: str = ""
    is_computed: bool = False


def scores(answers: Sequence[str], scale: str, key: Key) -> tuple[float, float]:
    """Exact match, and F1."""
    if not answers:
        return 0.0, 0.0
    readings = [_rendered(answers, scale)]
    value = _value(answers[0]) if len(answers) == 1 else None
    if value is not None and not scale and "%" not in answers[0]:
        readings.append(f"{value:.4f}")
    gold = _tokens(_rendered(key.answers, key.scale))
    match, f1 = max(_compared(_tokens(reading), gold) for reading in readings)
    return match, match if key.is_computed else f1


def _compared(predicted: list[str], gold: list[str]) -> tuple[float, float]:
    ours, theirs = set(predicted), set(gold)
    f1 = 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 1.0
    return float(predicted == gold), round(f1, 2)


def _rendered(answers: Sequence[str], scale: str) -> str:
    def one(answer: str) -> str:
        if (value := _value(answer)) is None:
            return f"{answer} {scale}" if scale else answer
        return f"{value if '%' in answer else round(value, 2) * _factor(scale):.4f}"

    return " ".join(map(one, sorted(answers)))


def _tokens(text: str) -> list[str]:
    def normalised(token: str) -> list[str]:
        value = _value(token)
        if value is None:
            words = squad.tokens(token)
            value = _value(words[0]) if len(words) == 1 else None
        return words if value is None else [repr(value)]

    return [part for token in text.lower().split(" ") for part in normalised(token)]


def _value(text: str) -> float | int | None:
    """A whole number stays an int, and so differs from the same number with decimals."""
    plain = text.translate(_DECORATION)
    first, second, *_ = [*plain.split(), "", ""]
    digits = _DECIMAL.search(plain)
    if not digits or not _is_a_float(first) or (second and _factor(second) == 1):
        return None
    value = float(digits[0]) if "." in digits[0] else int(digits[0])
    word = _WORD_AFTER_DIGITS.search(text)
    value *= _factor(word[1]) if word else 1
    value *= -1 if _BRACKETED.search(text) else 1
    return round(value * (0.01 if _PERCENTAGE.search(text) else 1), 4)


def _is_a_float(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _factor(scale: str) -> float:
    return next((factor for word, factor in _SCALES.items() if word in scale.lower()), 1)
