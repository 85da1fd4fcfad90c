"""The geometry of a bar chart. plot.html draws it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_LEFT, _WIDTH, _TOP = 170, 300, 22
_BAR, _GAP, _LEAST_GROUP = 11, 10, 14
_TICKS = 4


class Bar(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


class Drawn(NamedTuple):
    """A bar in the picture's coordinates. `series` is its number."""

    series: int
    y: float
    end: float
    whisker: tuple[float, float] | None
    value: str
    title: str


@dataclass(frozen=True, slots=True)
class Plot:
    """Bars lie flat, so that long names fit. `groups` has each group's bar of each series."""

    title: str
    groups: Mapping[str, Mapping[str, Bar]]
    series: Sequence[str] = ("",)
    top: float | None = None
    left, bar, width = _LEFT, _BAR, _LEFT + _WIDTH + 50

    @property
    def height(self) -> int:
        return _TOP + sum(map(_height, self.groups.values()))

    @property
    def ticks(self) -> list[tuple[float, str]]:
        values = (self._most * tick / _TICKS for tick in range(_TICKS + 1))
        return [(self._x(value), f"{value:,.10g}") for value in values]

    def rows(self) -> Iterator[tuple[str, float, list[Drawn]]]:
        """Each group's name, the height of its middle, and its bars."""
        y = _TOP
        for label, bars in self.groups.items():
            drawn = [self._drawn(label, name, y + at * _BAR) for at, name in enumerate(bars)]
            yield label, y + len(bars) * _BAR / 2, drawn
            y += _height(bars)

    def shown(self, value: float) -> str:
        return f"{value:,.0f}" if self._most > 1 or isinstance(value, int) else f"{value:.3f}"

    def _drawn(self, label: str, name: str, y: float) -> Drawn:
        value, low, high = self.groups[label][name]
        whisker = None if low is None or high is None else (self._x(low), self._x(high))
        shown = self.shown(value)
        title = ", ".join(filter(None, [name, label])) + f": {shown}"
        return Drawn(self.series.index(name), y, self._x(value), whisker, shown, title)

    @property
    def _most(self) -> float:
        bars = (bar for own in self.groups.values() for bar in own.values())
        most = self.top or max((max(bar.value, bar.high or 0) for bar in bars), default=0) or 1
        unit = 10.0 ** math.floor(math.log10(most / _TICKS))
        return next(_TICKS * unit * s for s in (1, 2, 2.5, 5, 10) if _TICKS * unit * s >= most)

    def _x(self, value: float) -> float:
        return round(_LEFT + _WIDTH * max(value, 0) / self._most, 1)


def _height(bars: Mapping[str, Bar]) -> int:
    return max(len(bars) * _BAR, _LEAST_GROUP) + _GAP
