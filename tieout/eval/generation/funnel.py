"""What was generated, and where the other drafts were dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tieout.domain.usage import Usage
from tieout.eval.dataset import Dataset, Question
from tieout.eval.datasets import question_file
from tieout.eval.generation.drafts import STAGES, Draft, Dropped
from tieout.eval.report.names import in_order
from tieout.output import PathLike
from tieout.text.terms import words


@dataclass(frozen=True, slots=True)
class Generated:
    """`stopped` says why it ended early, if it did."""

    dataset: Dataset
    dropped: tuple[Dropped, ...]
    notes: tuple[str, ...]
    usage: Usage
    stopped: str | None

    @classmethod
    def of(
        cls, drafts: Iterable[Draft], notes: Sequence[str], usage: Usage, stopped: str | None
    ) -> "Generated":
        distinct = list(_without_repeats(drafts))
        questions = tuple(draft for draft in distinct if isinstance(draft, Question))
        dropped = tuple(draft for draft in distinct if isinstance(draft, Dropped))
        dataset = question_file.dataset_of("generated", questions)
        return cls(dataset, dropped, tuple(notes), usage, stopped)

    @property
    def funnel(self) -> dict[str, dict[str, int]]:
        """For each level and for "all": those drafted, those dropped at each stage, those kept."""
        ends = Counter[tuple[str, str]]((each.level, each.stage) for each in self.dropped)
        ends.update((question.level or "", "kept") for question in self.dataset.questions)

        def counts(*levels: str) -> dict[str, int]:
            own = {end: sum(ends[level, end] for level in levels) for end in (*STAGES, "kept")}
            return {"drafted": sum(own.values())} | own

        levels = in_order(level for level, _ in ends)
        return {level: counts(level) for level in levels} | {"all": counts(*levels)}

    def save(self, path: PathLike) -> None:
        """As JSON Lines, CSV or XLSX, which `tieout eval` reads. No file is overwritten."""
        question_file.save(self.dataset.questions, path)

    def to_dict(self) -> dict[str, Any]:
        return {
            "questions": len(self.dataset.questions),
            "funnel": self.funnel,
            "dropped": list(map(asdict, self.dropped)),
            "notes": list(self.notes),
            "usage": self.usage.to_dict(),
            "stopped": self.stopped,
        }


def _without_repeats(drafts: Iterable[Draft]) -> Iterator[Draft]:
    seen: set[object] = set()
    for draft in drafts:
        if isinstance(draft, Question):
            keys = {words(draft.text), draft.text, (draft.answer, draft.cells, draft.quotes)}
            if keys & seen:
                reason = "an earlier one has its words, or its answer and evidence"
                draft = Dropped(draft.level or "", draft.text, "duplicate", reason)
            seen |= keys
        yield draft
