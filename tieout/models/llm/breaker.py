"""Tells a bad item, which a run goes past, from a bad server or model, which ends it."""

import threading
from collections import Counter
from typing import Any

from tieout.domain.errors import ModelError
from tieout.models.llm.cache import ReplyCache
from tieout.models.llm.request import Request

_OUTAGES_IN_A_ROW = 5
_UNUSABLE_AND_NEVER_USABLE = 8


class Breaker:
    """That a model has once done a task is kept in the cache.

    A later run may hold only the few items that it failed at, and must not end at them.
    """

    def __init__(self, cache: ReplyCache) -> None:
        self._cache = cache
        self._lock = threading.Lock()
        self._outages = 0
        self._unusable: Counter[str] = Counter()

    def usable(self, request: Request[Any]) -> None:
        with self._lock:
            self._outages = 0
            if self._cache.get(task := self._task(request)) is None:
                self._cache.put(task, "usable")
            self._unusable[task] = -1

    def unusable(self, request: Request[Any], fault: ModelError) -> None:
        with self._lock:
            self._outages = 0
            task = self._task(request)
            if self._unusable[task] < 0 or self._cache.get(task):
                return
            self._unusable[task] += 1
            if (count := self._unusable[task]) >= _UNUSABLE_AND_NEVER_USABLE:
                raise ModelError(f"none of {count} requests got a usable reply; the last: {fault}")

    def outage(self, fault: ModelError) -> None:
        with self._lock:
            self._outages += 1
            if self._outages >= _OUTAGES_IN_A_ROW:
                raise ModelError(f"{self._outages} requests in a row failed; the last: {fault}")

    def _task(self, request: Request[Any]) -> str:
        instructions = [message for message in request.messages if message["role"] == "system"]
        return self._cache.key("task", instructions, request.schema)
