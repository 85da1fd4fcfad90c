"""Works a claim out again from its JSON, in fractions, with no code of tieout's."""

from fractions import Fraction
from typing import Any

RATES = ("%", "ppt")
TOLERANCE = Fraction(1, 10**12)

# Percentages are fractions of one here, and amounts have no scale, so units need no handling.
OPERATIONS = {
    "add": lambda *all: sum(all),
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a / b,
    "abs": abs,
    "percent": lambda a: a,
    "share": lambda a, b: a / b,
    "index": lambda a, b: 100 * a / b,
    "percent_change": lambda later, earlier: later / earlier - 1,
    "cagr": lambda later, earlier, years: Fraction((later / earlier) ** (1 / float(years)) - 1),
    "average": lambda *all: sum(all) / len(all),
    "weighted_average": lambda *all: (
        sum(v * w for v, w in zip(all[::2], all[1::2], strict=True)) / sum(all[1::2])
    ),
    "max": max,
    "min": min,
    "nth_largest": lambda place, *all: sorted(all)[-int(place)],
    "nth_smallest": lambda place, *all: sorted(all)[int(place) - 1],
    "count_above": lambda limit, *all: sum(value > limit for value in all),
    "count_below": lambda limit, *all: sum(value < limit for value in all),
}


def recomputes(claim: dict[str, Any]) -> bool:
    if claim["value"] is None:
        return True
    cited = [source for source in claim["citations"] if source["value"] is not None]
    if not claim["program"]:
        return _whole(claim) in map(_whole, cited)
    # A figure that states no unit, beside percentages, is one of them.
    units = {source["unit"] for source in cited} - {None}
    implied = "%" if units and units <= set(RATES) and claim["unit"] in RATES else None
    known = {_ref(source): _whole(source, implied) for source in cited}
    for step in claim["program"]:
        inputs = [known[name] if name in known else _constant(name) for name in step["inputs"]]
        result = known[step["as"]] = OPERATIONS[step["op"]](*inputs)
    return abs(result - _whole(claim)) <= TOLERANCE * max(abs(result), 1)


def _ref(source: dict[str, Any]) -> str:
    return source["id"] + (f"@{source['start']}" if source["kind"] == "span" else "")


def _whole(figure: dict[str, Any], implied: str | None = None) -> Fraction:
    is_a_rate = (figure["unit"] or implied) in RATES
    return Fraction(figure["value"]) * figure["scale"] / (100 if is_a_rate else 1)


def _constant(name: str) -> Fraction:
    number, _, unit = name.partition(" ")
    return Fraction(number) / (100 if unit == "%" else 1)
