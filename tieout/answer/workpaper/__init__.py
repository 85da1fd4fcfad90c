"""A check as a file for a reviewer: an annotated page, or a workbook to sign off."""

import os
from collections.abc import Callable
from pathlib import Path

from tieout.domain.check import CheckReport
from tieout.domain.errors import InputError


def writer_for(path: Path, memo: str | os.PathLike[str] | None) -> Callable[[CheckReport], None]:
    """A path that cannot work is refused now, before the memo is checked."""
    if path.suffix.lower() in (".html", ".htm"):
        from tieout.answer.workpaper.page import render
    elif path.suffix.lower() == ".xlsx":
        from tieout.answer.workpaper.workbook import render
    else:
        raise InputError(f"{path}: the name of a workpaper must end in .html or .xlsx")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if memo and path.resolve() == Path(memo).expanduser().resolve():
        raise InputError(f"{path} is the memo itself: give the workpaper another name")

    def write(report: CheckReport) -> None:
        try:
            path.write_bytes(render(report))
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from error

    return write
