"""Questions as literal Lucene queries: nothing that a user types is syntax."""

import re
from collections.abc import Iterator, Sequence

# Lucene refuses a query of more than 1,024 clauses, and its analyser may split a term again.
_MOST_TERMS = 200
_MOST_KEYS = 400
_LONGEST_TERM = 100
_TERM = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")


def terms_of(text: str) -> list[str]:
    """Distinct words in lower case, where AND, OR and NOT are words like any other."""
    terms: dict[str, None] = {}
    for term in _TERM.findall(text.lower()):
        terms[term[:_LONGEST_TERM]] = None
        # Reports print "1,577" where people type 1577, and "2018" where they type FY2018.
        if re.fullmatch(r"[1-9][0-9]{3,14}", term):
            terms[f"{int(term):,}"] = None
        elif re.fullmatch(r"fy\d{4}", term):
            terms[term[2:]] = None
    budget, kept = _MOST_TERMS, []
    for term in terms:
        # Outside ASCII, each character may become a clause of its own.
        budget -= 1 if term.isascii() else len(term)
        if budget >= 0:
            kept.append(term)
    return kept


def queries(fields: Sequence[str], text: str, keys: Sequence[str] | None) -> Iterator[str]:
    """Queries whose hits together are those for the text, in the documents with these keys."""
    if not (terms := " ".join(terms_of(text))):
        return
    wanted = "+(" + " ".join(f"{field}:({terms})" for field in fields) + ")"
    if keys is None:
        yield wanted
        return
    for start in range(0, len(keys), _MOST_KEYS):
        yield f"{wanted} +document_key:({' '.join(keys[start : start + _MOST_KEYS])})^0"
