"""Lessons in what is not there, so that the reader learns to decline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from tieout.answer.learned.asked import Asked
from tieout.answer.learned.matching import Match
from tieout.answer.learned.sheet import Sheet
from tieout.answer.learned.tokens import tokens
from tieout.training.reader.lessons import Lesson


def absences(lessons: Sequence[Lesson], seed: int) -> Iterator[Lesson]:
    """For about half of them: another table's question or row, or its own evidence taken out."""
    random = Random(seed)
    labels = sorted({e.own for lesson in lessons for e in lesson.match.sheet.entries if e.column})
    for lesson in lessons:
        draw, match = random.random(), lesson.match
        changed: tuple[str, Sheet] | None = None
        if draw < 0.2 or (lesson.intent == "prose" and draw < 0.6):
            changed = _foreign(lesson, random.choice(lessons).match.sheet)
        elif draw < 0.4:
            changed = _other_row(lesson, random.choice(labels))
        elif draw < 0.52 or lesson.intent == "prose":
            changed = _without_evidence(lesson)
        if changed:
            absent = Match(Asked.read(changed[0]), changed[1], match.common)
            yield Lesson(lesson.group, absent, lesson.exercise, None, is_present=False)


def _foreign(lesson: Lesson, sheet: Sheet) -> tuple[str, Sheet] | None:
    telling = lesson.match.telling
    is_there_too = telling <= sheet.vocabulary
    return None if is_there_too else (lesson.match.asked.text, sheet)


def _other_row(lesson: Lesson, label: str) -> tuple[str, Sheet] | None:
    sheet, question = lesson.match.sheet, lesson.match.asked.text
    if lesson.option is None or set(tokens(label)) - lesson.match.common <= sheet.vocabulary:
        return None
    own = sheet.entries[lesson.option.figures[0]].own
    changed, count = re.subn(re.escape(own), lambda _: label, question, count=1, flags=re.I)
    return (changed, sheet) if own and count else None


def _without_evidence(lesson: Lesson) -> tuple[str, Sheet] | None:
    """Only where the question names the row, and no other row or sentence says the same."""
    match, pack = lesson.match, lesson.match.sheet.pack
    if lesson.intent == "prose" and lesson.quote:
        left = tuple(prose for prose in pack.paragraphs if prose is not lesson.quote[0])
        return match.asked.text, Sheet(replace(pack, paragraphs=left))
    entries = [match.sheet.entries[i] for i in lesson.option.figures] if lesson.option else []
    if not entries or not pack.table or len({entry.line for entry in entries}) > 1:
        return None
    own = set(tokens(entries[0].own))
    if not entries[0].column or not own - match.common or not own <= match.words:
        return None
    cells = tuple(c for c in pack.table.cells if not own <= set(tokens(c.row_label)))
    left = tuple(prose for prose in pack.paragraphs if not own <= set(tokens(prose.text)))
    return match.asked.text, Sheet(
        replace(pack, table=replace(pack.table, cells=cells), paragraphs=left)
    )
