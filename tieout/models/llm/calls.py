"""Calls that stay within the budget, and are tried again while the server is busy."""

import json
import logging
import random
import time
from threading import Event

from tieout.domain.errors import ModelError
from tieout.domain.usage import Usage
from tieout.models.llm.budget import Meter
from tieout.models.llm.dialect import Body
from tieout.models.llm.endpoint import LIMIT_NAMES, LlmEndpoint
from tieout.models.llm.errors import BusyError, LostReplyError, RateLimitError, UnreachableError
from tieout.models.llm.request import text_of, tokens_in
from tieout.models.llm.server import Completion, Server
from tieout.text.tokens import rough_tokens

log = logging.getLogger(__name__)

_FIRST_WAIT_SECONDS = 1
_FIRST_WAIT_AT_A_RATE_LIMIT = 10  # Three retries then outlast a limit by the minute.
_LONGEST_WAIT_SECONDS = 60
_SMALLEST_WINDOW = 1024


class Caller:
    def __init__(self, endpoint: LlmEndpoint, server: Server, meter: Meter, retries: int) -> None:
        self._endpoint, self._server, self._meter = endpoint, server, meter
        self._retries = retries
        self._has_answered = self._has_warned = False
        self._closed_until = 0.0

    def call(self, body: Body, stop: Event) -> Completion:
        """Nothing more is sent once `stop` is set."""
        attempt, wait = 0, 0.0
        while True:
            _pause(max(wait, self._closed_until - time.monotonic()), stop)
            try:
                return self._metered(body, stop)
            except BusyError as fault:
                if fault.wait:  # The server's word holds for every thread.
                    self._closed_until = max(self._closed_until, time.monotonic() + fault.wait)
                # A server that was there may be restarting. One that never was is a wrong address.
                is_absent = isinstance(fault, UnreachableError) and not self._has_answered
                if is_absent or attempt >= self._retries:
                    raise
                wait = _backoff(fault, attempt)
                log.info("Trying again in %.0f s: %s", wait, fault)
                attempt += 1

    def _metered(self, body: Body, stop: Event) -> Completion:
        price = self._endpoint.price
        limit = next((body[name] for name in LIMIT_NAMES if name in body), self._endpoint.window)
        # No tokenizer makes more than a token of a byte.
        size = len(json.dumps(body, ensure_ascii=False, default=dict).encode(errors="replace"))
        worst, spent = price.of(1, size, limit), Usage()
        self._meter.reserve(worst)
        try:
            _pause(0, stop)
            spent = price.of(1, 0, 0)
            reply = self._server.complete(body)
            self._has_answered = True
            self._warn_if_shortened(body, reply)
            spent = price.of(
                1,
                reply.input_tokens or tokens_in(body["messages"]),
                reply.output_tokens or min(limit, rough_tokens(reply.text)),
            )
            return reply
        except LostReplyError:
            spent = price.of(1, tokens_in(body["messages"]), limit)
            raise
        finally:
            self._meter.settle(worst, spent)

    def _warn_if_shortened(self, body: Body, reply: Completion) -> None:
        """Ollama cuts a prompt to its window without a word. A word is at least a token."""
        words = sum(len(text_of(message).split()) for message in body["messages"])
        read = reply.input_tokens or words
        if _SMALLEST_WINDOW <= read < words and not self._has_warned:
            self._has_warned = True
            log.warning(
                "%s read only %d tokens of a prompt of %d words. Give it a larger window "
                "(OLLAMA_CONTEXT_LENGTH for Ollama), or lower TIEOUT_LLM_WINDOW.",
                self._endpoint.address,
                read,
                words,
            )


def _backoff(fault: BusyError, attempt: int) -> float:
    if fault.wait is not None:
        return fault.wait
    first = (
        _FIRST_WAIT_AT_A_RATE_LIMIT if isinstance(fault, RateLimitError) else _FIRST_WAIT_SECONDS
    )
    return min(first * 2.0**attempt * random.uniform(1, 1.25), _LONGEST_WAIT_SECONDS)


def _pause(seconds: float, stop: Event) -> None:
    if stop.wait(seconds):
        raise ModelError("the run was stopped")
