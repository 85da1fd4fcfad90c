"""A table with the text around it, and questions on it whose answers and evidence are known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.eval.metrics.tatqa import Key

_MARKUP = re.compile(r"([\\|*_`<>\[\]#&~])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])|^()([-+=])")


@dataclass(frozen=True, slots=True)
class Exercise:
    """`number` is the answer if that is one figure, and `texts` are it otherwise.

    `facts` are the figures that it is worked out from, `cells` their rows and columns in the grid,
    and `spans` the paragraphs' indexes with offsets. Each is empty where it is not known.
    """

    question: str
    number: Decimal | None = None
    scale: int = 1
    texts: tuple[str, ...] = ()
    kind: str = ""
    facts: frozenset[Decimal] = frozenset()
    cells: frozenset[tuple[int, int]] = frozenset()
    spans: tuple[tuple[int, int, int], ...] = ()
    id: str = ""
    key: Key | None = None

    def has_value(self, value: Decimal, scale: int) -> bool:
        """To the two decimals that such answers are given to, as printed or as scaled."""
        if self.number is None:
            return False
        readings = (value, value * scale / self.scale)
        return any(abs(reading - self.number) <= Decimal("0.0101") for reading in readings)


@dataclass(frozen=True, slots=True)
class Context:
    name: str
    grid: Sequence[Sequence[str]]
    paragraphs: Sequence[str]
    exercises: Sequence[Exercise]

    def markdown(self, table_first: bool = False) -> str:
        """With nothing added: no title, and no hint of which rows are headers."""
        width = max(map(len, self.grid))
        rows = [[*map(_escaped, row), *[""] * (width - len(row))] for row in self.grid]
        table = "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["-"] * width, *rows[1:]])
        prose = [_LIST_NUMBER.sub(r"\1\3\\\2\4", _escaped(text)) for text in self.paragraphs]
        return "\n\n".join([table, *prose] if table_first else [*prose, table]) + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))
