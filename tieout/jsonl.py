"""JSON Lines files, read so that every fault has a line number."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tieout.domain.errors import InputError
from tieout.text.decoding import EncodingError, decode

_JSON_NAMES: dict[type, str] = {str: "strings", int: "whole numbers", dict: "objects"}


@dataclass(frozen=True, slots=True)
class JsonLine:
    """`path` is None where the caller names the file itself."""

    path: Path | None
    number: int
    source: str

    def fault(self, cause: str) -> InputError:
        file = f"{self.path}, " if self.path else ""
        return InputError(f"{file}line {self.number}: {cause}")

    def fields(self) -> dict[str, Any]:
        try:
            fields = json.loads(self.source)
        except (ValueError, RecursionError) as error:
            raise self.fault(f"not JSON ({getattr(error, 'msg', error)})") from error
        if not isinstance(fields, dict):
            raise self.fault("expected one JSON object a line")
        return fields

    def text(self, key: str) -> str:
        value = self.fields().get(key)
        if not isinstance(value, str) or not value.strip():
            raise self.fault(f'"{key}" is missing, or is not text')
        return value

    def items(self, key: str, kind: type) -> list[Any] | None:
        """A list of one type, or None if the key is absent."""
        value = self.fields().get(key)
        if value is not None and not (type(value) is list and all(type(v) is kind for v in value)):
            raise self.fault(f'"{key}" must be a list of {_JSON_NAMES[kind]}')
        return value


def read_lines(path: Path) -> Iterator[JsonLine]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot open {path}: {error.strerror}") from error
    except EncodingError as error:
        raise InputError(f"{path}: {error}") from error
    if not text.strip():
        raise InputError(f"{path} holds no questions")
    return lines_in(text, path)


def lines_in(text: str, path: Path | None = None) -> Iterator[JsonLine]:
    # Not splitlines: a JSON string may hold U+2028.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return (JsonLine(path, number, line) for number, line in enumerate(lines, 1) if line.strip())
