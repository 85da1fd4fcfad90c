"""An experiment's scores, kept by question and averaged when shown."""

from dataclasses import asdict, dataclass
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from tieout.domain.errors import TieoutError
from tieout.domain.notebook import html_table

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, slots=True)
class Outcome:
    """One system on one question. With an `error`, every score is 0."""

    system: str
    question_id: str
    scores: dict[str, float]
    ms: float
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Report:
    dataset: str
    outcomes: tuple[Outcome, ...]

    @property
    def systems(self) -> dict[str, dict[str, float]]:
        """Each system's mean of each metric, and its median time a question."""
        summary = {}
        for system in dict.fromkeys(outcome.system for outcome in self.outcomes):
            own = [outcome for outcome in self.outcomes if outcome.system == system]
            means = {metric: fmean(o.scores[metric] for o in own) for metric in own[0].scores}
            summary[system] = means | {"median_ms": median(outcome.ms for outcome in own)}
        return summary

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.error]

    def to_dict(self) -> dict[str, Any]:
        return {
            "dataset": self.dataset,
            "questions": len({outcome.question_id for outcome in self.outcomes}),
            "systems": self.systems,
            "outcomes": [asdict(outcome) for outcome in self.outcomes],
        }

    def to_pandas(self) -> "pandas.DataFrame":
        """A row a system, and a column a metric."""
        try:
            import pandas
        except ImportError as error:
            raise TieoutError("to_pandas needs the extra `pandas`: pip install pandas") from error
        return pandas.DataFrame.from_dict(self.systems, orient="index").rename_axis("system")

    def _repr_html_(self) -> str:
        systems = self.systems
        rows = [[name, *(f"{v:.3f}" for v in means.values())] for name, means in systems.items()]
        return html_table(self.dataset, ["system", *next(iter(systems.values()))], rows)
