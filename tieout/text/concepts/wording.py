"""A line's label as the terms that the chart is written in."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from tieout.text.terms import Words, words

_TRIMS = tuple(
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"\((?:see )?(?:notes?|anhang) [^()]*\)|\(\w{1,2}(?:, ?\w{1,2})*\)", " "),
        (r"^\W*(?:(?:less|add|plus|deduct)\b:?|of which:?)", ""),
        (r"\b(?:net of|after) (?:related |applicable |deferred )?(?:income[ -])?tax(?:es|ation)?"
         r"(?: (?:effects?|impacts?|benefits?|expenses?))?(?=.*(?:attributable|per ))", " "),
        (r"(?<=paid)\W+net of cash acquired", " business acquisition"),
        (r"\((?:net of|includes) .*[$€£].*", ""),
        # Small print, in brackets or to the label's end, that leaves the line what it is.
        (r"\((?:net of|includ\w+ (?!restr|non-?contr|minor)|less |at (?:cost|fair))"
         r"(?:[^()]|\([^()]*\))*\)", ""),
        (r"(?<=\w)\W+(?:net of\b(?!.* after )|at cost"
         r"|less (?:allowance|accumulated|provision|reserve)"
         r"|(?:excluding|less) current (?:portion|maturit|instal)|exclusive of|inclusive of"
         r"|includ(?:ing|es) "
         r"(?!.*(?:restricted|non-?controlling|minority|venture|associate))).*", ""),
        (r"(?:[,:;(–—-]\W*|(?<=stock) \W*|(?<=shares) \W*)(?:[\d.]+ |no |without |stated )?"
         r"par value(?!.*paid.in).*", ""),
        (r"\b(?:will|may|might|can|cannot|could)(?: not| never| subsequently| be)* re(?:classified"
         r"|cycled)\b.*", "recyclable"),
        (r"\bdue (from|to)\b", r"due\1"),
        (r"\bto be issued\b", "issuable"),
        (r"\((?:loss(?:es)?|gains?|profits?)\)(?=[ /]*(?:on|from (?:sale|disp)))", " gain "),
        (r"(?<!gross )\b(?:loss(?:es)?|profits?)"
         r"(?= on (?!ordinary|(?:accounts |trade )?receivable|loans))", "gain"),
    )
)  # fmt: skip
_FOR_THE_PERIOD = re.compile(
    r"\b(?:for|during) the (?:financial |fiscal |reporting )?(?:year|period|quarter|half.year)\b",
    re.I,
)
_FILLERS = frozenset(
    words("is its our their that be which year period der die das des dem und aus summe")
)
# A loss is the same line as a profit. "Credit losses" and "Impairment loss" are none.
_LOSS = re.compile(
    r"(?:^|(?<=\bnet )|(?<=operating )|(?<=comprehensive )|(?<=pretax )|(?<=basic )"
    r"|(?<=diluted )|(?<=total ))loss(?=$| (?:before|attributable|per|operating|continuing"
    r"|discontinued|after|including|available|common|basic|diluted))"
)
_REPEATED = re.compile(r"\b(\w+)(?: \1\b)+")


@lru_cache(maxsize=16384)
def chart_terms(label: str) -> Words:
    """In order, less its small print and figures, with each synonym replaced."""
    text = label
    for pattern, replacement in _TRIMS:
        text = pattern.sub(replacement, text)
    text, is_of_period = _FOR_THE_PERIOD.subn(" ", text)
    single, phrases = _synonyms()
    plain = _LOSS.sub("income", single(_joined(text)))
    found = tuple(_REPEATED.sub(r"\1", phrases(phrases(plain))).split())
    is_net = is_of_period and found[:1] in (("income",), ("result",)) and "before" not in found
    return ("net", *found) if is_net else found


def packaged(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def _joined(text: str) -> str:
    return " ".join(word for word in words(text) if word not in _FILLERS and not word[0].isdigit())


def _replacer(terms: Mapping[str, str], prepared: Callable[[str], str]) -> Callable[[str], str]:
    table = {prepared(way): term for term, ways in terms.items() for way in ways.split(";")}
    longest_first = sorted(table, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)")
    return lambda text: pattern.sub(lambda found: table[found[0]], text)


@cache
def _synonyms() -> tuple[Callable[[str], str], Callable[[str], str]]:
    source = packaged("synonyms")
    single = _replacer(source["words"], _joined)
    return single, _replacer(source["phrases"], lambda way: single(_joined(way)))
