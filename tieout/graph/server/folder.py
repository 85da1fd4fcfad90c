"""The server's folder in a corpus home, and the record of its latest launch."""

import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from tieout.domain.errors import StoreError

# Browser is served only if "web" exists.
_SUBFOLDERS = ("conf", "data", "import", "logs", "plugins", "run", "web")
LAUNCH_FLAG = "-Dtieout.launch="


@dataclass(frozen=True, slots=True)
class Launch:
    """`token` is on the server's command line, so a reused process id is never mistaken for it."""

    token: str
    bolt_port: int
    http_port: int
    pid: int
    ready: bool = False


class HomeFolder:
    """What a home keeps for a server, be that local or in a container."""

    def __init__(self, home: Path, name: str) -> None:
        self.home = home
        self.path = home / name
        self.password_file = self.path / "password"

    def create(self) -> None:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(self.home.iterdir()):
            (self.home / ".gitignore").write_text("*\n")
        self.path.mkdir(mode=0o700, exist_ok=True)

    def password(self) -> str:
        try:
            return self.password_file.read_text("utf-8").strip()
        except FileNotFoundError as error:
            raise StoreError(
                f"the server's password file {self.password_file} is gone. Restore it from a "
                "backup, or ingest into a new home."
            ) from error


class ServerFolder(HomeFolder):
    def __init__(self, home: Path) -> None:
        super().__init__(home, "neo4j")
        self.console_log = self.path / "logs" / "console.log"
        self.home_flag = f"--home-dir={self.path}"
        self._launch_file = self.path / "run" / "launch.json"
        self._use_file = self.path / "run" / "last-use"

    def create(self) -> None:
        super().create()
        for name in _SUBFOLDERS:
            (self.path / name).mkdir(exist_ok=True)

    def lock(self, name: str = "control") -> FileLock:
        """A lock of the operating system's: it dies with its holder, whatever file is left."""
        return FileLock(self.path / "run" / f"{name}.lock")

    @property
    def has_run(self) -> bool:
        return (self.path / "data" / "databases" / "system").exists()

    @property
    def is_set_up(self) -> bool:
        """The bare folder is no sign: a server may make it again as its home is moved away."""
        return self.password_file.exists() or self.has_run

    def generate_password(self) -> None:
        write_privately(self.password_file, secrets.token_hex(24))

    def launch(self) -> Launch | None:
        try:
            return Launch(**json.loads(self._launch_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def record(self, launch: Launch) -> None:
        write_privately(self._launch_file, json.dumps(asdict(launch)))

    def process(self, launch: Launch | None) -> psutil.Process | None:
        """The launch's process, if it lives and serves this folder, not the original of a copy."""
        with suppress(psutil.Error, TypeError, ValueError):
            if launch:
                process = psutil.Process(launch.pid)
                if {LAUNCH_FLAG + launch.token, self.home_flag} <= set(process.cmdline()):
                    return process
        return None

    def strays(self) -> list[psutil.Process]:
        """Servers that tieout launched for this folder, found without the record."""
        return [
            process
            for process in psutil.process_iter(["cmdline"])
            if self.home_flag in (command := process.info["cmdline"] or [])
            and any(argument.startswith(LAUNCH_FLAG) for argument in command)
        ]

    def mark_used(self, idle_seconds: float) -> None:
        write_privately(self._use_file, str(idle_seconds))

    def last_use(self) -> tuple[float, float]:
        """When a client last came, and how long it wants the server to wait for the next."""
        return self._use_file.stat().st_mtime, float(self._use_file.read_text())


def write_privately(path: Path, text: str) -> None:
    """Whole or not at all, and for the owner alone from the first byte."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    draft.touch(mode=0o600, exist_ok=False)
    draft.write_text(text, "utf-8")
    draft.replace(path)
