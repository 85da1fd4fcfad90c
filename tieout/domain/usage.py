"""What an LLM was asked for, or would be."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any


@dataclass(frozen=True, slots=True)
class Usage:
    """`calls` counts retries too. `cached` replies needed no call. `cost` is in US dollars."""

    calls: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal = Decimal(0)
    price_is_assumed: bool = False

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.cached + other.cached,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost + other.cost,
            self.price_is_assumed or other.price_is_assumed,
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"cost": f"{self.cost.normalize():f}"}
