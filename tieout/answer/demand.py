"""What a claim has to be about, where the question is free and its words need not be labels."""

from collections.abc import Iterator
from dataclasses import dataclass

from tieout.answer.lines.subject import is_of_company
from tieout.domain.answer import Claim
from tieout.domain.evidence import Found


@dataclass(frozen=True, slots=True)
class QuestionDemand:
    """`documents` are the ids of those in scope, and `companies` those that the question names."""

    documents: frozenset[str]
    companies: tuple[str, ...] = ()

    def faults(self, claim: Claim, found: Found) -> Iterator[str]:
        for document in (found[source.id].document for source in claim.citations):
            if self.companies and not any(is_of_company(c, document) for c in self.companies):
                yield f"{document.name} is not a report of {' or '.join(self.companies)}"
            if document.id not in self.documents:
                yield f"{document.name} is not among the documents asked about"
