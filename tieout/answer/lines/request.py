"""One claim's worth of a question."""

from dataclasses import dataclass
from typing import Literal

from tieout.text.periods import PeriodParts
from tieout.text.terms import terms, words

Operation = Literal["lookup", "difference", "percent_change"]


@dataclass(frozen=True, slots=True)
class Request:
    """`item` is what is left of the question once all else is taken out.

    Where `periods` has fewer than the operation needs, the latest ones reported complete it.
    """

    operation: Operation
    item: str
    company: str | None = None
    periods: tuple[PeriodParts, ...] = ()
    statement: str | None = None
    currency: str | None = None
    is_count: bool = False
    is_balance: bool = False

    @property
    def terms(self) -> frozenset[str]:
        return terms(self.item)

    @property
    def words(self) -> frozenset[str]:
        return frozenset(words(self.item))

    @property
    def names(self) -> frozenset[str]:
        """The words written with a capital, such as a segment's or a product's."""
        return frozenset(words(" ".join(word for word in self.item.split() if word[0].isupper())))
