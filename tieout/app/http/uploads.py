"""A client's file. Its name only ever names a document: no file on disk gets it."""

import shutil
import tempfile
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import UploadFile
from pydantic import Field

from tieout.domain.errors import InputError
from tieout.domain.upload import Upload
from tieout.text.clean import tidy

Password = Annotated[
    str | None,
    Field(description="Opens encrypted PDFs, and is not kept", max_length=1000, repr=False),
]

_LONGEST_NAME = 1000


class Spooled:
    """Kept in a nameless temporary file while its job waits."""

    def __init__(self, file: UploadFile) -> None:
        self.name = document_name(file.filename)
        self._copy = tempfile.TemporaryFile()  # noqa: SIM115 - `take` closes it.
        shutil.copyfileobj(file.file, self._copy)

    def take(self) -> Upload:
        with self._copy as copy:
            copy.seek(0)
            return Upload(self.name, copy.read())


def read(file: UploadFile) -> Upload:
    return Upload(document_name(file.filename), file.file.read())


def document_name(filename: str | None) -> str:
    """A relative path with forward slashes and no `..`. Of an absolute one, the last part."""
    path = PureWindowsPath(tidy(filename or ""))  # It knows both slashes, drives and shares.
    parts = [path.name] if path.anchor else path.parts
    name = "/".join(part for part in parts if part.strip(". "))
    if not path.name.strip(". ") or len(name) > _LONGEST_NAME:
        raise InputError(
            f"a file needs a name of up to {_LONGEST_NAME} characters, whose suffix is its format's"
        )
    return name
