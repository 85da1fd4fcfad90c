"""MuSiQue's training sample as one collection of passages, and questions about it."""

import json
import re
from collections import Counter
from pathlib import Path

from tieout.eval.dataset import Dataset, Gold, Question

NAME = "musique-train.jsonl"

_CAPITALISED = r"[A-ZÀ-Þ0-9][\w.'’&!-]*"
_NAME = rf"{_CAPITALISED}(?: (?:(?:of|the|and|in|de|for|a|to|on|&) )*{_CAPITALISED})*"
_DEFINED = re.compile(
    rf"[\"`' ]*({_NAME})[\"' ]*(?:\(.{{0,200}}?\) ?)*(?:,[^.]{{0,120}}?, )?(?:is|was|are|were) "
)
_INSIDE_A_SENTENCE = re.compile(rf"(?<=[a-z,] )(?=[A-Z]){_NAME}")


def write_passages(source: Path, folder: Path) -> tuple[Path, Dataset]:
    pages: dict[str, int] = {}
    questions = []
    for number, item in enumerate(source.read_text("utf-8").split("**Question:**")[1:]):
        question, context = item.split("**Answer:**")[0], item.split("**Context:**")[1]
        passages = dict.fromkeys(filter(None, map(str.strip, context.split("\n\n"))))
        gold = tuple(Gold(NAME, pages.setdefault(text, len(pages) + 1)) for text in passages)
        questions.append(Question(str(number), question.strip(), gold))
    records = (json.dumps({"title": _likely_title(text), "text": text}) for text in pages)
    (folder / NAME).write_text("\n".join(records) + "\n", "utf-8")
    return folder / NAME, Dataset(NAME, tuple(questions))


def _likely_title(text: str) -> str | None:
    """The sample has no titles, but collections do: take what it defines, or names most."""
    if (defined := _DEFINED.match(text)) and defined[1] not in ("It", "This", "There", "He", "She"):
        return defined[1]
    names = Counter(name.rstrip(".") for name in _INSIDE_A_SENTENCE.findall(text))
    return next((name for name, count in names.most_common(1) if count > 1), None)
