"""One grammar for the formulas of a file and for those that a question gives in words."""

import re
from collections.abc import Callable, Iterator
from functools import reduce

from tieout.answer.formulas.tree import At, Name, Number, Tree, call
from tieout.answer.lines.phrasing import item_of
from tieout.text.dating import located_periods
from tieout.text.statements import statement_named
from tieout.text.terms import words

FUNCTIONS = ("percent", "average", "prior", "change", "growth", "optional", "abs")
_OPERATORS = {
    "add": r"\+|\bplus\b",
    "subtract": r"(?<=[\s)])[-–](?=[\s(])|−|\bminus\b|\bless\b(?! than)",
    "multiply": r"[*×]|\bmultiplied by\b|\btimes\b(?! interest)|(?<=\s)x(?=\s)",
    "divide": r"(?<!\band)(?<!\b\w)/(?!\d\d\b)|(?<=[\s\d])/(?!\d\d\b)|÷|\bdivided by\b",
}
OPERATOR = re.compile("|".join(f"(?P<{name}>{sign})" for name, sign in _OPERATORS.items()), re.I)
_TOKEN = re.compile(rf"{OPERATOR.pattern}|(?P<open>[(\[])|(?P<close>[)\]])", re.I)
_NUMBER = re.compile(r"(\d{1,15}(?:\.\d{1,15})?) ?(%|days)?")
_HINT = re.compile(r"[(\[]?\b(?:as )?(?:from|in|on|per|shown (?:in|on))(?: the)?\s*[)\]]?\s*$")
_DEEPEST = 40


class FormulaError(Exception):
    """A formula cannot be read. The message says why."""


def parse(text: str) -> Tree:
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    # A bracket that only names a statement belongs to the words before it.
    text = re.sub(
        r"[(\[]([^()\[\]]*)[)\]]", lambda m: f" {m[1]} " if _is_a_hint(m[1]) else m[0], text
    )
    tokens = list(_tokens(text))
    if len(tokens) > 5 * _DEEPEST or text.count("(") + text.count("[") > _DEEPEST:
        raise FormulaError("it is too long")
    tokens.reverse()
    tree = _sum(tokens)
    if tokens:
        raise FormulaError(f"“{tokens[-1][1]}” is out of place")
    return tree


def _is_a_hint(text: str) -> bool:
    statement, rest = statement_named(text)
    return bool(statement) and not words(item_of(_HINT.sub("", rest.strip())))


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    end = 0
    for token in [*_TOKEN.finditer(text), None]:
        if between := text[end : token.start() if token else None].strip(" .,:;?"):
            yield "words", between
        if token:
            yield token.lastgroup or "", token[0]
            end = token.end()


Tokens = list[tuple[str, str]]


def _chain(tokens: Tokens, signs: tuple[str, str], operand: Callable[[Tokens], Tree]) -> Tree:
    tree = operand(tokens)
    while tokens and tokens[-1][0] in signs:
        tree = call(tokens.pop()[0], tree, operand(tokens))
    return tree


def _sum(tokens: Tokens) -> Tree:
    return _chain(tokens, ("add", "subtract"), _product)


def _product(tokens: Tokens) -> Tree:
    return _chain(tokens, ("multiply", "divide"), _operand)


def _operand(tokens: Tokens) -> Tree:
    if not tokens:
        raise FormulaError("it ends too early")
    kind, text = tokens.pop()
    if kind == "open":
        inner = _sum(tokens)
        if not tokens or tokens.pop()[0] != "close":
            raise FormulaError("a bracket is not closed")
        return inner
    if kind != "words":
        raise FormulaError(f"“{text}” is out of place")
    if tokens and tokens[-1][0] == "open":
        if text.lower() not in FUNCTIONS:
            raise FormulaError(f"“{text}” is no function; there are: {', '.join(FUNCTIONS)}")
        return call(text.lower(), _operand(tokens))
    return phrase(text)


def _joined(function: str) -> Callable[[re.Match[str]], Tree]:
    return lambda found: call(function, phrase(found["a"]), phrase(found["b"]))


def _as_a_share(found: re.Match[str]) -> Tree:
    return call("percent", call("divide", phrase(found["a"]), phrase(found["b"])))


def _listed(found: re.Match[str]) -> Tree:
    parts = map(phrase, re.split(r",? and |, ", found["a"]))
    return reduce(lambda total, part: call("add", total, part), parts)


_SHARE = r"(?:%|per ?cent(?:age)?|share|proportion|portion|fraction)"
_PHRASES = [
    (re.compile(pattern, re.I), tree)
    for pattern, tree in (
        (rf"(?P<a>.+?),? (?:expressed )?as an? {_SHARE} of (?P<b>.+)", _as_a_share),
        (
            rf"{_SHARE} of (?P<b>.+?) (?:is|was|were|c[ao]me from|went (?:to|on)) (?P<a>.+)",
            _as_a_share,
        ),
        (r"ratio (?:of|between) (?P<a>.+) (?:to|over) (?P<b>.+)", _joined("divide")),
        (r"(?P<a>.+?)[- ]to[- ](?P<b>.+) ratio(?: of| for)?", _joined("divide")),
        (r"(?:difference|gap) between (?P<a>.+) and (?P<b>.+)", _joined("subtract")),
        (r"(?:sum|combined total) of (?P<a>.+ and .+)", _listed),
    )
]
_OVER_TIME = re.compile(r"(?:(average)(?: of)?|(change|growth) (?:in|of)) (.+)", re.I)


def phrase(text: str) -> Tree:
    """Words without operators: a number, a name, or something said of names."""
    text = re.sub(r"^(?:the|its) ", "", " ".join(text.split()), flags=re.I)
    if (number := _NUMBER.fullmatch(text)) or text.lower() == "days":
        return Number(" ".join(filter(None, number.groups())) if number else "days")
    for pattern, tree in _PHRASES:
        if found := pattern.fullmatch(text):
            return tree(found)
    periods = sorted((dated.parts for dated in located_periods(text)), key=lambda p: p.years)
    statement, rest = statement_named(text)
    name = item_of(
        re.sub(
            r"\bunadjusted\b", "", _HINT.sub("", rest.strip()) if statement else rest, flags=re.I
        )
    )
    if not words(name):
        raise FormulaError(f"“{text}” names no line item")
    name = text if words(text) == words(name) and not periods else name
    over_time = _OVER_TIME.fullmatch(name)
    if not over_time or len(periods) > 2:
        return At(periods[-1], Name(name, statement)) if periods else Name(name, statement)
    function, inner = (over_time[1] or over_time[2]).lower(), Name(over_time[3], statement)
    if len(periods) < 2:
        return At(periods[0], call(function, inner)) if periods else call(function, inner)
    between = {"average": "average", "change": "subtract", "growth": "percent_change"}[function]
    return call(between, At(periods[1], inner), At(periods[0], inner))
