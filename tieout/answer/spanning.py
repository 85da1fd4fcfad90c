"""A question about several sources or things, as one inquiry for each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from operator import add
from pathlib import PurePosixPath
from typing import NamedTuple

from tieout.answer.inquiry import Inquiry
from tieout.answer.learned.tokens import tokens
from tieout.answer.lines.subject import is_of_company
from tieout.answer.plan import NoEvidenceError, Plan, Reading
from tieout.answer.wording import whose
from tieout.domain.answer import Claim
from tieout.domain.inventory import StoredDocument
from tieout.retrievers.auto.phrasing import without_instructions

_MOST_SOURCES = 8
_LEAST_CONFIDENCE = 0.3
_KINDS = r"(?:products?|documents?|sheets?|accounts?|funds?|cards?|polic(?:y|ies)|compan(?:y|ies))"
_OF_ALL = re.compile(
    rf"\b(?:(?:each|every|all|both|across|among|which)(?: of)?(?: (?:the|these|its))?"
    rf"|the (?:different|various)) +{_KINDS}\b",
    re.I,
)
_COMPARING = re.compile(
    r"\b(?:how do(?:es)?|compare[ds]?|comparison|differ(?:ences?|s)?"
    r"|between|both|each|versus|vs)\b",
    re.I,
)
_NEXT_QUESTION = re.compile(
    r"(?<=\?)\s+(?=\w[^.?]*\?)|[,;]? and (?=(?:what|how|which|who|when|where)\b)", re.I
)
_WORD = re.compile(r"[^\W_]+")


class Part(NamedTuple):
    """One that is not `named` by the question is left out if it has no answer."""

    name: str
    inquiry: Inquiry
    is_named: bool = True


def by_source(inquiry: Inquiry) -> list[Part]:
    """Empty where the question is about one source."""
    named, rest = _titles_named(inquiry)
    if len(named) > 1:
        return [_about(document, rest, inquiry, True) for document in named[:_MOST_SOURCES]]
    if len(inquiry.companies) > 1:
        return [
            _of_company(company, inquiry.subject, inquiry, True) for company in inquiry.companies
        ]
    if named or not (every := _OF_ALL.search(inquiry.subject)) or len(inquiry.relevant) < 2:
        return []
    rest = _OF_ALL.sub("what" if every[0].lower().startswith("which") else " ", inquiry.subject)
    by_name = {document.name: document for document in inquiry.relevant.values()}
    found = [by_name[hit.document] for hit in inquiry.hits if hit.document in by_name]
    if "compan" in every[0].lower():
        companies = dict.fromkeys([*(d.profile.company for d in found), *inquiry.known_companies])
        return [_of_company(c, rest, inquiry, False) for c in companies if c][:_MOST_SOURCES]
    sheets = [d for d in dict.fromkeys([*found, *by_name.values()]) if not d.profile.period]
    return [_about(document, rest, inquiry, False) for document in sheets[:_MOST_SOURCES]]


def by_question(inquiry: Inquiry) -> list[Part]:
    """Empty where it asks one thing. A later part leans on the first for its company."""
    questions = _NEXT_QUESTION.split(without_instructions(inquiry.question))
    if len(questions) < 2 or any(len(tokens(question)) < 2 for question in questions):
        return []
    first = inquiry.narrowed(questions[0], inquiry.documents)
    documents = _titles_named(first)[0] or list(first.relevant.values())
    parts = [Part(questions[0], first)]
    for question in questions[1:_MOST_SOURCES]:
        own = inquiry.narrowed(question, inquiry.documents)
        stands_alone = own.companies or _titles_named(own)[0]
        parts.append(Part(question, own if stands_alone else inquiry.narrowed(question, documents)))
    return parts


def within_its_source(inquiry: Inquiry) -> Inquiry:
    """Narrowed to the one product sheet that it names, if it does."""
    named = _titles_named(inquiry)[0]
    is_one = len(named) == 1 < len(inquiry.documents)
    return inquiry.narrowed(inquiry.question, named) if is_one else inquiry


def read(parts: Sequence[Part], read_one: Callable[[Inquiry], Reading]) -> Reading:
    readings, answered = [], 0
    for part in parts:
        try:
            reading = read_one(part.inquiry)
            if (reading.confidence or 0) < _LEAST_CONFIDENCE:
                raise NoEvidenceError("Nothing found there answers it")
        except NoEvidenceError as error:
            lacking = Claim(f"{part.name}: {error}.", "no_answer", reason=str(error))
            readings += [Reading((Plan(lacking, part.inquiry.demand),), None)] * part.is_named
        else:
            readings.append(reading)
            answered += 1
    if not answered:
        raise NoEvidenceError(f"Nothing answers it for {'; '.join(part.name for part in parts)}")
    return reduce(add, readings)


def _about(document: StoredDocument, question: str, inquiry: Inquiry, is_named: bool) -> Part:
    return Part(whose(document), inquiry.narrowed(_plain(question), [document]), is_named)


def _of_company(company: str, question: str, inquiry: Inquiry, is_named: bool) -> Part:
    documents = [document for document in inquiry.documents if is_of_company(company, document)]
    return Part(company, inquiry.narrowed(_plain(question), documents), is_named)


def _plain(question: str) -> str:
    """Without the comparing, and what held the names of the sources together."""
    words = " ".join(_COMPARING.sub(" ", question).split())
    return re.sub(r"(?:[ ,]+(?:and|or|the|of|for|with|to|in|on)\b){2,}(?=\W*$)", "", words)


def _titles_named(inquiry: Inquiry) -> tuple[list[StoredDocument], str]:
    """The undated documents, such as product sheets, that a word of their own names."""
    sheets = [document for document in inquiry.relevant.values() if not document.profile.period]
    words = {d.id: set(tokens(f"{d.profile.title} {PurePosixPath(d.name).stem}")) for d in sheets}
    uses = Counter(word for own in words.values() for word in own)
    asked = tokens(inquiry.subject)
    pairs = set(pairwise(asked))

    def naming(document: StoredDocument) -> set[str]:
        own, title = words[document.id], tokens(document.profile.title)
        # One word inside a title, such as "fixed", may be there for another reason.
        said = {word for pair in pairs if own.issuperset(pair) for word in pair}
        said |= {word for word in (*title[:1], *title[-1:]) if word in asked}
        return said if any(uses[word] == 1 and word.isalpha() for word in said) else set()

    named = [document for document in sheets if naming(document)]
    spent = {word for document in named for word in naming(document)}
    return named, _WORD.sub(lambda w: "" if spent & set(tokens(w[0])) else w[0], inquiry.subject)
