"""FinDoc-RAG's levels L0 to L8. A model is shown excerpts, and writes a question and its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from tieout.domain.inventory import StoredDocument
from tieout.eval.bench import Bench
from tieout.eval.generation.drafts import Draft, Dropped
from tieout.eval.generation.levels.checking import checked
from tieout.eval.generation.levels.library import Excerpt, Library
from tieout.eval.generation.levels.material import Material, Picker
from tieout.eval.generation.levels.replies import Written
from tieout.eval.generation.levels.rules import PERSONAS, Rule, named
from tieout.ingest.enrich.progress import Progress
from tieout.models.llm import NoReplyError, Request
from tieout.models.llm.numbered import NumberedList

__all__ = ["drafts", "named"]

_REPLY_TOKENS = 400
_MOST_EXCERPT_TOKENS = 2500


def drafts(
    bench: Bench,
    documents: Sequence[StoredDocument],
    count: int,
    rules: Sequence[Rule],
    personas: Sequence[str],
    random: Random,
    notes: list[str],
) -> Iterator[Draft]:
    """The levels take turns, so that a run that is stopped early has some of each."""
    assert bench.llm is not None
    picker = Picker(Library(bench, documents), personas or PERSONAS, random)
    lacks = {rule: picker.lack_for(rule) for rule in rules}
    notes += [f"There is no {rule.name}, as {lack}." for rule, lack in lacks.items() if lack]
    possible = [rule for rule in rules if not lacks[rule]]
    turns = list(islice(cycle(possible), count))
    progress = Progress("Levels", len(turns))
    for rule in turns:
        material, request = _fitted(picker.material(rule), bench)
        (reply,) = bench.llm.each([request])
        progress.step()
        if isinstance(reply, NoReplyError):
            yield Dropped(rule.name, "", "reply", str(reply))
        else:
            yield checked(reply, material, bench)


def _fitted(material: Material, bench: Bench) -> tuple[Material, Request[Written]]:
    """Each group of excerpts gets the same share of the model's window."""
    assert bench.llm is not None

    def request(lines: Sequence[str]) -> Request[Written]:
        data = "\n".join([*material.brief, *lines]).strip()
        messages = bench.prompts.messages("generate", data, *material.rule.prompts)
        return Request(messages, Written, _REPLY_TOKENS)

    room = min(bench.llm.room(request([])), _MOST_EXCERPT_TOKENS)
    groups = [_within(group, room / len(material.groups)) for group in material.groups]
    numbered = NumberedList[Excerpt]()
    for group in groups:
        for excerpt in group:
            numbered.add(excerpt, excerpt.text, excerpt.heading if excerpt is group[0] else None)
    return replace(material, groups=groups), request(numbered.lines)


def _within(group: Sequence[Excerpt], tokens: float) -> list[Excerpt]:
    fitting = NumberedList[Excerpt](tokens)
    for excerpt in group:
        fitting.add(excerpt, excerpt.text, None if fitting.items else excerpt.heading)
    return fitting.items
