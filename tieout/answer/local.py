"""The reader that needs no LLM. It tries its ways of reading from the strictest to the freest."""

from collections.abc import Callable
from functools import partial

from tieout.answer.formulas import reader as formulas
from tieout.answer.inquiry import Inquiry
from tieout.answer.learned import reader as learned
from tieout.answer.lines import reader as lines
from tieout.answer.lines.candidates import Finder
from tieout.answer.plan import NoEvidenceError, Reading


def read(inquiry: Inquiry) -> Reading:
    finder = Finder(inquiry.store, inquiry.documents)
    ways: list[Callable[[], Reading]] = [
        partial(lines.read, inquiry, finder),
        partial(formulas.read, inquiry, finder, inquiry.formulas),
    ]
    doubtful: list[Reading] = []
    errors: list[NoEvidenceError] = []
    for way in ways:
        try:
            reading = way()
        except NoEvidenceError as error:
            errors.append(error)
            continue
        if not reading.is_in_doubt:
            return reading
        doubtful.append(reading)
    final = next((error for error in errors if error.is_final), None)
    if not final and (not doubtful or inquiry.is_on_an_excerpt):
        try:
            return learned.read(inquiry)
        except NoEvidenceError as error:
            errors.append(error)
    if doubtful:
        return doubtful[0]
    raise final or errors[0]
