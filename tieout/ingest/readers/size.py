"""The limits on a file's tables and nesting, checked while it is read."""

from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError


def check_size(*, cells: int = 0, columns: int = 0, depth: int = 0) -> None:
    if cells > limits.CELLS:
        raise UnreadableError(f"it has more than {limits.CELLS:,} cells, the limit; split it")
    if columns > limits.COLUMNS:
        raise UnreadableError(f"a table has more than {limits.COLUMNS:,} columns; split it")
    if depth > limits.NESTING:
        raise UnreadableError(
            f"its parts are nested more than {limits.NESTING} deep; save it again, or as a PDF"
        )
