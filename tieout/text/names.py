"""Company names: finding them in text, and telling when two are the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Self

_LEGAL_FORMS = (
    r"inc|incorporated|corp|corporation|company|co|plc|ltd|limited|llc|lp|l\.p|ag|se|gmbh"
    r"|n\.?v|s\.?a|s\.?p\.?a|a/s|ab|asa|oyj"
)
_NAME_WORD = r"(?:[A-ZÀ-Þ][\w.’'&-]*|\d+[A-Z][\w-]*)"
_LEGAL_NAME = re.compile(
    rf"(?<![\w-]){_NAME_WORD}(?: (?:{_NAME_WORD}|&|of|de)){{0,4}}?"
    rf"(?:,? (?!company|limited|incorporated|corporation|co\b|se\b)(?i:{_LEGAL_FORMS})\b\.?)+"
    r"(?!-)"
)
_LEGAL_FORM = re.compile(rf"(?:[\s,&]+(?:{_LEGAL_FORMS})\s?\.?)+\s*$", re.I)
# What may follow a name in a sentence. "Limited" and "Company" are words too, so need a capital.
LEGAL_SUFFIX = re.compile(
    rf"(?:,? (?:& )?(?=[A-Z]|plc)(?i:{_LEGAL_FORMS})\b(?:\.(?= [a-z(]|[,;’'”]))?(?!-| [A-Z][a-z]))+"
)
_LISTING = r"(?: \w+){0,3}?(?:,|,? (?:and|or|than|with|to|vs\.?|versus)) (?:that of )?"
_LONGEST_NAME = 8
_NOT_NAMES = {"the", "our", "this", "a", "parent", "public", "the parent", "holding"}
# Words that people leave out of a name: "Costco" for Costco Wholesale.
_DESCRIPTORS = (
    "com group holding holdings international worldwide global wholesale communications "
    "technologies technology systems industries enterprises brands stores platforms"
).split()

# Tickers that a question uses for something else.
_ABBREVIATIONS = frozenset(
    "ai arr asc cagr capex ceo cfo dcf dps ebit eps esg etf eu eur fcf fx fy gaap gbp ifrs ipo irr "
    "it ltm nav nii nim npv pe ppe roa roe roi roic sec sga ttm uk us usa usd vat yoy ytd".split()
)
_SYLLABLES = re.compile(
    r"(?:(?:[bcfgps]l|[bcdfgpt]r|[cstwp]h|s[ckmnptw]|s[ctp]r|thr|tw|kn|wr|qu|[^aeiou])?"
    r"(?:ai|au|ea|ee|ei|ie|io|oa|oi|oo|ou|ue|ui|[aeiouy])"
    r"(?:[lnrswy][b-df-hk-np-t]|[cst]h|c[kt]|[fpx]t|ght?|m[bp]|ff|[^aeiou])?)+s?"
)

Words = tuple[str, ...]


class Company(str):
    """A company's name, which `companies_named` also finds by its other names and its tickers."""

    __slots__ = ("names", "tickers")
    names: tuple[str, ...]
    tickers: tuple[str, ...]

    def __new__(cls, name: str, names: Iterable[str] = (), tickers: Iterable[str] = ()) -> Self:
        company = super().__new__(cls, name)
        company.names, company.tickers = tuple(names), tuple(tickers)
        return company


def share_symbols(symbols: Iterable[str]) -> tuple[str, ...]:
    """Those of a filing's trading symbols that are of shares. A bond's has its year in it."""
    shares = (s.upper() for s in symbols if re.fullmatch(r"[A-Za-z]{1,5}(?:[.-][A-Za-z]{1,2})?", s))
    return tuple(dict.fromkeys(symbol for symbol in shares if symbol not in ("NONE", "TRUE")))


def legal_names(text: str) -> list[str]:
    """The names in a text that end in a legal form, such as "Marlowe Foods plc"."""
    names = _LEGAL_NAME.findall(text)
    return [name for name in names if _LEGAL_FORM.sub("", name).lower() not in _NOT_NAMES]


def without_legal_form(name: str) -> str:
    return _LEGAL_FORM.sub("", name)


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words that identify a company, whatever the case, accents and legal form."""
    words = [word for word, _ in located_words(_LEGAL_FORM.sub("", name))]
    if words[:1] == ["the"]:
        del words[0]
    while len(words) > 1 and words[-1] in _DESCRIPTORS:
        words.pop()
    return tuple(words)


def same_company(first: str | None, second: str | None) -> bool:
    return bool(first and second and name_words(first) == name_words(second))


def companies_named(text: str, known: Iterable[str], gap: str = " ") -> tuple[list[str], str]:
    """Which of some companies a text names, and the text with a gap in place of each name.

    A short name, a former name or a ticker that two of them share names neither.
    """
    companies, found = sorted(set(known)), located_words(text)
    for loosely in (False, True):
        forms = _unshared_forms(companies, loosely)
        if not loosely:
            forms = _tickers_in(text, companies) | forms
        named, rest, end = [], [], 0
        for first, (_, (start, _)) in enumerate(found):
            runs = (found[first : first + length] for length in range(_LONGEST_NAME, 0, -1))
            run = next((run for run in runs if tuple(word for word, _ in run) in forms), None)
            if run is None or start < end:
                continue
            stop = run[-1][1][1]
            if not loosely or text[start].isupper() or text[stop : stop + 1] in ("'", "’"):
                named.append(forms[tuple(word for word, _ in run)])
                rest.append(text[end:start])
                end = stop + length_of_suffix(text[stop : stop + 80])
        if named:
            return list(dict.fromkeys(named)), gap.join([*rest, text[end:]])
    return [], text


def companies_listed(text: str, known: Iterable[str]) -> tuple[list[str], str]:
    """As `companies_named`, and a short name also counts in a list with a full one."""
    companies = set(known)
    named, rest = companies_named(text, companies, "\0")
    others, shorter = companies_named(rest, companies - set(named), "\1") if named else ([], rest)
    if not re.search(rf"\x00{_LISTING}\x01|\x01{_LISTING}\x00", shorter):
        return named, rest.replace("\0", " ")
    is_first = shorter.index("\1") < shorter.index("\0")
    return (others + named if is_first else named + others), re.sub("[\0\1]", " ", shorter)


def companies_meant(name: str, known: Iterable[str]) -> list[str]:
    """Each company that a name or a ticker, given by itself and in any case, could be."""
    companies, words = sorted(set(known)), name_words(name)
    symbol = _bare_symbol(name.rpartition(":")[2])
    exact = [c for c in companies if words in _spellings(c)]
    listed = [c for c in companies if symbol in (_bare_symbol(s) for s in _symbols(c))]
    other = [c for c in companies if any(words in _spellings(n) for n in _other_names(c))]
    short = [c for c in companies if words in _forms(c, loosely=True)]
    return exact or listed or other or short or companies_named(name.title(), companies)[0]


def _unshared_forms(companies: list[str], loosely: bool) -> dict[Words, str]:
    """A company's own name is its, though another once had it."""
    forms = _unshared((form, name) for name in companies for form in _forms(name, loosely))
    return forms if loosely else forms | {f: str(c) for c in companies for f in _spellings(c)}


def _unshared(forms: Iterable[tuple[Words, str]]) -> dict[Words, str]:
    owners: dict[Words, dict[Words, str]] = defaultdict(dict)
    for form, company in forms:
        owners[form][name_words(company)] = str(company)
    return {form: own.popitem()[1] for form, own in owners.items() if len(own) == 1}


def _forms(company: str, loosely: bool) -> list[Words]:
    """How a company may be written. Loosely, one word of another name, a start or "J&J" will do."""
    name, others = name_words(company), [name_words(other) for other in _other_names(company)]
    if not loosely:
        return [other for other in others if len(other) > 1]
    initials = [tuple(word[0] for word in name)] if "&" in company and len(name) > 1 else []
    return [name[:length] for length in range(1, len(name))] + initials + others


def _spellings(name: str) -> list[Words]:
    words = name_words(name)
    return [words, ("".join(words),)]


def _other_names(company: str) -> tuple[str, ...]:
    return company.names if isinstance(company, Company) else ()


def _symbols(company: str) -> Iterator[str]:
    """Its tickers, and each without its class of shares."""
    for ticker in company.tickers if isinstance(company, Company) else ():
        yield from dict.fromkeys([ticker, ticker.partition(".")[0]])


def _bare_symbol(symbol: str) -> str:
    return symbol.strip().upper().lstrip("$0")


def _tickers_in(text: str, companies: list[str]) -> dict[Words, str]:
    return _unshared(
        (tuple(word for word, _ in located_words(symbol)), company)
        for company in companies
        for symbol in _symbols(company)
        if _is_used_as_ticker(symbol, text)
    )


def _is_used_as_ticker(symbol: str, text: str) -> bool:
    """One that could be a word, as COST and NET could, needs capitals among words without them."""
    lowered = symbol.lower()
    if len(symbol) < 2 or symbol.isdecimal() or lowered in _ABBREVIATIONS:
        return False
    if lowered not in text.lower():
        return False
    uses = re.findall(rf"(?<![\w&]){re.escape(symbol)}(?![\w&])", text, re.I)
    if len(symbol) > 2 and not _SYLLABLES.fullmatch(lowered):
        return bool(uses)
    in_capitals = re.search(rf"[A-Z]{{3}} {re.escape(symbol)}|{re.escape(symbol)} [A-Z]{{4}}", text)
    return set(uses) == {symbol} and not in_capitals


def length_of_suffix(rest: str) -> int:
    """Of the legal form and the possessive that open the text after a name."""
    words = rf"(?:[\s,.]+(?:{_LEGAL_FORMS}|{'|'.join(_DESCRIPTORS)})\b\.?)*"
    suffix = re.match(rf"(?i:{words})(?:['’]s?)?", rest)
    # "Nike international revenue" is about a segment, so a descriptor needs its capital.
    return suffix.end() if suffix and not re.search(r"\s[a-z]{5}", suffix[0]) else 0


def located_words(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each word of a name, folded, with its place. "And" is dropped, as "&" is."""
    words = ((fold(match[0]), match.span()) for match in re.finditer(r"[^\W_]+", text))
    return [(word, span) for word, span in words if word != "and"]


def fold(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))
