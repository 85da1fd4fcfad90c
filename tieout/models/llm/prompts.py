"""The instructions that a model is given: built-in files, which a user's own replace."""

import hashlib
import re
from functools import cached_property
from pathlib import Path

from tieout.domain.errors import InputError
from tieout.models.llm.request import Message
from tieout.text.decoding import EncodingError, decode

_BUILT_IN = Path(__file__).parents[2] / "prompts"
# Our fence, and the marks that end a turn in chat templates: local servers obey them anywhere.
_MARKUP = re.compile(
    r"<(?=\s*/?\s*document\b|[|｜][^\s<>]+[|｜]>|/s>|(?:start|end)_of_turn>)", re.IGNORECASE
)


class Prompts:
    """`folder/NAME.md` replaces the built-in prompt of that name. Files are read once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def messages(self, name: str, data: str, *more: str) -> list[Message]:
        """`data` stands in a fence that it cannot close. `more` are prompts to add to the first."""
        return [
            {"role": "system", "content": "\n".join(self._texts[n] for n in (name, *more))},
            {"role": "user", "content": f"<document>\n{_MARKUP.sub('&lt;', data)}\n</document>"},
        ]

    def digest(self, name: str) -> str:
        return hashlib.sha256(self._texts[name].encode()).hexdigest()[:12]

    def write_defaults(self) -> list[Path]:
        """Copies the built-in prompts that the folder lacks, and returns the new files."""
        written = []
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            for source in _built_in():
                target = self._folder / source.name
                if not target.exists() and not target.is_symlink():
                    target.write_bytes(source.read_bytes())
                    written.append(target)
        except OSError as error:
            raise InputError(f"cannot write prompts to {self._folder}: {error.strerror}") from None
        return written

    @cached_property
    def _texts(self) -> dict[str, str]:
        files = {file.name: file for file in _built_in()}
        for file in self._overrides():
            if file.name not in files:
                raise InputError(
                    f"{file} is not a prompt that tieout uses; remove it, or name it one of "
                    f"{', '.join(files)}"
                )
            files[file.name] = file
        return {file.stem: _read(file) for file in files.values()}

    def _overrides(self) -> list[Path]:
        """Without what editors and file managers leave behind."""
        try:
            files = sorted(self._folder.iterdir())
        except FileNotFoundError:
            return []
        except OSError as error:
            raise InputError(f"cannot read prompts in {self._folder}: {error.strerror}") from None
        return [file for file in files if not re.search(r"^[.#]|~$|\.bak$", file.name)]


def _built_in() -> list[Path]:
    return sorted(_BUILT_IN.glob("*.md"))


def _read(file: Path) -> str:
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the prompt {file}: {error.strerror}") from None
    except EncodingError as error:
        raise InputError(f"cannot read the prompt {file}: {error}") from None
    if not text.strip():
        raise InputError(f"the prompt {file} is empty; remove it to use the built-in one")
    return text
