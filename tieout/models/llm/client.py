"""The client: the cache first, then calls within the budget."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Event

from tieout.domain.usage import Usage
from tieout.models.llm.breaker import Breaker
from tieout.models.llm.budget import Budget, Meter
from tieout.models.llm.cache import Names, ReplyCache
from tieout.models.llm.calls import Caller
from tieout.models.llm.check import check
from tieout.models.llm.dialect import is_about_the_content
from tieout.models.llm.endpoint import LlmEndpoint
from tieout.models.llm.errors import (
    BusyError,
    NoProbabilitiesError,
    NoReplyError,
    RefusedError,
    UnreachableError,
)
from tieout.models.llm.parsing import parse
from tieout.models.llm.request import Message, Request, T
from tieout.models.llm.server import Server
from tieout.models.llm.structured import Asker
from tieout.models.llm.threads import in_threads

_NO_LIMIT = Budget()
_LIKELIEST = 5


class Llm:
    """`cache` is the user's cache folder.

    `documents` gives by id the names of those that requests may quote. It is called once.
    """

    def __init__(
        self,
        endpoint: LlmEndpoint,
        cache: Path,
        *,
        documents: Callable[[], Mapping[str, str]] = dict,
        budget: Budget = _NO_LIMIT,
        retries: int = 3,
    ) -> None:
        self.model = endpoint.model
        self._endpoint = endpoint
        self._cache = ReplyCache(cache / "llm", endpoint)
        self._documents = documents
        self._meter = Meter(budget)
        self._server = Server(endpoint)
        self._caller = Caller(endpoint, self._server, self._meter, retries)
        self._asker = Asker(endpoint, self._caller)
        self._breaker = Breaker(self._cache)

    @property
    def usage(self) -> Usage:
        """So far."""
        return self._meter.usage

    def check(self) -> None:
        """Raises `ModelError` for a wrong address, key, model or window."""
        check(self._endpoint, self._server, self._caller)

    def room(self, request: Request[T]) -> int:
        """The tokens of the window that the messages, the schema and the reply leave free."""
        return self._asker.room(request)

    def priced(self, calls: int, input_tokens: int, output_tokens: int) -> Usage:
        """The tokens are those of all the calls together."""
        return self._endpoint.price.of(calls, input_tokens, output_tokens)

    def estimate(self, requests: Iterable[Request[T]]) -> Usage:
        """If every reply is as long as it may be, and none is asked for again. Makes no call."""
        total, seen = self.priced(0, 0, 0), set()
        for request in requests:
            key = self._key(request)
            if key in seen or self._cached(key, request) is not None:
                total += Usage(cached=1)
            else:
                total += self.priced(1, request.input_tokens, request.max_tokens)
            seen.add(key)
        return total

    def each(
        self, requests: Sequence[Request[T]], done: Callable[[], None] = lambda: None
    ) -> list[T | NoReplyError]:
        """A value or a failure for each request, in order. `done` is called once for each.

        A fault that no request would get past, and a spent budget, are raised once the calls in
        flight are in the cache.
        """
        keys = [self._key(request) for request in requests]
        distinct, copies = dict(zip(keys, requests, strict=True)), Counter(keys)
        outcomes: dict[str, T | NoReplyError] = {}

        def answer(key: str, stop: Event) -> None:
            outcomes[key] = self._outcome(key, distinct[key], stop)

        def report(key: str) -> None:
            if not isinstance(outcomes[key], NoReplyError):
                self._meter.count_cached(copies[key] - 1)
            for _ in range(copies[key]):
                done()

        for key, request in distinct.items():
            if (value := self._cached(key, request)) is not None:
                outcomes[key] = value
                self._meter.count_cached(1)
                report(key)
        missing = [key for key in distinct if key not in outcomes]
        in_threads(answer, missing, self._endpoint.concurrency, done=report)
        return [outcomes[key] for key in keys]

    def reply(self, messages: Sequence[Message], waiting: Callable[[], None] = lambda: None) -> str:
        """Free text of any length. `waiting` is called every few seconds until it is there."""
        key = self._cache.key(messages)
        if (text := self._cache.get(key, self._all_names)) is not None:
            self._meter.count_cached(1)
            return text
        (reply,) = in_threads(self._caller.call, [{"messages": messages}], 1, waiting=waiting)
        if reply.ending in ("length", "content_filter"):
            raise NoReplyError("the model's reply was cut off")
        if not reply.text.strip():
            raise NoReplyError("the model's reply was empty")
        self._cache.put(key, reply.text, self._all_names)
        return reply.text

    def first_tokens(self, messages: Sequence[Message]) -> list[tuple[str, float]]:
        """The five likeliest starts of a reply, in order, with their log-probabilities."""
        key = self._cache.key(messages, "first tokens")
        if text := self._cache.get(key, self._all_names):
            self._meter.count_cached(1)
            return [(token, chance) for token, chance in json.loads(text)]
        body = self._asker.dialect.plain(messages, 1) | {
            "logprobs": True,
            "top_logprobs": _LIKELIEST,
        }
        lacking = f"{self._endpoint.address} gives no log-probabilities for {self.model}"
        try:
            (reply,) = in_threads(self._caller.call, [body], 1)
        except RefusedError as refusal:
            if is_about_the_content(refusal.said):
                raise
            raise NoProbabilitiesError(lacking) from refusal
        if not reply.likeliest:
            raise NoProbabilitiesError(lacking)
        self._cache.put(key, json.dumps(reply.likeliest[:_LIKELIEST]), self._all_names)
        return list(reply.likeliest[:_LIKELIEST])

    @cached_property
    def _names(self) -> Mapping[str, str]:
        return self._documents()

    @cached_property
    def _all_names(self) -> Names:
        return Names(self._names.values())

    def _quoted(self, request: Request[T]) -> Names:
        """The documents that a request may quote."""
        owners = {source.partition(":")[0] for source in request.sources}
        return Names(self._names[id] for id in owners if id in self._names) or self._all_names

    def _key(self, request: Request[T]) -> str:
        asked = list(request.messages), request.schema, request.max_tokens
        return self._cache.key(*asked, *filter(None, [request.draw]))

    def _cached(self, key: str, request: Request[T]) -> T | None:
        if text := self._cache.get(key, self._quoted(request)):
            with suppress(NoReplyError):  # The shape's own checks may have changed since.
                return parse(text, request.shape)
        return None

    def _outcome(self, key: str, request: Request[T], stop: Event) -> T | NoReplyError:
        try:
            value, text = self._asker.ask(request, stop)
        except UnreachableError:
            raise
        except BusyError as fault:
            self._breaker.outage(fault)
            return NoReplyError(str(fault))
        except NoReplyError as fault:
            self._breaker.unusable(request, fault)
            return NoReplyError(str(fault))
        self._cache.put(key, text, self._quoted(request))
        self._breaker.usable(request)
        return value
