"""What has been spent, and whether the next call may be sent."""

import threading
from dataclasses import dataclass
from decimal import Decimal

from tieout.domain.usage import Usage
from tieout.models.llm.errors import BudgetSpentError


@dataclass(frozen=True, slots=True)
class Budget:
    """`cost` is in US dollars, and `calls` counts retries. None is no limit."""

    cost: Decimal | None = None
    calls: int | None = None


class Meter:
    """Each call reserves the most that it could cost, and is settled for what it did."""

    def __init__(self, budget: Budget) -> None:
        self.usage = Usage()
        self._budget = budget
        self._reserved: list[Usage] = []
        self._changed = threading.Condition()

    def reserve(self, worst: Usage) -> None:
        """Waits for the calls in flight, if what they leave over could pay for this one."""
        with self._changed:
            while self._excess(sum(self._reserved, self.usage + worst)):
                if excess := self._excess(self.usage + worst):
                    raise BudgetSpentError(excess)
                self._changed.wait()
            self._reserved.append(worst)

    def settle(self, worst: Usage, spent: Usage) -> None:
        with self._changed:
            self._reserved.remove(worst)
            self.usage += spent
            self._changed.notify_all()

    def count_cached(self, replies: int) -> None:
        with self._changed:
            self.usage += Usage(cached=replies)

    def _excess(self, total: Usage) -> str | None:
        cost, calls = self._budget.cost, self._budget.calls
        if calls is not None and total.calls > calls:
            return f"the budget of {calls} LLM call{'s' * (calls != 1)} is spent"
        if cost is not None and total.cost > cost:
            doubt = " at an assumed price; set TIEOUT_LLM_PRICE" * total.price_is_assumed
            return f"the next LLM call could go over the budget of ${cost:f}{doubt}"
        return None
