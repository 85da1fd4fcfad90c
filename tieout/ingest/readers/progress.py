"""How a reader says that it is still at work. One that stays silent for too long is stopped."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[int, int], None]] = ContextVar("listener", default=lambda *_: None)


def report_progress(pages_done: int, pages: int) -> None:
    listener.get()(pages_done, pages)
