"""How one server and model want to be asked, as learnt from their refusals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tieout.models.llm.endpoint import LIMIT_NAMES
from tieout.models.llm.request import Message, Request, text_of

Body = dict[str, Any]

_WHEN_SAMPLING = 0.7
_PLAINER = {"json_schema": "json_object", "json_object": None}
_FORMAT = re.compile(r"response.format|json.?(?:schema|object|mode)|grammar|structured.output")
_UNKNOWN = re.compile(r"unsupported|not (?:support|permit|allow)|unrecogni[sz]ed|unknown")
_CONTENT = re.compile(r"context.(?:length|size|window)|too (?:long|large)|content.(?:filter|man)")
_SYSTEM_ROLE = re.compile(r"system'? (?:role|message|prompt)|role.*'system'|roles must alternate")


@dataclass(frozen=True, slots=True)
class Dialect:
    limit_name: str
    format: str | None = "json_schema"
    takes_temperature: bool = True
    takes_system_role: bool = True

    def body(self, request: Request[Any], spell_out_shape: bool) -> Body:
        messages = list(request.messages)
        if spell_out_shape or self.format != "json_schema":
            messages = _instructed(messages, request.shape_in_words)
        body = self.plain(messages, request.max_tokens, _WHEN_SAMPLING if request.draw else 0)
        if self.format:
            body["response_format"] = {"type": self.format}
        if self.format == "json_schema":
            name = re.sub("[^A-Za-z0-9_]", "_", request.shape.__name__)[:64]
            schema = {"name": name, "strict": True, "schema": request.schema}
            body["response_format"]["json_schema"] = schema
        return body

    def plain(self, messages: Sequence[Message], max_tokens: int, temperature: float = 0) -> Body:
        turns = list(messages) if self.takes_system_role else _without_system_role(list(messages))
        body: Body = {"messages": turns, self.limit_name: max_tokens}
        return body | ({"temperature": temperature} if self.takes_temperature else {})

    def after(self, complaint: str, *, guess: bool) -> "Dialect | None":
        """What to try next. With `guess`, a complaint that names nothing is put on the format."""
        complaint = complaint.lower()
        if is_about_the_content(complaint):
            return None
        if self.limit_name in complaint and _UNKNOWN.search(complaint):
            (other,) = set(LIMIT_NAMES) - {self.limit_name}
            return replace(self, limit_name=other)
        if self.takes_temperature and "temperature" in complaint:
            return replace(self, takes_temperature=False)
        if self.takes_system_role and _SYSTEM_ROLE.search(complaint):
            return replace(self, takes_system_role=False)
        if self.format and (guess or _FORMAT.search(complaint)):
            return replace(self, format=_PLAINER[self.format])
        return None


def is_about_the_content(complaint: str) -> bool:
    return bool(_CONTENT.search(complaint.lower()))


def _instructed(messages: Sequence[Message], instruction: str) -> list[Message]:
    """Many chat templates take only one system message, and only at the start."""
    first, *rest = messages
    if first["role"] != "system":
        return [{"role": "system", "content": instruction}, *messages]
    return [{"role": "system", "content": f"{text_of(first)}\n\n{instruction}"}, *rest]


def _without_system_role(messages: list[Message]) -> list[Message]:
    if len(messages) < 2 or messages[0]["role"] != "system":
        return messages
    return [{"role": "user", "content": "\n\n".join(map(text_of, messages[:2]))}, *messages[2:]]
