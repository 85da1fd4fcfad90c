"""SQuAD's exact match and F1. They delete punctuation, so they must never judge a number."""

import re
import string
from collections import Counter
from collections.abc import Sequence

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


def tokens(text: str) -> list[str]:
    return _ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split()


def exact_match(prediction: str, golds: Sequence[str]) -> float:
    return float(any(tokens(prediction) == tokens(gold) for gold in golds))


def f1(prediction: str, golds: Sequence[str]) -> float:
    return max(_f1(tokens(prediction), tokens(gold)) for gold in golds)


def _f1(predicted: list[str], gold: list[str]) -> float:
    if not predicted or not gold:
        return float(predicted == gold)
    shared = Counter(predicted) & Counter(gold)
    return 2 * shared.total() / (len(predicted) + len(gold))
