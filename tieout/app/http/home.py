"""The home of a running server: whether its corpus is there, and the token that it keeps."""

import logging
import re
import secrets
import threading
import time
from contextlib import suppress

from tieout.database import Database
from tieout.domain.errors import InputError, NoCorpusError
from tieout.graph.server.folder import write_privately
from tieout.settings import Settings

log = logging.getLogger(__name__)

SHORTEST_TOKEN = 16
TOKEN_FORM = re.compile(f"[!-~]{{{SHORTEST_TOKEN},}}")

_SECONDS_BETWEEN_LOOKS = 1


class Home:
    """`token` is TIEOUT_TOKEN, else that in `token_file`, else a new one.

    A new one is saved only once there is a corpus, so that a mistyped home is not made.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._database = Database(settings)
        self._is_token_saved = False
        self._lock = threading.Lock()
        self.token_file = settings.home / "token"
        self.token = settings.token or self._saved_token() or secrets.token_hex(24)

    def look(self) -> bool:
        """Whether there is a corpus yet. Raises `NoCorpusError` if one was there and is gone."""
        with self._lock:
            try:
                self._database.require()
            except NoCorpusError as error:
                self._is_token_saved = False
                if error.was_there:
                    raise
                return False
            if not (self._is_token_saved or self._settings.token):
                self._is_token_saved = True
                self._save_token()
            return True

    def watch(self) -> None:
        """Keep looking in the background until there is a corpus, which a command may make too."""

        def wait() -> None:
            with suppress(NoCorpusError):
                while not self.look():
                    time.sleep(_SECONDS_BETWEEN_LOOKS)

        threading.Thread(target=wait, daemon=True).start()

    def _saved_token(self) -> str | None:
        try:
            token = self.token_file.read_text("ascii", "replace").strip()
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not TOKEN_FORM.fullmatch(token):
            raise InputError(f"{self.token_file} holds no token; move it away to get a new one")
        return token

    def _save_token(self) -> None:
        home = self._settings.home
        try:
            if self._settings.outside and not home.exists():
                home.mkdir(mode=0o700, parents=True)
                (home / ".gitignore").write_text("*\n")
            if self.token_file.exists():
                self.token_file.chmod(0o600)
            else:
                write_privately(self.token_file, self.token)
        except OSError as error:
            cause = f"cannot keep the token in {self.token_file}: {error.strerror}"
            log.warning("warning: %s. To have the same one at each start, set TIEOUT_TOKEN.", cause)
