"""The finance glossary: synonyms, the line items that a ratio needs, and the words for a topic."""

import tomllib
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from tieout.domain.errors import InputError
from tieout.text.files import read_settings_file
from tieout.text.statements import KINDS
from tieout.text.terms import Words, words

_ALIKE = {"earning": "income", "profit": "income", "sale": "revenue", "stockholder": "shareholder"}
_TABLES = ("needs", "topics", "statements")


class Item(NamedTuple):
    """A line item: the ways of writing it, and the statement that prints it, if that is known."""

    wordings: tuple[str, ...]
    statement: str | None


class Meaning(NamedTuple):
    """What the glossary makes of a text. `known` are the text's words that name or need items.

    `is_users` says whether the user's own glossary has one of the entries.
    """

    items: tuple[Item, ...]
    synonyms: tuple[str, ...]
    topics: tuple[str, ...]
    known: frozenset[str]
    is_users: bool


class Glossary:
    def __init__(self, *sources: Mapping[str, Any]) -> None:
        """The last is the user's. Later synonyms and topics add to earlier; needs replace them."""
        self._groups: dict[Words, tuple[str, ...]] = {}
        for group in (group for source in sources for group in source.get("synonyms", [])):
            known = [wording for entry in group for wording in self._groups.get(_key(entry), ())]
            merged = tuple(dict.fromkeys([*group, *known]))
            self._groups |= dict.fromkeys(map(_key, merged), merged)
        self._needs = {key: needed for s in sources for key, needed in _entries(s, "needs")}
        self._topics: dict[Words, list[str]] = {}
        for key, phrases in (entry for source in sources for entry in _entries(source, "topics")):
            self._topics.setdefault(key, []).extend(phrases)
        self._statements = {
            _key(wording): statement
            for source in sources
            for statement, items in source.get("statements", {}).items()
            for item in items
            for wording in self._wordings(item)
        }
        self._names = {*self._groups, *self._needs, *self._statements}
        users = sources[-1]
        listed = [*users.get("synonyms", []), *users.get("statements", {}).values()]
        self._users = {key for table in ("needs", "topics") for key, _ in _entries(users, table)}
        self._users |= {_key(entry) for group in listed for entry in group}
        self._longest = max(map(len, [*self._names, *self._topics]), default=0)

    def knows(self, name: str) -> bool:
        return _key(name) in self._names or _key(name) in self._topics

    def meaning(self, text: str) -> Meaning:
        own, keys = words(text), _key(text)
        items: list[Item] = []
        synonyms: list[str] = []
        known: set[str] = set()
        for span in self._spans(keys, self._names):
            name = " ".join(own[span])
            synonyms += self._groups.get(keys[span], ())
            if needed := list(self._items(keys[span], name, set())):
                items += needed
                known.update(own[span])
        spoken_of = [keys[span] for span in self._spans(keys, self._topics)]
        topics = (
            t for key in [*spoken_of, *map(_key, synonyms)] for t in self._topics.get(key, [])
        )
        is_users = any(self._spans(keys, self._users))
        found = _distinct(items), _distinct(synonyms), _distinct(topics)
        return Meaning(*found, frozenset(known), is_users)

    def _items(self, key: Words, name: str, within: set[Words]) -> Iterator[Item]:
        """An entry that needs itself, at whatever remove, is there taken for a line item."""
        wordings = self._groups.get(key, (name,))
        notions = (k for k in (key, *map(_key, wordings)) if k in self._needs and k not in within)
        if key not in self._needs and key in self._statements:
            yield Item(wordings, self._statements[key])
        elif notion := next(notions, None):
            for needed in self._needs[notion]:
                yield from self._items(_key(needed), needed, within | {notion})
        elif within:
            yield Item(wordings, self._statements.get(key))

    def _wordings(self, name: str) -> tuple[str, ...]:
        return self._groups.get(_key(name), (name,))

    def _spans(self, keys: Words, entries: Container[Words]) -> Iterator[slice]:
        """The longest entry at each place, from left to right."""
        start = 0
        while start < len(keys):
            ends = range(min(len(keys), start + self._longest), start, -1)
            if end := next((end for end in ends if keys[start:end] in entries), None):
                yield slice(start, end)
            start = end or start + 1


def load_glossary(extension: Path) -> Glossary:
    """The built-in glossary and the user's file as it is now, if there is one."""
    return _extended(extension, read_settings_file(extension, "glossary"))


@lru_cache(maxsize=8)
def _extended(path: Path, text: str) -> Glossary:
    try:
        source = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"the glossary {path} is not valid TOML: {error}") from error
    if fault := next(_faults(source), None):
        raise InputError(f"the glossary {path} is not usable: {fault}")
    return Glossary({"synonyms": _packaged("glossary")["phrases"]}, _packaged("notions"), source)


def _faults(source: Mapping[str, Any]) -> Iterator[str]:
    for key in source.keys() - {"synonyms", *_TABLES}:
        yield f"it has the key {key!r}, and may have only synonyms, needs, topics and statements"
    groups = source.get("synonyms", [])
    if not isinstance(groups, list) or not all(_are_names(g) and len(g) > 1 for g in groups):
        yield 'synonyms must be lists of two names or more, as in [["capex", "capital spending"]]'
    for table in _TABLES:
        if not isinstance(entries := source.get(table, {}), dict):
            yield f"{table} must be a table, headed [{table}]"
            continue
        for name, value in entries.items():
            if name == "synonyms":
                yield f"synonyms must come before the heading [{table}]"
            if not _are_names(name.split("|")) or not _are_names(value):
                yield f'{name!r} in [{table}] needs a name and a list of names, as in ["revenue"]'
            if table == "statements" and name not in KINDS:
                yield f"{name!r} in [statements] must be one of: {', '.join(KINDS)}"


def _are_names(value: object) -> bool:
    names = value if isinstance(value, list) else []
    return bool(names) and all(isinstance(name, str) and words(name) for name in names)


@cache
def _packaged(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def _entries(source: Mapping[str, Any], table: str) -> Iterator[tuple[Words, list[str]]]:
    for names, value in source.get(table, {}).items():
        yield from ((_key(name), value) for name in names.split("|"))


def _key(text: str) -> Words:
    return tuple(_ALIKE.get(word, word) for word in words(text))


def _distinct(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))
