"""From a reply's text to a checked value. Slips of notation are mended; nothing is guessed."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from tieout.models.llm.errors import NoReplyError
from tieout.models.llm.request import T
from tieout.text.clean import storable, tidy

_THOUGHTS = re.compile(r"\A(?!\s*[{\[`]).*?</think(?:ing)?>", re.DOTALL)
_OPENING = re.compile(r"""\{\s*(?:["'}]|/[/*]|\w+\s*:)|\[\s*["'{\[\]]""")
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
      | (?P<comment>//[^\n]*|/\*.*?\*/)
      | (?P<key>[^\W\d]\w*+(?=\s*:))
      | \w+ | \s+ | .""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE_OR_QUOTE = re.compile(r"""(\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])|\\'|\\|\"""")
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
_FAULTS_SHOWN = 3


def parse(reply: str, shape: type[T]) -> T:
    """Raises `NoReplyError` with a fault that the model can be told."""
    answer = _THOUGHTS.sub("", reply)
    if answer.lstrip().startswith("<think"):
        raise NoReplyError("the reply ends before its thinking does")
    values: list[T] = []
    fault = NoReplyError("the reply holds no JSON object")
    for text in _json_texts(answer):
        try:
            values.append(_validated(text, shape))
        except NoReplyError as error:
            fault = error
    if not values:
        raise fault
    if any(value != values[0] for value in values):
        raise NoReplyError("the reply holds several JSON objects, not one")
    return values[0]


def _json_texts(answer: str) -> Iterator[str]:
    """Outermost values only: a whole item of a cut-off list must not pass for the reply."""
    position = 0
    while opening := _OPENING.search(answer, position):
        text, position = _mended(answer, opening.start())
        yield text


def _mended(answer: str, start: int) -> tuple[str, int]:
    """The value that opens at `start`, in JSON's own notation, and where it ends."""
    parts: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(answer, start):
        text = token[0]
        if token["comment"] or text.isspace():
            text = " "
        elif token["string"]:
            text = _quoted(text[1:-1])
        elif token["key"]:
            text = _quoted(text)
        elif text in "{[":
            depth += 1
        elif text in "}]":
            depth -= 1
            while parts[-1] in (" ", ","):
                parts.pop()
        elif text == '"':
            break
        parts.append(_PYTHON_WORDS.get(text, text))
        if depth == 0:
            return "".join(parts), token.end()
    raise NoReplyError("the reply's JSON is not closed")


def _quoted(content: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return found[1] or ("'" if found[0] == "\\'" else f"\\{found[0]}")

    return f'"{_ESCAPE_OR_QUOTE.sub(escaped, content)}"'


def _validated(text: str, shape: type[T]) -> T:
    from pydantic import ValidationError

    # Numbers reach the shape as their digits, so a text keeps "1.20" and a number is converted.
    # Only a choice among whole numbers needs them converted first.
    try:
        value = shape.model_validate(_loaded(text, shape, str))
    except ValidationError as error:
        with suppress(ValidationError):
            return shape.model_validate(_loaded(text, shape, int))
        faults = (
            f"{'.'.join(map(str, fault['loc'])) or 'the whole'}: {fault['msg']}"
            for fault in error.errors()[:_FAULTS_SHOWN]
        )
        raise NoReplyError(
            f"the reply does not fit its schema ({tidy('; '.join(faults))})"
        ) from None
    if shape.model_fields and not value.model_fields_set:  # Defaults would hide a wrong reply.
        raise NoReplyError(f"the reply has none of the keys {', '.join(shape.model_fields)}")
    return value


def _loaded(text: str, shape: type[T], whole_number: Callable[[str], Any]) -> Any:
    try:
        data = json.loads(
            text, strict=False, parse_float=str, parse_int=whole_number, parse_constant=_refuse
        )
        data = json.loads(storable(json.dumps(data, ensure_ascii=False)))
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else error
        raise NoReplyError(f"the reply is not valid JSON ({cause})") from None
    if isinstance(data, list) and len(shape.model_fields) == 1:
        return dict.fromkeys(shape.model_fields, data)
    return data


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")
