"""Statements under numbers, by which a model's reply refers to them."""

import math
from typing import Generic, TypeVar

from tieout.text.tokens import rough_tokens

Item = TypeVar("Item")

_TOKENS_OF_NUMBERING = 8


class NumberedList(Generic[Item]):
    """It takes whole statements, for as long as they fit in `room` tokens."""

    def __init__(self, room: float = math.inf) -> None:
        self.items: list[Item] = []
        self.lines: list[str] = []
        self._room = room

    def add(self, item: Item, text: str, heading: str | None = None) -> bool:
        """Whether it fitted, together with the heading that goes above it."""
        above = [] if heading is None else [f"\n{heading}"]
        size = sum(rough_tokens(line) for line in [*above, text]) + _TOKENS_OF_NUMBERING
        if size > self._room:
            return False
        self._room -= size
        self.items.append(item)
        self.lines += [*above, f"[{len(self.items)}] {text}"]
        return True
