"""A check as a file for a reviewer: an annotated page, or a workbook to sign off."""

from collections.abc import Callable

from tieout.domain.check import CheckReport
from tieout.output import Output, PathLike


def writer_for(
    out: PathLike, memo: PathLike | None, replace: bool
) -> Callable[[CheckReport], None]:
    """A path that cannot work is refused now, before the memo is checked."""
    suffixes = ".html", ".htm", ".xlsx"
    output = Output.at(out, suffixes, replace=replace, apart_from=[memo] if memo else [])
    if output.path.suffix.lower() == ".xlsx":
        from tieout.answer.workpaper.workbook import render
    else:
        from tieout.answer.workpaper.page import render
    return lambda report: output.write(render(report))
