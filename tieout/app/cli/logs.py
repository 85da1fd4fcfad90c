"""Log lines on stderr. On a terminal, progress is one line that rewrites itself."""

import logging
import sys

from tieout.app.cli.terminal import text

_CLEAR_LINE = "\r\x1b[K"
_SECONDS_BETWEEN_PIPED_PROGRESS = 10


class Stderr(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._shows_progress = False
        self._last_progress = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        line = text(self.format(record)).plain
        self.clear()
        if not hasattr(record, "is_progress"):
            print(line, file=sys.stderr, flush=True)
        elif sys.stderr.isatty():
            print(line, end="", file=sys.stderr, flush=True)
            self._shows_progress = True
        elif record.created - self._last_progress >= _SECONDS_BETWEEN_PIPED_PROGRESS:
            print(line, file=sys.stderr, flush=True)
            self._last_progress = record.created

    def clear(self) -> None:
        if self._shows_progress:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
        self._shows_progress = False
