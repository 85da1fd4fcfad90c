"""Starting processes that outlive the command, and ending them."""

import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

_SHUTDOWN_SECONDS = 60


def spawn(command: Sequence[str], log: Path, env: Mapping[str, str] | None = None) -> int:
    """Start a process that the terminal's Ctrl-C does not reach and no pipe waits for."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    with log.open("ab") as output:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.parent,
            env=env,
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=child.wait, daemon=True).start()
    return child.pid


def is_alive(process: psutil.Process) -> bool:
    """A killed JVM shows as a zombie while its other threads still hold its files."""
    try:
        zombie = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return process.is_running() and not zombie
    except psutil.Error:
        return False


def shut_down(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.terminate()
    if not _ends(process):
        kill(process)


def kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
    _ends(process)


def _ends(process: psutil.Process) -> bool:
    deadline = time.monotonic() + _SHUTDOWN_SECONDS
    while is_alive(process) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not is_alive(process)
