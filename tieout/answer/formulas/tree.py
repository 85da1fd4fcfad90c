"""A formula, parsed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.text.periods import PeriodParts
from tieout.text.terms import terms

SIGNS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_IDLE = terms("total unadjusted percent figure metric level")


@dataclass(frozen=True, slots=True)
class Name:
    """A line item or another formula, with the statement that it is to be read from."""

    text: str
    statement: str | None = None


@dataclass(frozen=True, slots=True)
class Number:
    """A constant as a program writes it, or "days" for the length of the period."""

    text: str


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple["Tree", ...]


@dataclass(frozen=True, slots=True)
class At:
    period: PeriodParts
    inner: "Tree"


Tree = Name | Number | Call | At


def call(function: str, *arguments: Tree) -> Call:
    return Call(function, arguments)


def key_of(name: str) -> frozenset[str]:
    """What two ways of writing one name share. A margin is no profit here, and nor is a loss."""
    is_a_loss = re.search(r"\bloss", name, re.I) and not re.search("income|profit|earn", name, re.I)
    key = terms(re.sub(r"\bmargins?\b", "marginality", name, flags=re.I)) - _IDLE
    return key | {"lost"} if is_a_loss else key


def names_in(tree: Tree) -> Iterator[Name]:
    if isinstance(tree, Name):
        yield tree
    elif not isinstance(tree, Number):
        for branch in tree.arguments if isinstance(tree, Call) else [tree.inner]:
            yield from names_in(branch)


def is_dated(tree: Tree) -> bool:
    return isinstance(tree, At) or (isinstance(tree, Call) and any(map(is_dated, tree.arguments)))


def written(tree: Tree, is_inner: bool = False) -> str:
    if isinstance(tree, Name | Number):
        return tree.text
    if isinstance(tree, At):
        return f"{written(tree.inner, True)} in {period_name(tree.period)}"
    if tree.function not in SIGNS:
        return f"{tree.function}({', '.join(map(written, tree.arguments))})"
    first, *others = tree.arguments
    is_a_chain = isinstance(first, Call) and {first.function, tree.function} <= {"add", "subtract"}
    parts = [written(first, not is_a_chain), *(written(other, True) for other in others)]
    text = f" {SIGNS[tree.function]} ".join(parts)
    return f"({text})" if is_inner else text


def period_name(parts: PeriodParts) -> str:
    if parts.day and parts.day[1]:
        return f"{parts.years[0]}-{parts.day[0]:02}-{parts.day[1]:02}"
    length = f"{parts.months} months of " * (parts.months not in (None, 12))
    return f"{f'Q{parts.quarter} ' if parts.quarter else length}FY{parts.years[0]}"


def is_a_ratio(tree: Tree) -> bool:
    return isinstance(tree, Call) and tree.function in ("percent", "divide")
