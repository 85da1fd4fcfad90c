"""Questions of several hops. A set's passages make one collection, with a page for each."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tieout.eval.dataset import Dataset, Gold, Question

_CAPITALISED = r"[A-ZÀ-Þ0-9][\w.'’&!-]*"
_NAME = rf"{_CAPITALISED}(?: (?:(?:of|the|and|in|de|for|a|to|on|&) )*{_CAPITALISED})*"
_DEFINED = re.compile(
    rf"[\"`' ]*({_NAME})[\"' ]*(?:\(.{{0,200}}?\) ?)*(?:,[^.]{{0,120}}?, )?(?:is|was|are|were) "
)
_INSIDE_A_SENTENCE = re.compile(rf"(?<=[a-z,] )(?=[A-Z]){_NAME}")


def hotpotqa(folder: Path) -> Dataset:
    """Yang et al., 2018: corpus.json and questions.json."""
    texts = {title: "".join(parts) for title, parts in _json(folder / "corpus.json").items()}
    pages = {title: page for page, title in enumerate(texts, 1)}
    questions = [
        Question(
            item["_id"],
            item["question"],
            _gold("hotpotqa", (pages[title] for title, _ in item["supporting_facts"])),
            item["answer"],
            item["type"],
        )
        for item in _json(folder / "questions.json")
    ]
    return _collection("hotpotqa", texts.items(), questions)


def musique(folder: Path) -> Dataset:
    """Trivedi et al., 2022: corpus.json and questions.json. Titles are not unique."""
    passages = [(each["title"], each["text"]) for each in _json(folder / "corpus.json")]
    pages = {passage: page for page, passage in enumerate(passages, 1)}

    def question(item: dict[str, Any]) -> Question:
        supporting = (each for each in item["paragraphs"] if each["is_supporting"])
        return Question(
            item["id"],
            item["question"],
            _gold("musique", (pages[each["title"], each["paragraph_text"]] for each in supporting)),
            item["answer"],
            f"{len(item['question_decomposition'])} hops",
            aliases=tuple(item["answer_aliases"]),
        )

    return _collection("musique", passages, list(map(question, _json(folder / "questions.json"))))


def musique_train(folder: Path) -> Dataset:
    """A sample of MuSiQue's training split: questions.md. The pooled passages are its corpus."""
    pages: dict[str, int] = {}
    questions = []
    items = (folder / "questions.md").read_text("utf-8").split("**Question:**")[1:]
    for number, item in enumerate(items):
        text, answer, context = map(str.strip, re.split(r"\*\*(?:Answer|Context):\*\*", item))
        passages = filter(None, map(str.strip, context.split("\n\n")))
        gold = _gold("musique-train", (pages.setdefault(p, len(pages) + 1) for p in passages))
        questions.append(Question(str(number), text, gold, answer))
    titled = ((_likely_title(text), text) for text in pages)
    note = "The shipped GNN was trained on these questions, so they overrate `gnn` and `auto`."
    return _collection("musique-train", titled, questions, note)


def _json(file: Path) -> Any:
    return json.loads(file.read_text("utf-8"))


def _gold(name: str, pages: Iterable[int]) -> tuple[Gold, ...]:
    return tuple(Gold(f"{name}.jsonl", page) for page in dict.fromkeys(pages))


def _collection(
    name: str,
    passages: Iterable[tuple[str | None, str]],
    questions: Sequence[Question],
    *notes: str,
) -> Dataset:
    lines = "".join(json.dumps({"title": title, "text": text}) + "\n" for title, text in passages)
    return Dataset(name, tuple(questions), texts={f"{name}.jsonl": lines}, notes=notes)


def _likely_title(text: str) -> str | None:
    """The sample has no titles, but collections do: take what it defines, or names most."""
    if (defined := _DEFINED.match(text)) and defined[1] not in ("It", "This", "There", "He", "She"):
        return defined[1]
    names = Counter(name.rstrip(".") for name in _INSIDE_A_SENTENCE.findall(text))
    return next((name for name, count in names.most_common(1) if count > 1), None)
