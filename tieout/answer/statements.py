"""The primary financial statements, known by their titles."""

import re
from functools import lru_cache

from tieout.domain.document import PATH_SEPARATOR
from tieout.text.periods import without_periods
from tieout.text.units import without_units

# In the order in which they are believed, where several have a row with one label.
_NAMES = {
    "income": r"(?:income|earnings|operations|p&l) statements?|profit (?:and|&) loss(?: account| statement)?"
    r"|statements? of (?:consolidated )?(?:income|earnings|operations|profit (?:or|and) loss)",
    "balance": r"balance sheets?|statements? of (?:consolidated )?financial (?:position|condition)",
    "comprehensive": r"statements? of comprehensive (?:income|loss)|comprehensive income statements?",
    "cash flow": r"cash ?flows? statements?|statements? of (?:consolidated )?cash ?flows?",
}
ORDER = tuple(_NAMES)
_PATTERNS = {kind: re.compile(rf"\b(?:{name})(?!\w)", re.I) for kind, name in _NAMES.items()}
_EXCERPT = re.compile(
    r"\b(?:notes?|selected|supplement\w*|parent|guarantor|data|information|items?|analysis|details?"
    r"|components?|off|reconcil\w+|impact|effects?|location|classification|in|on|pro forma|average)\b",
    re.I,
)


@lru_cache(maxsize=4096)
def statement_titled(title: str) -> tuple[str, bool] | None:
    """Which statement a table is, and whether its title says that it is the whole group's."""
    if re.search(r"\b(?:parent|guarantor)\b", title, re.I):
        return None
    for part in reversed(title.split(PATH_SEPARATOR)):
        for kind, pattern in _PATTERNS.items():
            if pattern.search(part) and not _EXCERPT.search(_beside(pattern, part)):
                return kind, bool(re.search(r"\b(?:consolidated|group)\b", part, re.I))
    return None


def statement_named(question: str) -> tuple[str | None, str]:
    """The one statement that a question points to, if any, and the question without it."""
    named = [kind for kind, pattern in _PATTERNS.items() if pattern.search(question)]
    for kind in named:
        question = _PATTERNS[kind].sub(" ", question)
    return (named[0] if len(named) == 1 else None), question


def _beside(pattern: re.Pattern[str], title: str) -> str:
    return without_periods(without_units(re.sub(r"\(.*?\)", " ", pattern.sub(" ", title))))
