"""The analysis of keyword search: a text's terms, alike for what is stored and what is asked.

Stores hold its output, so a change to that needs a new format of the store. Stemming and stop words
are left to the index, which applies them to both sides.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_LONGEST_TERM = 100
_APOSTROPHES = "’‘ʼ´`′‛＇٬"
_HYPHENS = "‐‑"
# Accents, and the vowel points that Hebrew and Arabic may or may not be written with.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ł": "l", "þ": "th"}
)
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# In lower case these are pronouns, and the stem of "use" is "us" too.
_ACRONYMS = {"US": "usa", "IT": "it_"}

# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean, where no space need end a word.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\uf900-\ufaff\U00020000-\U0003ffff"
)
# After `_Characters`, whatever lies outside ASCII is a letter or a mark.
_LETTER = rf"[^\x00-@\[-`{{-\x7f{_UNSPACED}]"
_LETTER_OR_DIGIT = rf"[^\x00-/:-@\[-`{{-\x7f{_UNSPACED}]"
_SPACED_NUMBER = r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?(?![.,']?[0-9])"
_WORD = re.compile(
    rf"[{_UNSPACED}]+|(?:{_SPACED_NUMBER}|{_LETTER_OR_DIGIT}){_LETTER_OR_DIGIT}*"
    rf"(?:(?:[-.'&]|(?<=[0-9]),(?=[0-9])){_LETTER_OR_DIGIT}+)*"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_POSSESSIVE = re.compile(rf"'[sS](?!{_LETTER_OR_DIGIT})")
_ATOM = re.compile(
    rf"(?P<initials>{_LETTER}(?:\.{_LETTER})+)(?!{_LETTER})"
    # "3M" and "Q2" say nothing in pieces. The "R1" of "R1,500" is no such name.
    rf"|(?:[0-9]{_LETTER}|{_LETTER}[0-9](?!\.[0-9]|[,'][0-9]{{3}}\b))(?!{_LETTER_OR_DIGIT})"
    rf"|(?P<number>[0-9]+(?:[.,'][0-9]+)*)|{_LETTER}+"
)
# India groups by two above the first thousand.
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?:(?P<mark>[.,' ])(?:[0-9]{2,3}(?P=mark))*[0-9]{3}))"
    r"(?:(?!(?P=mark))[.,](?P<fraction>[0-9]+))?"
)
_UNGROUPED = re.compile(r"(?P<whole>[0-9]+)(?:(?:\.|,(?!(?:19|20)[0-9]{2}$))(?P<fraction>[0-9]+))?")


class Word(NamedTuple):
    """`parts` are its terms in order, and `variants` the terms of its other spellings.

    "E.ON" has the parts "e" and "on", and the variant "eon". The parts of a run say little alone:
    they are the characters of a script without spaces, or the groups of "12 500".
    """

    parts: tuple[str, ...]
    variants: tuple[str, ...] = ()
    is_run: bool = False


def analyse(text: str) -> list[Word]:
    """A text's words, in order."""
    return [word for written in split_words(text) if (word := _word(written)).parts]


def split_words(text: str) -> list[str]:
    """Words as written, with what joins their parts: "E.ON", "10-K", "12'500", "12 500"."""
    return _WORD.findall(unicodedata.normalize("NFC", text.translate(_CHARACTERS)))


def indexed_terms(*texts: str) -> str:
    """What a full-text index gets for some texts. Variants come last, to leave phrases whole."""
    words = [word for text in texts for word in analyse(text)]
    parts = (part for word in words for part in word.parts)
    return " ".join([*parts, *(variant for word in words for variant in word.variants)])


def fold(text: str) -> str:
    """In lower case, without accents, and with ligatures and letters such as "ø" made plain."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def with_digraphs(text: str) -> str:
    """In lower case, as a keyboard without its letters has it: "mueller" for "Müller"."""
    return text.lower().translate(_DIGRAPHS)


@lru_cache(maxsize=1 << 16)
def _word(written: str) -> Word:
    if _IS_UNSPACED.match(written):
        return Word(tuple(written), is_run=True)
    written = _POSSESSIVE.sub("", written)
    segments = [_terms(segment) for segment in written.split("-")]
    parts = [part for own, _ in segments for part in own]
    variants = [variant for _, own in segments for variant in own]
    variants += [_joined(own) for own in (parts, *(own for own, _ in segments))]
    if spaced := re.match(_SPACED_NUMBER, written):
        # Its groups stay its parts, since they may as well be figures side by side.
        variants += [term for terms in _number(spaced[0]) for term in terms]
    if (spelled := with_digraphs(written)) != written.lower():
        variants += _word(spelled).parts
    parts = [part[:_LONGEST_TERM] for part in parts if part]
    kept = dict.fromkeys(own[:_LONGEST_TERM] for own in variants if own)
    return Word(tuple(parts), tuple(own for own in kept if own not in parts), bool(spaced))


def _terms(segment: str) -> tuple[list[str], list[str]]:
    """The parts and variants of what has no hyphen."""
    parts: list[str] = []
    variants: list[str] = []
    for atom in _ATOM.finditer(segment):
        if atom["number"]:
            own, others = _number(atom[0])
            parts += own
            variants += others
        elif atom["initials"]:
            letters = atom[0].replace(".", "")
            parts.append(_ACRONYMS.get(letters.upper()) or fold(letters))
        else:
            parts.append(_ACRONYMS.get(atom[0]) or fold(atom[0]))
    return parts, variants


def _joined(parts: list[str]) -> str:
    """Nothing where digits would meet: "10-15" is not 1015."""
    meet = (left[-1:].isdigit() and right[:1].isdigit() for left, right in pairwise(parts))
    return "" if any(meet) else "".join(parts)


def _number(written: str) -> tuple[list[str], list[str]]:
    """Its parts and variants, without grouping and with a decimal point."""
    if not (found := _GROUPED.fullmatch(written) or _UNGROUPED.fullmatch(written)):
        groups = re.findall("[0-9]+", written)  # A date, a list or a section's number.
        return groups, [".".join(groups)]
    whole = re.sub("[^0-9]", "", found["whole"])
    if found["fraction"]:
        exact = f"{whole}.{found['fraction']}"
        return [exact], [_without_final_zeros(exact)]
    # Only the text's language would tell whether "4.500" is four and a half.
    return [whole], [_without_final_zeros(written)] if written.count(".") == 1 else []


def _without_final_zeros(decimal: str) -> str:
    return decimal.rstrip("0").removesuffix(".")


class _Characters(dict[int, str]):
    """A table for `str.translate`, filled as it is used. It leaves ASCII, letters and marks."""

    def __missing__(self, code: int) -> str:
        self[code] = _plain(chr(code))
        return self[code]


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in _APOSTROPHES:
        return "'"
    if character in _HYPHENS:
        return "-"
    if character == "٫":  # Arabic's decimal mark.
        return "."
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Cf" and character != "\u200b":
        return ""
    if category[0] not in "LMNPZ":
        return character if character.isascii() else " "
    compatible = unicodedata.normalize("NFKC", character)
    kept = "".join(
        own if own.isascii() or unicodedata.category(own)[0] in "LM" else " " for own in compatible
    )
    # A footnote's "¹" or a "½" is no further digit of the figure before it.
    return f" {kept} " if category == "No" else kept


_CHARACTERS = _Characters()
