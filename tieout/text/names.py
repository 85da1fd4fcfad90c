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


def name_words(name: str) -> tuple[str, ...]:
    """The words that identify a company, whatever the case, accents and legal form."""
    words = [word for word, _ in _located_words(_LEGAL_FORM.sub("", name))]
    if words[:1] == ["the"]:
        del words[0]
    while len(words) > 1 and words[-1] in _DESCRIPTORS:
        words.pop()
    return tuple(words)


def same_company(first: str | None, second: str | None) -> bool:
    return bool(first and second and name_words(first) == name_words(second))


def companies_named(text: str, known: Iterable[str]) -> tuple[list[str], str]:
    """Which of some companies a text names, and the text without their names."""
    companies = sorted({name_words(name): name for name in known}.items(), key=lambda c: -len(c[0]))
    for loosely in (False, True):
        named = []
        for _, company in companies:
            while span := _mention(company, text, loosely):
                text = f"{text[: span[0]]} {text[span[1] :]}"
                named.append(company)
        if named:
            return list(dict.fromkeys(named)), text
    return [], text


def _mention(company: str, text: str, loosely: bool) -> tuple[int, int] | None:
    """Where a text names a company. Loosely, the capitalised start of its name will do."""
    name, found = name_words(company), _located_words(text)
    words = tuple(word for word, _ in found)
    forms = [name, ("".join(name),)]
    if loosely:
        forms = [name[:length] for length in range(len(name) - 1, 0, -1)]
        forms += [tuple(word[0] for word in name)] if "&" in company and len(name) > 1 else []
    for form in filter(None, forms):
        for first in range(len(words)):
            if words[first : first + len(form)] != form:
                continue
            start, end = found[first][1][0], found[first + len(form) - 1][1][1]
            if not loosely or text[start].isupper() or text[end : end + 1] in ("'", "’"):
                return start, end + _length_of_suffix(text[end:])
    return None


def _length_of_suffix(rest: str) -> int:
    words = rf"(?:[\s,.]+(?:{_LEGAL_FORMS}|{'|'.join(_DESCRIPTORS)})\b\.?)*"
    suffix = re.match(rf"(?i:{words})(?:['’]s?)?", rest)
    # "Nike international revenue" is about a segment, so a descriptor needs its capital.
    return suffix.end() if suffix and not re.search(r"\s[a-z]{5}", suffix[0]) else 0


def _located_words(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each word of a name, folded, with its place. "And" is dropped, as "&" is."""
    words = ((_fold(match[0]), match.span()) for match in re.finditer(r"[^\W_]+", text))
    return [(word, span) for word, span in words if word != "and"]


def _fold(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))
