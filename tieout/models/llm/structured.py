"""One request, asked until its reply has the right shape or it has had its chances."""

from dataclasses import replace
from threading import Event
from typing import Any

from tieout.models.llm.calls import Caller
from tieout.models.llm.dialect import Dialect
from tieout.models.llm.endpoint import LlmEndpoint
from tieout.models.llm.errors import NoReplyError, RefusedError
from tieout.models.llm.parsing import parse
from tieout.models.llm.request import Message, Request, T
from tieout.models.llm.server import Completion

_TOKENS_TO_THINK = 8192


class Asker:
    """What one request teaches about the server is used for the rest."""

    def __init__(self, endpoint: LlmEndpoint, caller: Caller) -> None:
        self._window, self._caller = endpoint.window, caller
        self.dialect = Dialect(endpoint.limit_name)
        self._dialect_has_worked = False
        self._ignores_schema = False
        self._thinks = False

    def room(self, request: Request[Any]) -> int:
        return self._window - request.input_tokens - request.max_tokens

    def ask(self, request: Request[T], stop: Event) -> tuple[T, str]:
        """The value, and the text that it was read from."""
        if (room := self.room(request)) < 0:  # Some servers would silently drop its start.
            raise NoReplyError(
                f"the request needs about {self._window - room} tokens, and TIEOUT_LLM_WINDOW is "
                f"{self._window}"
            )
        text = self._whole_reply(request, stop)
        try:
            return parse(text, request.shape), text
        except NoReplyError as fault:
            self._ignores_schema = True
            text = self._whole_reply(self._corrected(request, text, fault), stop)
            return parse(text, request.shape), text

    def _whole_reply(self, request: Request[Any], stop: Event) -> str:
        first = self._longer(request, _TOKENS_TO_THINK * self._thinks)
        reply, limit = self._adapted(first, stop), first.max_tokens
        self._thinks |= reply.has_thought
        if reply.ending == "length":
            was_thinking = reply.has_thought or not reply.text.strip()
            second = self._longer(first, max(limit, _TOKENS_TO_THINK * was_thinking))
            if second.max_tokens > limit:
                reply, limit = self._adapted(second, stop), second.max_tokens
        if reply.ending == "length":
            raise NoReplyError(f"the model's reply was cut off at {limit} tokens")
        if reply.ending == "content_filter":
            raise NoReplyError("the server's content filter stopped the reply")
        return reply.text

    def _longer(self, request: Request[T], tokens: int) -> Request[T]:
        return replace(request, max_tokens=request.max_tokens + min(tokens, self.room(request)))

    def _corrected(self, request: Request[T], reply: str, fault: NoReplyError) -> Request[T]:
        """With the faulty reply and the fault, as far as the window holds them."""
        told = f"That cannot be used: {fault}. Reply again, with the JSON object alone."
        for shown in (reply.strip() or "(nothing)", "(left out)"):
            turns: list[Message] = [
                {"role": "assistant", "content": shown},
                {"role": "user", "content": told},
            ]
            corrected = replace(request, messages=[*request.messages, *turns])
            if self.room(corrected) >= 0:
                return corrected
        return request

    def _adapted(self, request: Request[Any], stop: Event) -> Completion:
        tried = [self.dialect]
        while True:
            try:
                reply = self._caller.call(tried[-1].body(request, self._ignores_schema), stop)
            except RefusedError as refusal:
                other = tried[-1].after(refusal.said, guess=not self._dialect_has_worked)
                if other is None or other in tried:
                    raise
                tried.append(other)
            else:
                if len(tried) > 1:  # Only what has worked is remembered.
                    self.dialect = tried[-1]
                self._dialect_has_worked = True
                return reply
