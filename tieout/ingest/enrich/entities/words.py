"""The words of a name, and the key under which its spellings meet."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from tieout.text.names import without_legal_form

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


GRAMMAR = listed("grammar")
_OWNED, _BOARDS, _OFFICES = listed("owned"), listed("boards"), listed("offices")

# A key keeps a figure's sign, separators and unit: "1.20%" is not "120".
_KEY_WORD = re.compile(
    r"(?<![\w.])[-−(]?[$€£¥]?\d+(?:[.,]\d+)*(?![^\W_])\)?%?|[^\W_]+(?:[+#]+|-$)?"
)
_NOT_OF_THE_NAME = re.compile(r"['’]s\b|(?<=s)['’](?!\w)|[®™©]|(?<=\b[^\W\d])\.")
_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=1 << 17)
def key_words(name: str) -> tuple[str, ...]:
    """Without case, accents, a leading article, a possessive or a legal form."""
    plain = _NOT_OF_THE_NAME.sub("", without_legal_form(_without_article(name))).casefold()
    found = _KEY_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", plain)))
    return tuple(word.strip("()") if len(found) > 1 else word for word in found if word != "and")


def key(name: str) -> str:
    return " ".join(key_words(name)) or name


def legal_form(name: str) -> str:
    """Those that people take for one another are one form."""
    form = re.sub(r"[\W_]", "", name[len(without_legal_form(name)) :]).lower()
    return re.sub(r"^(?:inc(?:orporated)?|corp(?:oration)?|co(?:mpany)?)+$", "inc", form).replace(
        "limited", "ltd"
    )


def is_an_office(name: str) -> bool:
    """A body, post, plan or contract of the kind that every company has."""
    words = key_words(name)
    head = words[: words.index("of")] if "of" in words[1:] else words
    while len(head) > 1 and head[-1].isdigit():
        head = head[:-1]
    if head[-1:] == ("board",):
        return set(head[:-1]) <= _BOARDS
    return bool(head) and (head[-1] in _OWNED or head[-1] in _OFFICES)


def _without_article(name: str) -> str:
    return re.sub(r"^(?:the|die|der|das) (?=\S)", "", name, flags=re.I)
