"""The formulas that have names: the built-in ones, and the user's file."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from tieout.answer.formulas.grammar import FormulaError, parse
from tieout.answer.formulas.tree import Tree, is_a_ratio, key_of
from tieout.domain.errors import InputError
from tieout.text.files import read_settings_file

_A_COST = re.compile(r"\b(?:expenses?|costs?)\b", re.I)
_RATIO = key_of("ratio rate")


class Formula(NamedTuple):
    """The first of its `ways` for which the reports have the figures is used."""

    name: str
    ways: tuple[Tree, ...]
    is_users: bool


class Book:
    def __init__(self, built_in: Mapping[str, Any], users: Mapping[str, Any]) -> None:
        self._formulas = dict(_entries(built_in, False))
        for key, formula in _entries(users, True):
            # It takes the place of a built-in one under all of that one's names.
            replaced = self._formulas.get(key)
            aliases = (k for k, own in self._formulas.items() if own is replaced)
            self._formulas |= dict.fromkeys([key, *aliases], formula)
        self._ratios = {
            key - _RATIO: formula
            for key, formula in self._formulas.items()
            if is_a_ratio(formula.ways[0]) and key - _RATIO not in self._formulas.keys() - {key}
        }
        listed = [*built_in["deductions"], *users.get("deductions", [])]
        self._deductions = set(map(key_of, listed))

    def formula(self, name: str) -> Formula | None:
        """ "Asset turnover ratio" is asset turnover, but "cash ratio" is not cash."""
        key = key_of(name)
        return self._formulas.get(key) or (self._ratios.get(key - _RATIO) if key & _RATIO else None)

    def is_a_deduction(self, name: str) -> bool:
        formula = self.formula(name)
        is_a_cost = bool(_A_COST.search(name)) and not re.search("income|other", name, re.I)
        return is_a_cost or key_of(formula.name if formula else name) in self._deductions


def load_book(extension: Path) -> Book:
    """With the user's file as it is now, if there is one."""
    return _extended(extension, read_settings_file(extension, "formula file"))


@lru_cache(maxsize=8)
def _extended(path: Path, text: str) -> Book:
    try:
        source = tomllib.loads(text)
        if unknown := source.keys() - {"deductions", "formulas"}:
            raise FormulaError(f"{min(unknown)!r} must stand under the heading [formulas]")
        if not _are_texts(source.get("deductions", [])):
            raise FormulaError('deductions must be a list of names, as in ["rent"]')
        if not isinstance(source.get("formulas", {}), dict):
            raise FormulaError("formulas must be a table, headed [formulas]")
        return Book(_built_in(), source)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"the formula file {path} is not valid TOML: {error}") from error
    except FormulaError as error:
        raise InputError(f"the formula file {path} is not usable: {error}") from error


@cache
def _built_in() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("formulas.toml").read_text("utf-8"))


def _entries(source: Mapping[str, Any], is_users: bool) -> Iterator[tuple[frozenset[str], Formula]]:
    for heading, value in source.get("formulas", {}).items():
        names, ways = (
            [n.strip() for n in heading.split("|")],
            [value] if isinstance(value, str) else value,
        )
        if not ways or not _are_texts(ways) or not all(map(key_of, names)):
            raise FormulaError(f'{heading!r} needs a name and a formula, as in "cash / revenue"')
        try:
            formula = Formula(names[0], tuple(map(parse, ways)), is_users)
        except FormulaError as error:
            raise FormulaError(f"in {heading!r}, {error}") from error
        yield from ((key_of(name), formula) for name in names)


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)
