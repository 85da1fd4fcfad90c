"""The sentences that say why an item moved."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tieout.answer.formulas.tree import key_of
from tieout.answer.lines.phrasing import LIGHT_WORDS
from tieout.answer.memo import phrases
from tieout.answer.spans import Sentence, sentences_of
from tieout.domain.evidence import Prose
from tieout.text.amounts import Amount
from tieout.text.causes import CAUSE, JUDGEMENT, MOVEMENT, direction
from tieout.text.dating import current_period
from tieout.text.labels import OPTIONAL
from tieout.text.names import companies_named
from tieout.text.periods import PeriodParts, without_periods

_LOOSE_CAUSE = re.compile(
    r"\b(?:as(?! (?:an? |of|at|compared|well|follows|\w+ed\b))|after|when|amid)\b"
)
_DEGREE = re.compile(r"(?:\b(?:primar|main|larg|chief|princip|part|most|entir)\w*ly )$")
_REFERS_BACK = re.compile(
    rf"(?:This|These|That|It)\b|The (?:\S+ ){{0,3}}?(?:change|{MOVEMENT.pattern})s?\b"
    r"(?! (?:in|of) (?!fiscal|\d|\$))",
    re.I,
)
_MOVES = re.compile(rf"{MOVEMENT.pattern}|\b(?:changed?|was|were|totaled|amounted)\b", re.I)
_OF_THE_ITEM = re.compile(
    r"s? (?:in|of) ([^\s,]+(?: [^\s,]+){0,8}?)"
    r"(?=,| (?:was|is|were|of|by|from|to|in(?! the [A-Z])|for|during"
    r"|reflect\w+|result\w*|\w+ly|due|compared)\b|$)"
)
_BRINGS_ABOUT = re.compile(
    r" (?:(?P<up>lifted|raised|boosted|drove up|pushed up)|cut|lowered|reduced|pushed down) "
    r"(?P<item>(?:[a-z&-]+ ){1,5}?)(?:to|by) "
)
_IDLE = LIGHT_WORDS | (OPTIONAL - {"expense", "net"}) | key_of("consolidated worldwide")


@dataclass(frozen=True, slots=True)
class Explanation:
    """`topic` says that the item moved. The words at `start:end` of `prose` say why.

    `opening` is the item's sentence before the topic, which may hold the figures and the period.
    """

    topic_prose: Prose
    topic: Sentence
    prose: Prose
    sentence: Sentence
    start: int
    end: int
    direction: int
    shown_by: Literal["cue", "conjunction", "order"]
    opening: Sentence | None = None

    @property
    def statement(self) -> str:
        """The topic without the cause, whose figures and dates are those of other things."""
        is_one = self.topic is self.sentence and self.start > self.topic.start
        return self.topic.text[: self.start - self.topic.start if is_one else None]

    @property
    def figures(self) -> list[Amount]:
        return list(self._leant_on.figures) if self._leant_on else self._own_figures

    @property
    def _own_figures(self) -> list[Amount]:
        return [amount for amount in self.topic.figures if amount.start < len(self.statement)]

    @property
    def _leant_on(self) -> Sentence | None:
        return None if self._own_figures else self.opening

    @property
    def is_a_judgement(self) -> bool:
        return bool(JUDGEMENT.search(self.statement))

    @property
    def period(self) -> PeriodParts | None:
        own, stated = self.prose.document.profile.period, current_period(self.statement)
        earlier = current_period(self._leant_on.text) if self._leant_on else None
        return stated or earlier or PeriodParts.of(own)


def explanations(names: Sequence[str], paragraphs: Sequence[Prose]) -> Iterator[Explanation]:
    """`names` are the ways to write the item, and `paragraphs` are in reading order."""
    keys = {key_of(name) - _IDLE for name in names} - {frozenset()}
    located = [(prose, sentence) for prose in paragraphs for sentence in sentences_of(prose)]
    last: tuple[Prose, Sentence] | None = None
    for index, (prose, topic) in enumerate(located):
        if moved := _movement_of(keys, topic.text, prose):
            later = [pair for pair in located[index + 1 : index + 3] if _follows(pair[0], prose)]
            before = last[1] if last and _follows(prose, last[0]) else None
            found = _after(moved, prose, topic, later)
            yield from (replace(each, opening=before) for each in found)
            last = (prose, topic) if topic.figures else last
        for verb in _BRINGS_ABOUT.finditer(topic.text):
            if key_of(phrases.core(verb["item"])) - _IDLE in keys and phrases.core(
                topic.text[: verb.start()]
            ):
                place = topic.start, topic.start + verb.start()
                yield Explanation(
                    prose, topic, prose, topic, *place, 1 if verb["up"] else -1, "cue"
                )


def _after(
    moved: re.Match[str], prose: Prose, topic: Sentence, following: Sequence[tuple[Prose, Sentence]]
) -> Iterator[Explanation]:
    said, own = (
        MOVEMENT.search(topic.text, moved.start() if moved.lastgroup else 0),
        CAUSE.search(topic.text, moved.end()),
    )
    way = direction(said) if said and (not own or said.start() < own.start()) else 0
    if not moved.lastgroup and moved[0] in ("was", "were") and not topic.figures:
        return
    if own:
        yield Explanation(prose, topic, prose, topic, *_from(own, topic), way, "cue")
        return
    for other, sentence in following:
        if not _REFERS_BACK.match(sentence.text):
            break
        if cue := CAUSE.search(sentence.text):
            yield Explanation(prose, topic, other, sentence, *_from(cue, sentence), way, "cue")
            return
    if way and (cue := _LOOSE_CAUSE.search(topic.text, moved.end())):
        yield Explanation(prose, topic, prose, topic, *_from(cue, topic), way, "conjunction")
    elif way and following and following[0][0] is prose and not (after := following[0][1]).figures:
        yield Explanation(prose, topic, prose, after, after.start, after.end, way, "order")


def _movement_of(keys: set[frozenset[str]], sentence: str, prose: Prose) -> re.Match[str] | None:
    """The verb whose subject the item is, or the noun in "the increase in …". Not a cause's own."""
    company, cue = prose.document.profile.company, CAUSE.search(sentence)
    limit = cue.start() if cue and cue.start() else len(sentence)
    heading = key_of(prose.section) - _IDLE
    for moved in _MOVES.finditer(sentence, 0, limit):
        lead = companies_named(sentence[: moved.start()], [company] if company else [])[1]
        lead = re.sub(r"\([A-Z&]+\)|\bin dollars\b", "", lead)
        subjects = list(phrases.subjects(without_periods(lead)))
        if after := moved.lastgroup and _OF_THE_ITEM.match(sentence, moved.end()):
            subjects.append(phrases.core(without_periods(after[1])))
        for own in (key_of(subject) - _IDLE for subject in subjects if "percent" not in subject):
            # Under the heading "Europe", "Revenue rose" is about Europe's.
            if own and any(own <= key <= own | heading for key in keys):
                return moved
    return None


def _follows(later: Prose, earlier: Prose) -> bool:
    return later.document is earlier.document and later.position - earlier.position in (0, 1)


def _from(cue: re.Match[str], sentence: Sentence) -> tuple[int, int]:
    degree = _DEGREE.search(sentence.text, 0, cue.start())
    start = (degree or cue).start()
    return sentence.start + start, sentence.start + len(sentence.text.rstrip(". "))
