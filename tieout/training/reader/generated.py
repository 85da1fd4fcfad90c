"""Questions written from templates, for the shapes and wordings that the data sets lack."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import NamedTuple

from tieout.answer.learned.options import Option
from tieout.answer.learned.sheet import Entry, Sheet
from tieout.answer.learned.tokens import tokens
from tieout.eval.context import Context
from tieout.text.periods import without_periods
from tieout.text.units import without_units
from tieout.training.reader.packs import sheet_of

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_TARGETS = "target budget plan forecast guidance".split()
_VALUES = ["Price", "Interest rate", "Margin", "Yield", "Cost per unit", "Exercise price", "Term"]
_WEIGHTS = [
    "Volume",
    "Balance",
    "Revenue",
    "Units sold",
    "Principal",
    "Number of options",
    "Assets",
]
_IN_ORDER = ("difference", "percent_change", "share", "ratio", "index", "share_of_sum")
_BY_LABELS = ("crossing", "undated", "grouped", "rate", "sideways")
_TRIES = 40
_MORE_LOOKUPS = 3  # The training part of TAT-QA has hardly any.


class Generated(NamedTuple):
    group: str
    question: str
    sheet: Sheet
    option: Option


class _Placed(NamedTuple):
    sheet: Sheet
    figures: list[int]
    names: Mapping[str, object]


def generate(sheets: Sequence[tuple[str, Sheet]], each: int, seed: int) -> Iterator[Generated]:
    """`each` questions for each shape and place in phrasings.toml."""
    random = Random(seed)
    phrasings = tomllib.loads(files(__package__).joinpath("phrasings.toml").read_text("utf-8"))
    for shape, places in phrasings.items():
        for place, templates in places.items():
            count = each * (_MORE_LOOKUPS if shape == "lookup" else 1)
            drawn = (random.choice(sheets) for _ in range(count * _TRIES))
            found = ((g, p) for g, sheet in drawn if (p := _placed(sheet, place, random)))
            for _, (group, (sheet, figures, names)) in zip(range(count), found, strict=False):
                is_ordered = shape in (*_IN_ORDER, "weighted_average")
                option = Option(shape, tuple(figures if is_ordered else sorted(figures)))
                yield Generated(group, _worded(templates, names, random), sheet, option)


def _worded(templates: Sequence[str], names: Mapping[str, object], random: Random) -> str:
    text = random.choice(templates).replace("[- ]", "(-| )")
    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), text)
    return " ".join(text.format(**names).split())


def _by_its_labels(sheet: Sheet, place: str, random: Random) -> _Placed | None:
    """One cell that takes more than a row and a year to name."""
    entries = sheet.entries[: sheet.cell_count]

    def column(entry: Entry) -> str:
        return " ".join(without_units(without_periods(entry.beside)).split())

    def key(entry: Entry) -> tuple[object, ...]:
        by_place = {"grouped": entry.around, "rate": entry.is_rate}
        return tokens(entry.own), entry.year, by_place.get(place, tokens(column(entry)))

    def fits(entry: Entry) -> bool:
        is_named = 0 < len(tokens(column(entry))) < 6
        is_of_the_kind = {
            "crossing": is_named and entry.year,
            "undated": is_named and not entry.year,
            "sideways": is_named and not entry.year,
            "grouped": entry.year and 0 < len(tokens(entry.around)) < 6,
            "rate": entry.year and entry.is_rate and entry.source.value != 100,
        }[place]
        return bool(is_of_the_kind) and 0 < len(tokens(entry.own)) < 7

    seen = Counter(map(key, entries))
    cells = [i for i, e in enumerate(entries) if e.source.value and seen[key(e)] == 1 and fits(e)]
    if not cells:
        return None
    figures = [first := random.choice(cells)]
    own = entries[first]
    if place == "sideways":
        beside = (i for i in cells if entries[i].line == own.line and i > first)
        figures += [i for i in beside if "total" in tokens(entries[i].beside)][:1]
        if len(figures) < 2:
            return None
    whole = next(
        (e.own for e in entries if e.is_rate and e.source.value == 100 and e.own), "the total"
    )
    names = {"a": own.own, "v": column(own), "b": own.around, "t": whole}
    year = own.year or max(sheet.years, default="the year")
    return _Placed(
        sheet, figures, {k: v.lower().strip(" :") for k, v in names.items()} | {"y": year}
    )


def _placed(sheet: Sheet, place: str, random: Random) -> _Placed | None:
    if place in _BY_LABELS:
        return _by_its_labels(sheet, place, random)
    entries = sheet.entries
    cells = [i for i in range(sheet.cell_count) if entries[i].source.value and entries[i].year]
    seen = Counter((tokens(entries[i].own), entries[i].year) for i in cells)
    cells = [i for i in cells if seen[tokens(entries[i].own), entries[i].year] == 1]
    cells = [i for i in cells if 0 < len(tokens(entries[i].own)) < 7]
    if len(cells) < 4:
        return None
    first = random.choice([i for i in cells if not entries[i].is_total] or cells)
    own = entries[first]
    across = [i for i in cells if entries[i].line == own.line]
    column = [
        i for i in cells if entries[i].column == own.column and entries[i].is_rate == own.is_rate
    ]
    down = [i for i in sheet.columns[own.column] if not entries[i].is_total]
    earlier = [i for i in across if (entries[i].year or 0) < (own.year or 0)][:1]
    other = random.sample([i for i in column if i != first], min(1, len(column) - 1))
    totals = [i for i in column if entries[i].is_total and i > first][:1]
    is_a_breakdown = 2 < len(down) < 9 and set(down) <= set(column) and first in down
    if place in ("target", "weighted"):
        labels = [entries[index].own for index in column[:5]]
        return _invented(labels, place == "target", random) if len(labels) > 2 else None
    figures = {
        "cell": [first],
        "years": [first, *earlier] * bool(earlier),
        "rows": [first, *other] * bool(other),
        "total": [first, *totals] * bool(totals),
        "across": across * (len(across) > 2),
        "down": down * is_a_breakdown,
        "part": [first, *(i for i in down if i != first)] * (is_a_breakdown and not totals),
    }[place]
    if not figures:
        return None
    middle = sorted(entries[index].source.value or 0 for index in figures)[len(figures) // 2]
    cases: list[Callable[[str], str]] = [str.strip, str.lower]
    case = random.choice(cases)
    names = {
        "a": case(own.own),
        "b": case(entries[figures[-1]].own),
        "t": case(entries[totals[0]].own) if totals else "the total",
        "y": own.year,
        "z": entries[figures[-1]].year,
        "n": random.choice(["2", "two", "3", "three"]),
        "nth": random.choice(["second", "third", "2nd"]),
        "x": f"{float(f'{middle:.1g}'):,.0f}" + "%" * own.is_rate,
    }
    return _Placed(sheet, figures, names)


def _invented(labels: Sequence[str], has_targets: bool, random: Random) -> _Placed | None:
    """Reports seldom print targets or weights, so such a table is made up around real labels."""
    pair = ["Actual", random.choice(_TARGETS).title()]
    pair = pair if has_targets else [random.choice(_VALUES), random.choice(_WEIGHTS)]
    headers = [*pair, *["Prior year" if has_targets else "Employees"] * random.randrange(2)]
    random.shuffle(headers)
    rows = [[label, *(f"{random.randrange(20, 3000):,}" for _ in headers)] for label in labels]
    sheet = sheet_of(Context("invented.md", [["", *headers], *rows], [], []))
    values, weights = (sheet.columns.get(headers.index(name) + 1, []) for name in pair)
    pairs = [(v, w) for v, w in zip(values, weights, strict=False) if not sheet.entries[v].is_total]
    if len(pairs) < 2:
        return None
    chosen = [random.choice(pairs)] if has_targets else pairs
    names = {"a": sheet.entries[chosen[0][0]].own, "v": pair[0].lower(), "w": pair[1].lower()}
    return _Placed(sheet, [index for both in chosen for index in both], dict(names))
