"""Company names: finding them in text, and telling when two are the same."""

import re
import unicodedata
from collections.abc import Iterable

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


def legal_names(text: str) -> list[str]:
    """The names in a text that end in a legal form, such as "Marlowe Foods plc"."""
    names = _LEGAL_NAME.findall(text)
    return [name for name in names if _LEGAL_FORM.sub("", name).lower() not in _NOT_NAMES]


def without_legal_form(name: str) -> str:
    return _LEGAL_FORM.sub("", name)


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
    """Which of some companies a text names, and the text with a gap in place of each name."""
    companies, found = set(known), located_words(text)
    for loosely in (False, True):
        forms = {form: name for name in sorted(companies) for form in _forms(name, loosely)}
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


def _forms(company: str, loosely: bool) -> list[tuple[str, ...]]:
    """How a company may be written. Loosely, the start of its name or "J&J" will do."""
    name = name_words(company)
    if not loosely:
        return [name, ("".join(name),)]
    initials = [tuple(word[0] for word in name)] if "&" in company and len(name) > 1 else []
    return [name[:length] for length in range(1, len(name))] + initials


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
