"""Whether a model's question can be understood by someone who has not seen its sources."""

import re
from collections.abc import Sequence

from tieout.answer.wording import listed, whose
from tieout.domain.answer import Citation, Claim
from tieout.domain.inventory import StoredDocument
from tieout.text.clean import storable
from tieout.text.names import companies_named
from tieout.text.periods import mentioned_periods

_SHOWN = r"documents?|texts?|excerpts?|passages?|paragraphs?|tables?|quotes?|sentences?|sources?"
_POINTS_AT_A_SOURCE = re.compile(
    rf"\b(?:this|these|those|the|given|provided|following) (?:{_SHOWN})\b(?! of\b)"
    r"|\bthis (?:report|story|section|page)\b|\b(?:mentioned|described|shown|listed) (?:above|here)"
    r"|\byou (?:are talking|mentioned)|\[\d+\]|(?-i:\b[cp]\d+\b)|\{result\}",
    re.I,
)
_FEWEST_WORDS, _MOST_WORDS = 4, 70


def tidied(text: str) -> str:
    return storable(" ".join(text.split()))


def why_unclear(question: str) -> str | None:
    if not _FEWEST_WORDS <= len(question.split()) <= _MOST_WORDS or "?" not in question:
        return "it is not one question"
    found = _POINTS_AT_A_SOURCE.search(question)
    return found and f"it says “{found[0]}”, which means nothing without its sources"


def names(text: str, document: StoredDocument) -> bool:
    """A report by any form of its company's name, and a product sheet by its title."""
    name = whose(document)
    is_by_a_company = document.profile.period and companies_named(text, [name])[0]
    return bool(is_by_a_company) or name.casefold() in text.casefold()


def standing_alone(
    question: str, documents: Sequence[StoredDocument], claims: Sequence[Claim]
) -> str:
    """With the company and the period before it, where it does not name them."""
    cells = [c for claim in claims for c in claim.citations if isinstance(c, Citation)]
    lacks_a_period = not mentioned_periods(question)

    def missing(document: StoredDocument) -> str:
        periods = (cell.period for cell in cells if cell.period and cell.document == document.name)
        latest = max(periods, key=lambda period: period.fiscal_year, default=None)
        when = (latest or document.profile.period) if lacks_a_period else None
        is_needed = not names(question, document) or (when and len(documents) > 1)
        return " ".join(
            filter(None, [whose(document) if is_needed else "", when.name if when else ""])
        )

    lead = listed(list(dict.fromkeys(filter(None, map(missing, documents)))))
    return f"{lead}: {question}" if lead else question
