"""Floors under metrics, as `--fail-under` gives them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tieout.domain.errors import InputError
from tieout.eval.report import names
from tieout.eval.sheets import hint

_FLOOR = re.compile(r"(?:(.+):)?([\w@]+)\s*>?=\s*(\d*\.?\d+)")
_TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Floor:
    """Without a `system`, it holds for each that has the metric."""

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
        meant = {name: means for name, means in systems.items() if self.system in (None, name)}
        means = {name: own[self.metric] for name, own in meant.items() if self.metric in own}
        if not means:
            yield f"{self.metric} was not measured{f' for {self.system}' * bool(self.system)}"
        for name, mean in means.items():
            if mean < self.least - _TOLERANCE:
                yield f"{name} has {self.metric} {mean:.4f}, which is under {self.least:g}"
