"""Questions as literal Lucene queries: nothing that a user types is syntax.

The indexes cover the property `terms`, which `text.keywords` makes, as it does a query's terms.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from tieout.text.keywords import Word, analyse

# Lucene refuses a query of more than 1,024 clauses.
_MOST_TERMS = 500
_MOST_KEYS = 400
_SLOP = 1
_VARIANT_WEIGHT = 0.5
_FRAGMENT_WEIGHT = 0.2

_Clause = tuple[tuple[str, ...], float]
"""Terms that must stand together, and their weight."""


def queries(text: str, keys: Sequence[str] | None) -> Iterator[str]:
    """Queries whose hits together are those for the text, in the documents with these keys."""
    words = analyse(text)
    clauses = [(terms, _weight(terms, word)) for word in words for terms in _sought(word)]
    clauses += [((variant,), _VARIANT_WEIGHT) for word in words for variant in _variants(word)]
    weights: dict[tuple[str, ...], float] = {}
    for terms, weight in clauses:
        weights[terms] = max(weight, weights.get(terms, 0))
    return _queries(weights.items(), 0, keys)


def phrase_queries(phrases: Mapping[str, float], keys: Sequence[str] | None) -> Iterator[str]:
    """The same for phrases with weights. The words of a phrase may lie a little apart."""
    clauses: list[_Clause] = []
    for phrase, weight in phrases.items():
        words = analyse(phrase)
        if any(word.is_run for word in words):
            clauses += [(terms, weight) for word in words for terms in _sought(word)]
        elif words:
            clauses.append((tuple(part for word in words for part in word.parts), weight))
        if len(words) == 1:
            clauses += [((variant,), weight * _VARIANT_WEIGHT) for variant in _variants(words[0])]
    return _queries(clauses, _SLOP, keys)


def _sought(word: Word) -> list[tuple[str, ...]]:
    """Each of its parts or, of a run, each pair of neighbours."""
    if word.is_run and len(word.parts) > 1:
        return list(pairwise(word.parts))
    return [(part,) for part in word.parts]


def _weight(terms: tuple[str, ...], word: Word) -> float:
    """The "fy" of "FY2024" or the "t" of "AT&T" is rare, and yet says little."""
    is_fragment = terms != word.parts and not word.is_run and len(terms[0]) <= 2
    return _FRAGMENT_WEIGHT if is_fragment and terms[0].isalpha() else 1.0


def _variants(word: Word) -> tuple[str, ...]:
    """Typed in lower case, "us" may well mean the country."""
    return (*word.variants, "usa") if "us" in word.parts else word.variants


def _queries(clauses: Iterable[_Clause], slop: int, keys: Sequence[str] | None) -> Iterator[str]:
    """A term holds no quote or backslash, so within quotes it is only text, and one clause."""
    budget, written = _MOST_TERMS, []
    for terms, weight in clauses:
        if (budget := budget - len(terms)) >= 0:
            written.append(f'"{" ".join(terms)}"~{slop}^{weight:.3f}')
    if not written:
        return
    wanted = f"+terms:({' '.join(written)})"
    if keys is None:
        yield wanted
        return
    for start in range(0, len(keys), _MOST_KEYS):
        yield f"{wanted} +document_key:({' '.join(keys[start : start + _MOST_KEYS])})^0"
