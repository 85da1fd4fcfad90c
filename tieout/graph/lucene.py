"""Questions as literal Lucene queries: nothing that a user types is syntax."""

import re
from collections.abc import Iterator, Mapping, Sequence

# Lucene refuses a query of more than 1,024 clauses, and its analyser may split a term again.
_MOST_TERMS = 200
_MOST_KEYS = 400
_LONGEST_TERM = 100
_SLOP = 1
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
    if terms := " ".join(terms_of(text)):
        yield from _within("+(" + " ".join(f"{field}:({terms})" for field in fields) + ")", keys)


def phrase_queries(phrases: Mapping[str, float], keys: Sequence[str] | None) -> Iterator[str]:
    """The same for phrases with weights. The words of a phrase may lie a little apart."""
    budget, clauses = 2 * _MOST_TERMS, []
    for phrase, weight in phrases.items():
        terms = [term[:_LONGEST_TERM] for term in _TERM.findall(phrase.lower())]
        budget -= sum(1 if term.isascii() else len(term) for term in terms)
        if terms and budget >= 0:
            clauses.append(f'"{" ".join(terms)}"~{_SLOP}^{weight:.3f}')
    if clauses:
        yield from _within(f"+text:({' '.join(clauses)})", keys)


def _within(wanted: str, keys: Sequence[str] | None) -> Iterator[str]:
    if keys is None:
        yield wanted
        return
    for start in range(0, len(keys), _MOST_KEYS):
        yield f"{wanted} +document_key:({' '.join(keys[start : start + _MOST_KEYS])})^0"
