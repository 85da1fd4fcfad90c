"""All the lessons that the reader is fitted on."""

from collections.abc import Sequence

from tieout.answer.learned.asked import Asked
from tieout.answer.learned.matching import Match
from tieout.eval.context import Context, Exercise
from tieout.training.reader.absences import absences
from tieout.training.reader.generated import generate
from tieout.training.reader.lessons import Lesson, common_words, lesson_of
from tieout.training.reader.packs import sheet_of


def course(contexts: Sequence[Context], generated_each: int, seed: int = 0) -> list[Lesson]:
    # Half have the table before the text, as documents differ in that.
    sheets = [(c.name, sheet_of(c, table_first=i % 2 == 0)) for i, c in enumerate(contexts)]
    given = [
        (group, Asked.read(exercise.question), sheet, exercise)
        for context, (group, sheet) in zip(contexts, sheets, strict=True)
        for exercise in context.exercises
    ]
    made = [(own, Asked.read(own.question)) for own in generate(sheets, generated_each, seed)]
    common = common_words([g[:3] for g in given] + [(m.group, a, m.sheet) for m, a in made])
    lessons = [lesson_of(g, Match(asked, sheet, common), own) for g, asked, sheet, own in given]
    for (group, question, sheet, option), asked in made:
        match = Match(asked, sheet, common)
        lessons.append(
            Lesson(group, match, Exercise(question), option.shape, option, is_generated=True)
        )
    return [*lessons, *absences(lessons, seed)]
