"""The currency and scale that a row's label or a column's head declares."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from tieout.domain.fact import Source
from tieout.ingest.tables.kinds import kind_of, plain_label
from tieout.text.periods import without_periods
from tieout.text.units import (
    CURRENCY,
    CURRENCY_NAME,
    Units,
    currency_named,
    is_unit_note,
    read_units,
    scales_in,
)

Headers = Sequence[tuple[str, ...]]

NO_UNITS = Units()

_BARE_CURRENCY = re.compile(
    rf"[(\[]?(?:in )?(?:{CURRENCY}|{CURRENCY_NAME})(?: ?/ ?\w+)*[)\]]?", re.I
)
_FIRST_CURRENCY = re.compile(rf"{CURRENCY_NAME}\b", re.I)
_LAST_CURRENCY = re.compile(rf"(?:^|[ (])({CURRENCY}|(?<=\(){CURRENCY_NAME})\)?$", re.I)
_NOTES = re.compile(r"\([^()]*\)|\[[^][]*\]|(?:\b[Ii]n|,) [^(),]{1,40}$|, in \w+s\b(?! of)")
_MILLIONS_OF = re.compile(
    r"\b(?:shares|number|no\.|customers|units)(?!\w).* \(m\)$|(?:^|[ (])m['’]s\)?$", re.I
)
_LAST_SCALE = re.compile(r"(?:(?<=[a-z.] )['’‘]000s?|(?<=shares )(?:thousand|million)s?)$", re.I)
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$|\d\d?\.\d\d?\.|\d\d?,$)\D{0,4}\d[\d.,]*")
_DANGLING = re.compile(r"\b(?:thousand|million|billion)s of\b", re.I)
_CHANGE = re.compile(r"change|increase|decrease|varia|[+/]|\bvs\b", re.I)
_REMAINDER = re.compile(r"total|others?|gesamt|summe|sonstige|übrige", re.I)
_LONGEST_NOTE = 5


@lru_cache(maxsize=8192)
def declared(labels: tuple[str, ...], source: Source) -> Units:
    """What some labels declare. The first comes first."""
    found = [units.found_in(source) for units in map(_declared_in, labels) if units != NO_UNITS]
    return reduce(Units.or_else, found) if found else NO_UNITS


def head_units(headers: Headers, table: Units) -> list[Units]:
    """What each column's head declares, or that of a neighbour which is meant for it too."""
    heads = [Units(), *(_of_head(path, headers[0]) for path in headers[1:])]
    if _are_by_currency(headers, heads, table):
        return [head if head.scale else Units() for head in heads]
    dated = [at for at, path in enumerate(headers) if at and _is_only_dated(path)]
    noted = [at for at, head in enumerate(heads) if head.scale and head.currency]
    if noted and table.scale_source in (None, "document"):
        # "Millions of yen", centred over two years, lands on one of them.
        for at in dated:
            nearest = max((other for other in noted if other < at), default=noted[0])
            if heads[at] == Units() and kind_of(headers[nearest][-1]) is None:
                heads[at] = heads[nearest]
    return heads


def ends_in_currency(path: tuple[str, ...]) -> bool:
    """Whether a head names a currency and no scale, as "2023 £" does. "Change / $" is no unit."""
    text = " ".join(path)
    found = any(map(_LAST_CURRENCY.search, path[-2:]))
    return found and not scales_in(text) and not _CHANGE.search(text)


def heads_anew(headers: Headers, notes: dict[int, str]) -> dict[int, str]:
    """The columns that a line of units within a table is for: "Yen" stands over several years."""
    subjects = [without_periods(" ".join(path)).strip() for path in headers]
    heads = {}
    for column in range(1, len(headers)):
        if alike := [at for at in notes if subjects[at] == subjects[column]]:
            heads[column] = notes[min((abs(at - column), at) for at in alike)[1]]
    return heads


def general_note(headers: Headers) -> Units:
    """ "(In millions)" centred over a table lands on some of its columns, and is meant for all."""
    noted = [(text, path) for path in headers[1:] for text in path if read_units(text).scale]
    if len({read_units(text) for text, _ in noted}) != 1:
        return Units()
    text, path = noted[0]
    is_general = is_unit_note(text) and re.search(r"\bin\b", text, re.I)
    return read_units(text) if is_general and not any(map(kind_of, path)) else Units()


def is_garbled(text: str) -> bool:
    """Whether two columns' notes have run together: "Thousands of Millions of yen"."""
    return bool(re.search(r"s of (?:thousand|million)s of\b", text, re.I)) or (
        len(_DANGLING.findall(text)) > 1 and "share" not in text.lower()
    )


def is_stray(corner: str, headers: Headers) -> bool:
    """Whether the corner holds the start of a column's note: "Thousands of", "U.S. dollars"."""
    is_cut_off = _DANGLING.search(corner) and not currency_named(corner)
    return bool(is_cut_off) and any(_FIRST_CURRENCY.match(" ".join(path)) for path in headers)


def _of_head(path: tuple[str, ...], corner: tuple[str, ...]) -> Units:
    whole = " ".join(path)
    if is_garbled(whole):
        return Units()
    # A note may wrap, and its first line, which stands alone above the others, end in the corner.
    is_cut_off = is_stray(" ".join(corner), [path]) and not scales_in(whole)
    wrapped = _DANGLING.findall(" ".join(corner))[:1] if is_cut_off else []
    units = declared(path[::-1], "column")
    if wrapped or any(map(_DANGLING.fullmatch, path)):
        units = declared((" ".join((*wrapped, *path)),), "column").or_else(units)
    if not units.currency and path and (last := _LAST_CURRENCY.search(path[-1])):
        units = units.or_else(Units(currency_named(last[1])).found_in("column"))
    return units


def _are_by_currency(headers: Headers, heads: list[Units], table: Units) -> bool:
    """Whether "USD" and "EUR" sort the amounts, which are all in the table's own currency."""
    currencies = {head.currency for head in heads if head.currency and not head.scale}
    has_total = any(_REMAINDER.fullmatch(path[-1]) for path in headers[1:] if path)
    return len(currencies) > (1 if has_total else 2) and bool(table.scale or has_total)


def _is_only_dated(path: tuple[str, ...]) -> bool:
    return bool(path) and not re.search(r"[^\W\d]|%", without_periods(" ".join(path)))


@lru_cache(maxsize=8192)
def _declared_in(label: str) -> Units:
    """A label declares units in brackets, alone or at its end; "Notes of €750 million" does not."""
    label = plain_label(label)
    if _MILLIONS_OF.search(label):
        return Units(None, 10**6)
    is_scaled = read_units(label).scale
    if not is_scaled and not currency_named(label):
        return Units()
    inline = _inline_notes(label.split()) if is_scaled else ()
    for note in (without_periods(label).strip(), *_NOTES.findall(label), *inline):
        is_aside = note.startswith("(") and not re.search(r"\d", note) and read_units(note).scale
        if is_aside or is_unit_note(note):
            return read_units(note)
        if _BARE_CURRENCY.fullmatch(note):
            return Units(currency_named(note))
    last = _LAST_SCALE.search(label)
    return read_units(last[0]) if last else Units()


def _inline_notes(words: list[str]) -> Iterator[str]:
    """ "Equity Mio. €" holds its unit, and "Bond of 5 Mio. €" an amount."""
    for at in range(len(words)):
        if not any(map(_AMOUNT.fullmatch, words[max(0, at - 2) : at])):
            counts = range(_LONGEST_NOTE, 0, -1) if words[at].endswith("s") else (2, 1)
            spans = (" ".join(words[at : at + count]) for count in counts)
            yield from (text for text in spans if currency_named(text) and is_unit_note(text))
