"""Whether a label is a country or a region."""

import re
from functools import cache, lru_cache
from importlib.resources import files

# What may stand beside a place in the name of a region.
_BESIDE = frozenset(
    "all and the of in other others rest remaining total non outside excluding excl ex including "
    "incl except than north south east west northern southern eastern western central southeast "
    "middle latin greater great mainland continental sub saharan republic people peoples s sar "
    "democratic region regions countries country domicile area areas market markets customers "
    "location locations its territories geographic geographies "
    "operations exports export based pacific und ohne übrige übriges sonstige".split()
)
_WORD = re.compile(r"[^\W_]+")
_LONGEST = 90


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.replace(".", "").casefold()))


@cache
def _places() -> re.Pattern[str]:
    lines = files(__package__).joinpath("places.txt").read_text("utf-8").splitlines()[1:]
    names = sorted((_words(name) for line in lines for name in line.split(",")), key=len)
    return re.compile(rf"\b(?:{'|'.join(reversed(names))})\b")


@lru_cache(maxsize=16384)
def is_place(label: str) -> bool:
    """ "Rest of Asia Pacific" is one. "U.S. Treasury securities" and "US$" are not."""
    if len(label) > _LONGEST or "$" in label:
        return False
    rest, found = _places().subn("", _words(re.sub(r"(?<=\w) \([^()]{12,}\)", "", label)))
    return bool(found) and _BESIDE.issuperset(rest.split())
