"""The formulas that a question gives itself, which take precedence over all others."""

import re
from dataclasses import dataclass

from tieout.answer.formulas.grammar import OPERATOR, FormulaError, parse
from tieout.answer.formulas.tree import Tree, key_of
from tieout.text.sentences import sentences
from tieout.text.terms import words

_IS_DEFINED = r"(?:(?:is|are|be) )?(?:here )?(?:defined|calculated|computed|measured)(?: here)? as"
_DEFINING = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?P<before>)\b(?:define|take|treat|calculate|compute)(?! what) (?P<name>[^?]+?)"
        r" as(?! an? )\b:?(?P<formula>[^?]+)(?P<after>.*)",
        r"(?P<before>.*?)[,;]? (?:where|with|if|taking|using) (?P<name>[^,?]+?)"
        rf"(?: {_IS_DEFINED}:?| ?=| is| means| equals)(?P<formula>[^?]+)(?P<after>.*)",
        rf"(?P<before>)(?P<name>[^?]+?)(?: here)?,?(?: {_IS_DEFINED}:?| ?=| means| equals)"
        r"(?P<formula>[^?]+)(?P<after>.*)",
    )
]
_BRACKET = re.compile(r"\s*\(((?:[^()]|\([^()]*\))*)\)")
_LEAD_IN = re.compile(rf"(?:{_IS_DEFINED}:?|i\.e\.,?|that is,?|=)\s*", re.I)
_ABBREVIATION = re.compile(r"[A-Z][A-Z&]{1,7}s?")
_LONGEST_NAME = 8
_RATIO = key_of("ratio")


@dataclass(frozen=True, slots=True)
class Definitions:
    """Each formula stands with the words before it, of which some last ones are its name.

    `refinements` are the items in "(using …)", to be taken for the plainer ones of a formula.
    """

    formulas: tuple[tuple[str, Tree], ...] = ()
    refinements: tuple[str, ...] = ()

    def of(self, name: str) -> Tree | None:
        key = key_of(name) - _RATIO
        for before, tree in self.formulas:
            last = before.split()[-_LONGEST_NAME:]
            if any(key_of(" ".join(last[start:])) - _RATIO == key for start in range(len(last))):
                return tree
        return None

    def refined(self, name: str) -> str:
        return next((own for own in self.refinements if key_of(name) < key_of(own)), name)


def take_definitions(question: str) -> tuple[Definitions, str]:
    """Those of a question, and the question without them."""
    formulas: list[tuple[str, Tree]] = []
    refinements: list[str] = []
    short_forms: list[tuple[str, str]] = []

    def without(bracket: re.Match[str]) -> str:
        before, note = _BRACKET.sub("", bracket.string[: bracket.start()]), bracket[1]
        if _ABBREVIATION.fullmatch(note) and note not in ("USD", "EUR", "GBP"):
            short_forms.append((before, note))
        elif (
            OPERATOR.search(note)
            and re.search(r"[\w%]$", before)
            and not _ends_in_an_operator(before)
        ):
            formulas.append((before, parse(_LEAD_IN.sub("", note, count=1))))
        elif note.startswith("using "):
            refinements.extend(re.split(r",? and |, ", note.removeprefix("using ")))
        else:
            return bracket[0]
        return ""

    left = []
    for sentence in sentences(question):
        found = next(filter(None, (pattern.match(sentence) for pattern in _DEFINING)), None)
        if found and found["name"].count("(") == found["name"].count(")"):
            name = _BRACKET.sub(without, found["name"]).strip(" ,")
            formulas.append((name, _parsed(found["formula"])))
            # "What is EBITDA, defined as …?" asks and defines at once.
            sentence = (found["before"] or name) + found["after"] if found["after"] else ""
        left.append(_BRACKET.sub(without, sentence))
    given = Definitions(tuple(formulas))
    for before, short in short_forms:
        if tree := given.of(short):
            formulas.append((before, tree))
        elif words(before) and (
            tree := next((t for own, t in given.formulas if own == before), None)
        ):
            formulas.append((short, tree))
    return Definitions(tuple(formulas), tuple(refinements)), " ".join(filter(None, left))


def _ends_in_an_operator(text: str) -> bool:
    return any(found.end() == len(text) for found in OPERATOR.finditer(text)) or bool(
        re.search(r"\b(?:is|was|of|average)$", text)
    )


def _parsed(formula: str) -> Tree:
    try:
        return parse(re.sub(r",? (?:and )?round(?:ed|ing)?\b.*", "", formula))
    except FormulaError as error:
        raise FormulaError(f"in “{formula.strip()}”, {error}") from error
