"""Work on daemon threads: a pool's threads would hold up Ctrl-C until their calls return."""

from collections import deque
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_HEARTBEAT_SECONDS = 2.0


def in_threads(
    work: Callable[[Item, Event], Result],
    items: Sequence[Item],
    threads: int,
    *,
    done: Callable[[Item], None] = lambda _: None,
    waiting: Callable[[], None] = lambda: None,
) -> list[Result]:
    """The first error sets the event, and is raised once the work in hand has ended.

    `done` and `waiting` are called on the caller's thread.
    """
    to_do, stop = deque(enumerate(items)), Event()
    results: dict[int, Result] = {}
    errors: list[Exception] = []
    ended: SimpleQueue[int | None] = SimpleQueue()  # An item's number, or None for a thread.

    def run() -> None:
        try:
            while not stop.is_set():
                try:
                    number, item = to_do.popleft()
                except IndexError:
                    break
                results[number] = work(item, stop)
                ended.put(number)
        except Exception as error:
            errors.append(error)
            stop.set()
        finally:
            ended.put(None)

    running = min(threads, len(items))
    try:
        for _ in range(running):
            Thread(target=run, daemon=True).start()
        while running:
            try:
                number = ended.get(timeout=_HEARTBEAT_SECONDS)
            except Empty:
                waiting()
                continue
            if number is None:
                running -= 1
            else:
                done(items[number])
    finally:
        stop.set()
    if errors:
        raise errors[0]
    return [results[number] for number in range(len(items))]
