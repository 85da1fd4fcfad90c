"""What the cells of a claim must be, where the question names line items."""

from collections.abc import Iterator
from dataclasses import dataclass

from tieout.answer.lines.item import item_fit
from tieout.answer.lines.request import Request
from tieout.answer.lines.subject import is_of_company, is_of_period
from tieout.domain.answer import Claim, Step
from tieout.domain.evidence import Evidence, Found


@dataclass(frozen=True, slots=True)
class LineDemand:
    """A request for each cited cell, in their order, and the arithmetic that is asked for."""

    requests: tuple[Request, ...]
    program: tuple[Step, ...] = ()

    def faults(self, claim: Claim, found: Found) -> Iterator[str]:
        cells = [e for source in claim.citations if isinstance(e := found[source.id], Evidence)]
        if len(cells) != len(self.requests):
            yield f"it cannot rest on {len(cells)} cells"
        for request, evidence in zip(self.requests, cells, strict=False):
            if not is_of_company(request.company, evidence.document):
                yield f"{evidence.document.name} is not a report of {request.company}"
            if item_fit(request, evidence) is None:
                yield f"the row “{evidence.cell.row_label}” is not the item asked for"
            if not all(is_of_period(period, request, evidence) for period in request.periods):
                yield f"the column “{evidence.cell.column_label}” is not the period asked for"
        if [(s.op, s.inputs) for s in claim.program] != [(s.op, s.inputs) for s in self.program]:
            yield "the arithmetic is not what the question asks for"
