"""Floors under metrics, as `--fail-under` gives them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tieout.domain.errors import InputError
from tieout.eval.outcome import ORACLE
from tieout.eval.report import names
from tieout.eval.sheets import hint

_FLOOR = re.compile(r"(?:(.+):)?([\w@]+)\s*>?=\s*(\d*\.?\d+)")
_TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Floor:
    """Without a `system`, it holds for each. The oracle has no search to hold to one."""

    system: str | None
    metric: str
    least: float

    @classmethod
    def read(cls, text: str, systems: Collection[str], cutoffs: Sequence[int]) -> "Floor":
        if not (found := _FLOOR.fullmatch(text.strip())) or float(found[3]) > 1:
            raise InputError(
                f"{text!r} is no floor; give one such as recall@5=0.6 or gnn:correct=0.5"
            )
        system, metric = found[1], found[2]
        known = [f"{name}@{k}" for name in names.AT_A_CUTOFF for k in cutoffs] + names.OF_ANSWERS
        if metric not in known or names.is_a_cost(metric):
            cure = hint(metric, [name for name in known if not names.is_a_cost(name)])
            raise InputError(f"this run has no metric {metric!r} to put a floor under{cure}")
        if system and system not in systems:
            raise InputError(f"{text!r} is about {system}, which is not among the systems")
        return cls(system, metric, float(found[3]))

    def shortfalls(self, systems: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
        """A metric that was not measured has not been met."""
        meant = [name for name in systems if self.system in (None, name)]
        searching = [name for name in meant if name != ORACLE or "@" not in self.metric]
        for name in searching or meant:
            if (mean := systems[name].get(self.metric)) is None:
                yield f"{self.metric} was not measured for {name}"
            elif mean < self.least - _TOLERANCE:
                yield f"{name} has {self.metric} {mean:.4f}, which is under {self.least:g}"
