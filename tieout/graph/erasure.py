"""Erasing what answers, runs and the log of corrections hold of a removed document.

Their nodes stay, with their verdicts and scores. What they quoted of the document, and what was
worked out from it, goes.
"""

import json
import re
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from tieout.domain.inventory import Removal
from tieout.graph.connection import Connection, Record
from tieout.text.quotations import quoting, words_in

ERASED = "[erased with its document]"

_ROWS_A_BATCH = 500
_FEWEST_WORDS = 3
_QUOTED = re.compile("“([^“”]+)”")
_NO_FIGURE = {"value": None, "unit": None, "scale": None}
_JSON_PROPERTIES = ("citations", "program", "alternatives", "outcome")


def erase_removed(connection: Connection, traces: Collection[str] = ()) -> Removal:
    """For the holder of the writers' lock, before retired nodes are purged. It can be repeated.

    A file that the corpus still holds under another name was renamed, and what cites it follows.
    `traces` are as `lingering` returns them.
    """
    removed = connection.read("removed_documents")
    if not removed and not traces:
        return Removal()
    if renamed := {row["name"]: row["twin"] for row in removed if row["twin"]}:
        _rewrite(connection, renamed, (), _Renaming(renamed))
    gone = [row for row in removed if not row["twin"]]
    uncited = connection.read_bulk("uncited_texts") if gone else []
    texts = (
        text["text"]
        for row in gone
        for text in connection.read_bulk("revision_texts", id=row["id"])
    )
    removal = erase(
        connection, [*(row["name"] for row in gone), *traces], _quotations(uncited, texts)
    )
    connection.write("erase_corrections", names=list(renamed))
    connection.write("erase_community_names", "erasure_done", ids=[row["id"] for row in removed])
    return removal


def erase(
    connection: Connection, names: Collection[str], quotations: Mapping[str, float]
) -> Removal:
    """Erase what cites or names some documents, and the `quotations` that `quoting` has found."""
    if not names:
        return Removal()
    eraser = _Eraser(names, quotations)
    _rewrite(connection, names, quotations, eraser)
    connection.write("erase_corrections", names=list(names))
    return eraser.removal


def lingering(connection: Connection, names: Collection[str]) -> list[str]:
    """Those of documents that were removed, by an earlier release, but not erased."""
    citing = {name: json.dumps({"document": name}, ensure_ascii=False)[1:-1] for name in names}
    return [row["name"] for row in connection.read("lingering_names", citing=citing)]


def _quotations(uncited: Sequence[Record], source: Iterable[str]) -> dict[str, float]:
    """As `quoting` gives them, and the texts that quote a label which their question does not."""
    labels = {
        row["text"]: [label for label in _QUOTED.findall(row["text"]) if label not in row["asked"]]
        for row in uncited
    }
    long_enough = (text for text in labels if len(words_in(text)) >= _FEWEST_WORDS)
    found = quoting([*long_enough, *(label for own in labels.values() for label in own)], source)
    return {
        text: found.get(text, 0.0)
        for text, own in labels.items()
        if text in found or any(label in found for label in own)
    }


def _rewrite(
    connection: Connection,
    names: Collection[str],
    texts: Collection[str],
    change: Callable[[Record], None],
) -> None:
    """Let `change` alter each answer that holds a name or a text, and store the result."""
    # A name stands in prose and in JSON, with and without escapes beyond ASCII.
    quoted = (json.dumps(name, ensure_ascii=flag) for name in names for flag in (True, False))
    spellings = {*names, *(spelling[1:-1] for spelling in quoted)}
    rows: dict[str, Record] = {}
    for found in connection.read_bulk("answers_holding", names=list(spellings), texts=list(texts)):
        before, after = _parsed(found), _parsed(found)
        change(after)
        for old, new in zip(_nodes(before), _nodes(after), strict=True):
            if changes := {key: value for key, value in new.items() if value != old.get(key)}:
                row = rows.setdefault(old["id"], {"id": old["id"], "changes": {}})
                row["changes"] |= _serialised(changes)
    connection.write_rows("erase_texts", rows.values(), _ROWS_A_BATCH)


def _nodes(found: Record) -> Iterator[Record]:
    yield from (found["answer"], found["question"], *found["claims"])


def _parsed(found: Record) -> Record:
    def parsed(node: Record) -> Record:
        # The `outcome` of a check is a word, and that of an experiment is JSON.
        held = (key for key in _JSON_PROPERTIES if node.get(key, "").startswith(("[", "{")))
        return node | {key: json.loads(node[key]) for key in held}

    claims = sorted(found["claims"], key=lambda claim: int(claim["id"].rpartition(":")[2]))
    nodes = {"answer": parsed(found["answer"]), "question": dict(found["question"])}
    return found | nodes | {"claims": list(map(parsed, claims))}


def _serialised(changes: Record) -> Record:
    held = (key for key in _JSON_PROPERTIES if key in changes)
    return changes | {key: json.dumps(changes[key], ensure_ascii=False) for key in held}


def _mention_of(names: Collection[str]) -> re.Pattern[str]:
    """Finds a name that is no part of a longer one, as "a.md" is of "data.md" and "2023/a.md"."""
    return re.compile(rf"(?<![\w./-])(?:{'|'.join(map(re.escape, names))})(?![\w/-]|\.\w)")


class _Renaming:
    def __init__(self, names: Mapping[str, str]) -> None:
        self._names, self._mention = names, _mention_of(names)

    def __call__(self, found: Record) -> None:
        for node in _nodes(found):
            node |= self._renamed(node)

    def _renamed(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {key: self._renamed(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self._renamed(item, key) for item in value]
        if key == "document":
            return self._names.get(value, value)
        if key in ("reason", "place", "evidence", "shown") and value:
            return self._mention.sub(lambda name: self._names[name[0]], value)
        return value


class _Eraser:
    """Changes one answer at a time, and notes in `removal` those that lose evidence."""

    def __init__(self, names: Collection[str], quotations: Mapping[str, float]) -> None:
        self._names, self._mention, self._quotations = set(names), _mention_of(names), quotations
        self.removal = Removal()

    def __call__(self, found: Record) -> None:
        answer, question, run = found["answer"], found["question"], found["run"]
        # An earlier version of the document is known only by what claims have quoted of it.
        quoted = [claim["text"] for claim in found["claims"] if self._rests_on_it(claim, answer)]
        shares = quoting([question["text"]], quoted if run else ())
        if self._erase_answer(answer, found["claims"]):
            if run is None:
                self.removal.answers[answer["id"]] = question["text"]
            elif run["kind"] == "check":
                self.removal.checks[run["id"]] = run["memo"]
        self._erase_gold(question)
        if 1 in (shares.get(question["text"]), self._quotations.get(question["text"])):
            # Its id hashes its text, and whoever gives that text again must get a node that has it.
            question |= {"id": f"question:{uuid.uuid4().hex}", "text": ERASED}
            answer |= {key: ERASED for key in ("figure", "name") if "figure" in answer}

    def _erase_answer(self, answer: Record, claims: list[Record]) -> bool:
        """Returns whether a claim has lost its evidence."""
        outcome = answer["outcome"] if isinstance(answer.get("outcome"), dict) else {}
        places = [c for c in outcome.get("citations", ()) if self._mention.search(c["place"])]
        # Another system's answer cites pages and quotations, which its claim does not hold.
        lost = [c for c in claims if self._rests_on_it(c, answer)] or (claims if places else [])
        alternatives = answer["alternatives"]
        answer["alternatives"] = [c for c in alternatives if not self._rests_on_it(c, answer)]
        if not (lost or places or self._tells_of_it(answer.get("reason"))):
            return False
        for claim in lost:
            claim |= self._erased(claim) | {"name": ERASED, "stale": True}
        text = " ".join(claim["text"] for claim in claims) or ERASED
        answer |= {key: new for key, new in [("text", text), ("reason", ERASED)] if key in answer}
        if lost:
            answer |= _NO_FIGURE
        for place in places:
            place["place"] = ERASED
        for claim, stored in zip(outcome.get("claims", ()), claims, strict=False):
            if stored in lost:
                claim |= self._erased(claim)
        if outcome.get("answer"):
            outcome["answer"] = text
        return bool(lost)

    def _erase_gold(self, question: Record) -> None:
        """An experiment's question goes with its evidence, as it may be made from that."""
        evidence = question.get("evidence", [])
        if any(map(self._mention.search, evidence)) or question.get("answer") in self._quotations:
            question |= {key: ERASED for key in ("text", "answer") if key in question}
            question["evidence"] = [ERASED if self._mention.search(e) else e for e in evidence]

    def _rests_on_it(self, claim: Record, answer: Record) -> bool:
        """An LLM's claim that cites nothing may come from whatever the LLM was shown."""
        if claim["citations"]:
            return any(cited["document"] in self._names for cited in claim["citations"])
        was_shown = not self._names.isdisjoint(answer.get("shown", self._names))
        is_by_llm = answer.get("reader", "local") != "local" and claim["text"] != ERASED
        return (is_by_llm and was_shown) or self._tells_of_it(claim["text"])

    def _tells_of_it(self, text: str | None) -> bool:
        return bool(text and (text in self._quotations or self._mention.search(text)))

    def _erased(self, claim: Record) -> Record:
        kept = [cited for cited in claim["citations"] if cited["document"] not in self._names]
        working: Record = {"reason": None, "formula": None, "program": []}
        return {"text": ERASED, "citations": kept, **working, **_NO_FIGURE}
