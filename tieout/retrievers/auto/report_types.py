"""The types of report, as questions, file names and profiles name them."""

import re

ANNUAL, INTERIM, EVENT, RELEASE = "annual", "interim", "event", "release"
PERIODIC = frozenset({ANNUAL, INTERIM, EVENT, RELEASE})

_NAMES = {
    ANNUAL: r"10[- ]?k|[24]0[- ]?f|annual (?:report|filing)|gesch(?:ä|ae)ftsbericht"
    r"|jahresbericht|(?:jahres|konzern)abschluss",
    INTERIM: r"10[- ]?q|(?:quarterly|interim|half[- ]year(?:ly)?) (?:report|filing)"
    r"|(?:zwischen|quartals|halbjahres)bericht",
    EVENT: r"(?<![$€£\d.,])[86][- ]?k|current report",
    RELEASE: r"(?:earnings|press|news|results) (?:release|announcement|report|call)"
    r"|pressemitteilung",
    "fact sheet": r"(?:fact|product) ?sheet",
    "key information document": r"key (?:investor )?information document|basisinformationsblatt",
    "prospectus": r"prospectus",
}
_PATTERNS = {
    kind: re.compile(rf"\b(?:form )?(?:{names})(?:['’]?s)?\b", re.I)
    for kind, names in _NAMES.items()
}


def types_named(text: str) -> tuple[frozenset[str], str]:
    """The types that a text names, and the text without them."""
    named = frozenset(kind for kind, pattern in _PATTERNS.items() if pattern.search(text))
    for kind in named:
        text = _PATTERNS[kind].sub(" ", text)
    return named, text
