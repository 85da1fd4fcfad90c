"""Exercises as lessons: each with the shape and the figures, or the words, that answer it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.answer.learned import outcome
from tieout.answer.learned.asked import Asked
from tieout.answer.learned.matching import Match
from tieout.answer.learned.options import Option, Options
from tieout.answer.learned.sheet import Entry, Sheet
from tieout.answer.learned.tokens import tokens
from tieout.answer.program import run
from tieout.answer.quantity import ProgramError
from tieout.answer.shapes import SELECTIONS
from tieout.domain.evidence import Prose
from tieout.eval.context import Exercise
from tieout.text.numbers import read_figure

# Several programs may give one number. These words say which is meant.
_HINTS = {
    "percent_change": r"(?:percent|%|growth|rate).*(?:change|crease|grow|decl)"
    r"|(?:change|crease).*percent",
    "share": r"percent|%|portion",
    "ratio": r"ratio|times|per\b",
    "average": r"average|mean",
    "sum": r"total|sum|combined",
    "difference": r"change|differ|crease|more|less|how much",
    "count_above": r"how many.*(?:exceed|above|more|greater|over|higher|larger)",
    "count_below": r"how many.*(?:below|less|under|lower|smaller)",
    "above": r"which.*(?:exceed|above|more than|greater than|over|higher than)",
    "below": r"which.*(?:below|less than|under|lower than)",
    "max": r"high|large|great|most|more|bigg|max|long",
    "min": r"low|small|least|less|fewe|min|short",
    "sum_as_share": r"percent|%|portion",
    "difference_of_averages": r"(?:change|differ|crease).*average|average.*(?:change|differ)",
    "difference_of_ratios": r"(?:change|differ|crease)",
    "product": r"^",
    "lookup": r"^",
    "lookups": r"^",
}
_WIDE = 10


@dataclass(frozen=True, slots=True)
class Lesson:
    """`group` keeps all that is about one table in one fold. `intent` is None if unknown."""

    group: str
    match: Match
    exercise: Exercise
    intent: str | None
    option: Option | None = None
    quote: tuple[Prose, int, int] | None = None
    is_present: bool = True
    is_generated: bool = False

    def is_met_by(self, option: Option) -> bool:
        """The same answer from the same figures, wherever those are printed."""
        if self.option is None:
            return False
        if _numbers(self.match, option) != _numbers(self.match, self.option):
            return False
        if self.is_generated:
            same = option.shape == self.option.shape and not option.is_unsigned
            return same and option.figures == self.option.figures
        return option == self.option or answers(self.match, option, self.exercise)


def common_words(questions: Sequence[tuple[str, Asked, Sheet]]) -> frozenset[str]:
    """The words that questions on several tables have, and often where the source has not."""
    used, foreign = defaultdict(set), defaultdict(set)
    for group, asked, sheet in questions:
        for word in filter(str.isalpha, asked.tokens):
            used[word].add(group)
            if word not in sheet.vocabulary:
                foreign[word].add(group)
    return frozenset(w for w, own in foreign.items() if len(own) >= max(4, 0.25 * len(used[w])))


def lesson_of(group: str, match: Match, exercise: Exercise) -> Lesson:
    quote = _quote(match, exercise)
    is_of_text = exercise.kind.endswith("from text") and exercise.number is None
    if not is_of_text and (option := _search(match, exercise)):
        return Lesson(group, match, exercise, option.shape, option, quote)
    intent = "prose" if quote and exercise.number is None else "other" if exercise.kind else None
    is_a_lookup = exercise.texts and exercise.number is not None
    return Lesson(group, match, exercise, "lookup" if is_a_lookup else intent, None, quote)


def answers(match: Match, option: Option, exercise: Exercise) -> bool:
    picked = outcome.picked(match, option)
    if exercise.number is None:
        return len(picked) == len(exercise.texts) and all(
            any(_is_named(entry, text, option.shape) for entry in picked) for text in exercise.texts
        )
    if option.shape in SELECTIONS:
        source = picked[0].source if option.shape == "lookup" else None
        if source is None or source.value is None:
            return False
        return any(exercise.has_value(sign * source.value, source.scale) for sign in (1, -1))
    sources = [match.sheet.entries[index].source for index in option.figures]
    try:
        result, _ = run(outcome.program(match, option), sources)
    except ProgramError:
        later, earlier = (source.value or Decimal(0) for source in (sources[0], sources[-1]))
        is_a_change = option.shape == "percent_change" and bool(earlier)
        return is_a_change and exercise.has_value((later - earlier) * 100 / earlier, 1)
    return exercise.has_value(result.value, result.scale)


def _is_named(entry: Entry, text: str, shape: str) -> bool:
    if shape in ("lookup", "lookups") and (figure := read_figure(text)):
        return entry.source.value is not None and abs(entry.source.value) == abs(figure.value)
    if shape == "lookup":
        return text == entry.source.text
    is_its_year = shape != "lookups" and len(text) < 25 and str(entry.year)[2:] in text
    return is_its_year or any(
        tokens(text) == tokens(own) != () for own in (entry.own, entry.beside)
    )


def _numbers(match: Match, option: Option) -> list[float]:
    return sorted(abs(match.sheet.entries[index].number or 0) for index in option.figures)


def _search(match: Match, exercise: Exercise) -> Option | None:
    """The program that gives the answer from the figures that best match the question."""
    entries = match.sheet.entries
    fits = {index: _fit(match, entries[index], exercise) for index in match.considered}
    ranked = sorted(fits, key=lambda index: -fits[index])[:_WIDE]
    shapes = [s for s, hint in _HINTS.items() if re.search(hint, exercise.question, re.I)]
    if exercise.texts:
        shapes = [shape for shape in shapes if shape in (*SELECTIONS, "max", "min")]
    elif exercise.facts or exercise.kind:
        shapes = list(dict.fromkeys([*shapes[:-2], "difference", "ratio", "sum", "percent_change"]))

    def merit(option: Option) -> tuple[float, int]:
        mean = sum(fits.get(index, 0) for index in option.figures) / len(option.figures)
        is_whole = option.shape not in ("lookups", "sum", "average")
        wider = (
            0.03
            * len(option.figures)
            * is_whole
            * (option.shape in (*SELECTIONS, "max", "min") or "count" in option.shape)
        )
        return round(mean + wider - 0.01 * option.is_unsigned, 2), -shapes.index(option.shape)

    options = sorted(Options(match, ranked).of(shapes), key=merit, reverse=True)
    return next(
        (o for o in options if _may_be(match, o, exercise) and answers(match, o, exercise)), None
    )


def _may_be(match: Match, option: Option, exercise: Exercise) -> bool:
    if not exercise.facts or exercise.texts or option.shape.startswith("count"):
        return True
    used = {abs(match.sheet.entries[index].source.value or 0) for index in option.figures}
    return used - {0} == exercise.facts - {0}


def _fit(match: Match, entry: Entry, exercise: Exercise) -> float:
    asked, value = match.asked, entry.source.value
    stated = [figure.value for text in exercise.texts if (figure := read_figure(text))]
    known = exercise.facts | {
        abs(number) for number in (*stated, exercise.number) if number and exercise.texts
    }
    own = match.overlap(entry.own)
    return (
        match.covered(entry.tokens) * (1 if entry.column else 0.6)
        + 0.4 * max(own.recall, 0) * bool(entry.column)
        - 0.05 * match.overlap(entry.beside).missing * bool(entry.column)
        + 0.3 * (entry.year in asked.spanned)
        + 2 * (value is not None and abs(value) in known)
        + 0.8 * (not entry.column and exercise.kind.endswith("from text"))
        + 0.5 * (tokens(entry.own) in map(tokens, exercise.texts) and bool(tokens(entry.own)))
    )


def _quote(match: Match, exercise: Exercise) -> tuple[Prose, int, int] | None:
    """Where the answer's words stand. If in several places, where most of the question's do."""
    if len(exercise.texts) != 1 or exercise.cells:
        return None
    places = _places(match.sheet.pack.paragraphs, " ".join(exercise.texts[0].split()))

    def fit(place: tuple[Prose, int, int]) -> float:
        prose, start, end = place
        return match.covered(frozenset(tokens(prose.text[max(0, start - 120) : end + 80])))

    return max(places, key=fit, default=None)


def _places(paragraphs: Sequence[Prose], text: str) -> Iterator[tuple[Prose, int, int]]:
    for prose in paragraphs:
        for found in re.finditer(re.escape(text.rstrip(".") or text), prose.text):
            yield prose, *found.span()
