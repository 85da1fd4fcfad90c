"""The primary financial statements, known by their titles."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tieout.domain import document
from tieout.domain.document import PATH_SEPARATOR
from tieout.text.periods import without_periods
from tieout.text.terms import words
from tieout.text.units import without_units

_OF = r"statements? of (?:consolidated )?"
_KONZERN = r"(?:konzern-?)?"
# In the order in which they are believed, where several have a row with one label.
_NAMES = {
    "income": r"(?<!comprehensive )(?:income|earnings|p&l) statements?"
    rf"|{_OF}(?:income|earnings|operations|profit (?:or|and) loss)"
    rf"|profit (?:and|&) loss (?:account|statement)|{_KONZERN}gewinn-? ?und[- ]verlustrechnung",
    "balance": rf"balance sheets?|{_OF}financial (?:position|condition)|{_KONZERN}bilanz",
    "comprehensive": rf"{_OF}comprehensive (?:income|loss)|comprehensive income statements?"
    rf"|{_KONZERN}gesamtergebnisrechnung",
    "cash flow": rf"cash ?flows? statements?|{_OF}cash ?flows?|{_KONZERN}kapitalflussrechnung",
}
KINDS = tuple(_NAMES)
NOT_A_STATEMENT = 2 * len(_NAMES)
_PATTERNS = {kind: re.compile(rf"\b(?:{name})(?!\w)", re.I) for kind, name in _NAMES.items()}
_TITLE_WORDS = frozenset(
    words(
        "consolidated group condensed combined interim continued subsidiaries subsidiary companies "
        "other comprehensive income loss inc der des zum für konzern konzerns verkürzte"
    )
)
_CONSOLIDATED = re.compile(r"\b(?:consolidated|group(?! inc))\b|konzern", re.I)
_NOT_THE_GROUP = re.compile(r"\b(?:parent|guarantor|company (?:balance|statement))", re.I)

# A statement's own heading may be any of these too. A question would not name it so.
_HEADING_NAMES: tuple[tuple[document.Statement, str], ...] = (
    (
        "equity",
        rf"{_OF}(?:changes? in |movements? in )?(?:[\w’'()-]+,? ){{0,8}}?"
        r"\(?(?:equity|deficit|capital|net assets|holders['’]? (?:funds|investment))\)?"
        r"|(?:changes in )?equity statements?|reconciliation of movements? in \S+ funds"
        rf"|{_KONZERN}eigenkapital(?:veränderungsrechnung|spiegel|entwicklung)"
        r"|(?:entwicklung|veränderung) des (?:konzern-?)?eigenkapitals",
    ),
    (
        "income",
        rf"{_NAMES['income']}|{_OF}(?:net )?(?:\(?loss\)?|income|earnings|activities)"
        rf"|{_OF}(?:financial (?:performance|results)|profit & loss)|financial results"
        r"|income and expenditure (?:account|statement)|erfolgsrechnung",
    ),
    (
        "comprehensive",
        rf"{_NAMES['comprehensive']}|{_OF}(?:total |other )?comprehensive \W?\w+\W?",
    ),
    ("balance", rf"{_NAMES['balance']}|{_OF}(?:condition|assets and liabilities)"),
    ("cash flow", rf"{_NAMES['cash flow']}|geldflussrechnung"),
)
_HEADINGS = {kind: re.compile(rf"\b(?:{name})(?!\w)", re.I) for kind, name in _HEADING_NAMES}
_HEADING_WORDS = _TITLE_WORDS | frozenset(
    words(
        "parent only standalone separate unconsolidated bank audited unaudited unreviewed cont "
        "contd concluded earnings retained profit net total equity deficit capital redeemable "
        "noncontrolling interests shareholders stockholders period year quarter half ended ending "
        "financial fiscal its controlled entities corporation limited ltd plc ag se gmbh ifrs "
        "gaap hgb verkürzt ungeprüft vom bis geschäftsjahr fortsetzung aktiva passiva"
    )
)
_IS_OF_RESULTS = re.compile(rf"{_OF}(?:income|operations|earnings|financial|assets)\b", re.I)
_ISSUER = re.compile(
    r"^(?!notes?\b).*\b(?:subsidiar(?:ies|y companies)|inc|corporation|corp|plc|limited|ltd)\W+"
    r"(?=(?:condensed|consolidated|unaudited|statements?|balance)\b)",
    re.I,
)
_NUMBERED = re.compile(r"\(.*?\)|^(?:item )?[\d. ]+|^(?:[a-z]|[ivx]+)[.)] |\| .*", re.I)


@dataclass(frozen=True, slots=True)
class Statement:
    kind: str
    is_consolidated: bool

    @property
    def rank(self) -> int:
        """Consolidated statements in their order, then those that do not say that they are."""
        return list(_NAMES).index(self.kind) + (0 if self.is_consolidated else len(_NAMES))


@lru_cache(maxsize=4096)
def statement_titled(title: str, company: str | None) -> Statement | None:
    if _NOT_THE_GROUP.search(title) and not re.search(r"consolidated", title, re.I):
        return None
    for part in reversed(title.split(PATH_SEPARATOR)):
        for kind, pattern in _PATTERNS.items():
            rest, found = pattern.subn(" ", re.sub(r"\(.*?\)|^[\d. ]+", " ", part), count=1)
            others = set(words(without_periods(without_units(rest))))
            if found and others <= {*_TITLE_WORDS, *words(company or "")}:
                return Statement(kind, bool(_CONSOLIDATED.search(part)))
    return None


@lru_cache(maxsize=4096)
def statement_headed(line: str, company: str | None) -> document.Statement | None:
    """The statement whose heading a line is: the group's or a parent company's, of any kind."""
    bare = _ISSUER.sub("", " ".join(_NUMBERED.sub(" ", line).split()))
    for kind, pattern in _HEADINGS.items():
        rest, found = pattern.subn(" ", bare, count=1)
        if not found or (kind == "equity" and _IS_OF_RESULTS.search(bare)):
            continue
        others = {w for w in words(without_periods(without_units(rest))) if not w[0].isdigit()}
        if others <= {*_HEADING_WORDS, *words(company or "")}:
            return kind
    return None


def statement_named(question: str) -> tuple[str | None, str]:
    """The one statement that a question points to, if any, and the question without it."""
    named, rest = statements_named(question)
    return (named[0] if len(named) == 1 else None), rest


def statements_named(question: str) -> tuple[list[str], str]:
    """All that it points to, and the question without them."""
    named = [kind for kind, pattern in _PATTERNS.items() if pattern.search(question)]
    for kind in named:
        question = _PATTERNS[kind].sub(" ", question)
    return named, question
