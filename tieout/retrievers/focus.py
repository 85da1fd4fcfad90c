"""The companies that a question names, and what it asks about them.

An embedding is ruled by a company's name, so all of one company's text looks alike to a question
that names it. Within its documents, the rest of the question tells them apart.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Scope
from tieout.retrievers.scoping import companies_of
from tieout.text.names import companies_named, name_words
from tieout.text.terms import words


class Focus(NamedTuple):
    question: str
    scope: Scope


def focus_of(question: str, documents: Sequence[StoredDocument]) -> Focus | None:
    """None if it names none of these documents' companies, or nothing besides."""
    named, rest = companies_named(question, companies_of(documents))
    wanted = set(map(name_words, named))
    own = [d for d in documents if name_words(d.profile.company or "") in wanted]
    # "In its 10-Q" says where to look, and would find the pages that speak of the form itself.
    for kind in sorted({document.profile.type for document in own if document.profile.type}):
        rest = re.sub(rf"\b(?:form )?{re.escape(kind)}s?\b", "", rest, flags=re.IGNORECASE)
    if not own or not words(rest):
        return None
    return Focus(" ".join(rest.split()), Scope(tuple(document.name for document in own)))
