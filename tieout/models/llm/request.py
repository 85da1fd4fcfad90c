"""A question to the model, and the shape that its answer must have."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tieout.text.tokens import rough_tokens

if TYPE_CHECKING:
    from pydantic import BaseModel

Message = Mapping[str, Any]
T = TypeVar("T", bound="BaseModel")

_TOKENS_AROUND_A_MESSAGE = 8


@dataclass(frozen=True)
class Request(Generic[T]):
    """A `draw` above 0 asks for a sampled reply, and each draw gets one of its own.

    `sources` are ids from all the documents that it quotes. Without them it may quote any.
    """

    messages: Sequence[Message]
    shape: type[T]
    max_tokens: int
    draw: int = 0
    sources: Collection[str] = ()

    @property
    def schema(self) -> dict[str, Any]:
        """In OpenAI's strict form, where an object has all of its properties and no others."""
        return _schema(self.shape)

    @property
    def shape_in_words(self) -> str:
        schema = json.dumps(self.schema, ensure_ascii=False, separators=(",", ":"))
        return f"Reply with nothing but one JSON object that fits this schema:\n{schema}"

    @property
    def input_tokens(self) -> int:
        return tokens_in(self.messages) + rough_tokens(self.shape_in_words)


def tokens_in(messages: Sequence[Message]) -> int:
    """Images are not counted."""
    return sum(rough_tokens(text_of(message)) + _TOKENS_AROUND_A_MESSAGE for message in messages)


def text_of(message: Message) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


@cache
def _schema(shape: "type[BaseModel]") -> dict[str, Any]:
    return _strict(shape.model_json_schema())


def _strict(schema: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    strict = {key: value for key, value in schema.items() if key not in ("title", "default")}
    for key in strict.keys() & {"properties", "$defs"}:
        strict[key] = {name: _strict(part) for name, part in strict[key].items()}
    for key in strict.keys() & {"anyOf", "prefixItems"}:
        strict[key] = [_strict(part) for part in strict[key]]
    if isinstance(strict.get("items"), dict):
        strict["items"] = _strict(strict["items"])
    if "properties" in strict:
        strict |= {"required": list(strict["properties"]), "additionalProperties": False}
    return strict
