"""A small process beside each server that stops it once nobody has used it for a while."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import Timeout

from tieout.graph.server.folder import Launch, ServerFolder
from tieout.graph.server.processes import is_alive, kill, shut_down, spawn

_POLL_SECONDS = 1.0


def ensure_watchdog(folder: ServerFolder, launch: Launch) -> None:
    with suppress(Timeout):
        with folder.lock(f"watchdog-{launch.token}").acquire(timeout=0):
            pass
        spawn([sys.executable, "-m", __name__, str(folder.home)], folder.console_log)


def watch(folder: ServerFolder) -> None:
    launch = folder.launch()
    server = folder.process(launch)
    if launch is None or server is None:
        return
    with suppress(Timeout), folder.lock(f"watchdog-{launch.token}").acquire(timeout=2):
        connected_at = time.time()
        while is_alive(server):
            current = folder.launch()
            if current is None or current.token != launch.token:
                # The home was deleted or moved. A clean shutdown would write into its successor.
                return kill(server)
            if _has_clients(server, launch):
                connected_at = time.time()
            elif _is_idle(folder, connected_at):
                with folder.lock():
                    if _is_idle(folder, connected_at):
                        return shut_down(server)
            time.sleep(_POLL_SECONDS)


def _has_clients(server: psutil.Process, launch: Launch) -> bool:
    """An open `Corpus` and a Browser tab both hold a Bolt connection."""
    with suppress(psutil.Error):
        return any(
            link.status == psutil.CONN_ESTABLISHED and link.laddr.port == launch.bolt_port
            for link in server.net_connections("tcp")
        )
    return False


def _is_idle(folder: ServerFolder, connected_at: float) -> bool:
    try:
        used_at, patience = folder.last_use()
    except (OSError, ValueError):
        return False
    return 0 < patience < time.time() - max(used_at, connected_at)


if __name__ == "__main__":
    watch(ServerFolder(Path(sys.argv[1])))
