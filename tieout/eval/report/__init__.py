"""An experiment's results: kept by question, and averaged when shown."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from tieout.domain.errors import InputError, TieoutError
from tieout.domain.notebook import html_table
from tieout.eval.dataset import Question
from tieout.eval.metrics.resampling import Estimate
from tieout.eval.outcome import CAUSES, Outcome
from tieout.eval.places import Target
from tieout.eval.report import names, trec
from tieout.eval.report.comparison import Comparison, Difference
from tieout.eval.sheets import write_rows
from tieout.output import Output, PathLike

if TYPE_CHECKING:
    import pandas

FORMATS = (".html", ".json", ".csv", ".xlsx")


@dataclass(frozen=True, repr=False)
class Report:
    """`record` has the run's id, and its versions, models, settings and seed."""

    dataset: str
    questions: tuple[Question, ...]
    outcomes: tuple[Outcome, ...]
    record: Mapping[str, Any]
    notes: tuple[str, ...] = ()
    _targets: Sequence[Target] = ()
    _texts: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def systems(self) -> dict[str, dict[str, float]]:
        """Each system's mean of each metric, and the median time of its search."""
        return _means(self.outcomes)

    @cached_property
    def levels(self) -> dict[str, dict[str, dict[str, float]]]:
        """`systems` for the questions of each level."""
        level_of = {question.id: question.level for question in self.questions}
        return {
            level: _means([o for o in self.outcomes if level_of[o.question_id] == level])
            for level in names.in_order(filter(None, level_of.values()))
        }

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.error]

    @property
    def causes(self) -> dict[str, dict[str, int]]:
        """For each system that answers, how many wrong answers each step is to blame for."""
        counts = Counter((outcome.system, outcome.cause) for outcome in self.outcomes)
        judged = (name for name, means in self.systems.items() if "correct" in means)
        return {name: {cause: counts[name, cause] for cause in CAUSES} for name in judged}

    def estimate(self, system: str, metric: str, *, level: str | None = None) -> Estimate:
        """The mean with its 95% bootstrap interval."""
        return self._comparison(level).estimate(system, metric)

    def difference(self, system: str, other: str, metric: str) -> Difference:
        """`system` less `other`, paired by question."""
        return self._comparison().difference(system, other, metric)

    def to_dict(self) -> dict[str, Any]:
        whole = self._comparison()
        return {
            "dataset": self.dataset,
            "questions": len(self.questions),
            "systems": self.systems,
            "intervals": whole.intervals(),
            "differences": whole.all_differences(),
            "levels": self.levels,
            "causes": self.causes,
            "failures": [
                {"system": o.system, "question_id": o.question_id, "error": o.error}
                for o in self.failures
            ],
            "notes": list(self.notes),
            **self.record,
            "outcomes": [outcome.to_dict() for outcome in self.outcomes],
        }

    def to_pandas(self, by: str = "system") -> "pandas.DataFrame":
        """A column a metric, and a row for each "system", or its "level" or "question" too."""
        try:
            import pandas
        except ImportError as error:
            raise TieoutError("to_pandas needs the extra `pandas`: pip install pandas") from error
        if by == "system":
            rows = [{"system": name} | means for name, means in self.systems.items()]
        elif by == "level":
            parts = ((level, *own) for level, all_ in self.levels.items() for own in all_.items())
            rows = [{"level": level, "system": name} | means for level, name, means in parts]
        elif by == "question":
            rows = self._rows()
        else:
            raise InputError(f'a row is for a "system", a "level" or a "question", not {by!r}')
        index = list(dict.fromkeys([by, "system"]))
        frame = pandas.DataFrame(rows, columns=None if rows else index).set_index(index)
        frame.attrs = {"record": dict(self.record)}
        return frame

    def save(self, path: PathLike, *, replace: bool = False) -> None:
        """By the name's ending: an HTML page, JSON, or a CSV or XLSX sheet of the outcomes."""
        output = Output.at(path, FORMATS, replace=replace)
        if output.path.suffix.lower() == ".html":
            from tieout.eval.report.page import render

            output.write(render(self, [target.described for target in self._targets]))
        elif output.path.suffix.lower() == ".json":
            output.write(json.dumps(self.to_dict()).encode())
        else:
            rows = [row | {"run": self.record["run"]} for row in self._rows()]
            header = list(dict.fromkeys(column for row in rows for column in row))
            body = [["" if row.get(c) is None else row[c] for c in header] for row in rows]
            write_rows(output, header, body, names.particulars(self.record))

    def save_trec(self, folder: PathLike, *, replace: bool = False) -> None:
        """A run file for each system, qrels.txt, and record.json."""
        targets = dict(
            zip((question.id for question in self.questions), self._targets, strict=True)
        )
        trec.write(trec.folder_for(folder, replace), self.outcomes, targets, self.record, replace)

    def __repr__(self) -> str:
        return f"<Report on {self.dataset}: {', '.join(self.systems)}>"

    def _repr_html_(self) -> str:
        whole = self._comparison()
        rows = [[metric, *whole.row(metric)] for metric in names.headlines(whole.metrics)]
        return html_table(" ".join([self.dataset, *self.notes]), ["", *whole.headers], rows)

    def _comparison(self, level: str | None = None) -> Comparison:
        if level not in self._comparisons:
            own = [question for question in self.questions if level in (None, question.level)]
            if not own:
                raise InputError(f"no question is of the level {level!r}")
            self._comparisons[level] = Comparison(own, self.outcomes, self.record["seed"])
        return self._comparisons[level]

    @cached_property
    def _comparisons(self) -> dict[str | None, Comparison]:
        return {}

    def _rows(self) -> list[dict[str, Any]]:
        questions = {question.id: question for question in self.questions}
        return [
            {
                "question": q.id,
                "system": o.system,
                "level": q.level,
                "text": q.text,
                "gold": q.answer,
            }
            | {name: getattr(o, name) for name in ("answer", "status", "cause", "error")}
            | o.scores
            for o in self.outcomes
            for q in [questions[o.question_id]]
        ]


def _means(outcomes: Sequence[Outcome]) -> dict[str, dict[str, float]]:
    scores: dict[str, dict[str, list[float]]] = {}
    for outcome in outcomes:
        own = scores.setdefault(outcome.system, {})
        for metric, score in outcome.scores.items():
            own.setdefault(metric, []).append(score)
    return {
        system: {metric: fmean(own[metric]) for metric in names.in_reading_order(own)}
        | ({"median_ms": median(own["retrieval_ms"])} if "retrieval_ms" in own else {})
        for system, own in scores.items()
    }
