"""One start of the server: Java, jars, password, ports, and the wait until it answers."""

import logging
import re
import secrets
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import psutil

from tieout.domain.errors import StoreError
from tieout.graph.browser.kit import with_kit
from tieout.graph.connection import OWN_SERVER_RETRY_SECONDS, Endpoint, answers
from tieout.graph.server import config
from tieout.graph.server.folder import LAUNCH_FLAG, Launch, ServerFolder
from tieout.graph.server.jar_list import pinned_jars
from tieout.graph.server.java import find_java
from tieout.graph.server.processes import is_alive, kill, spawn
from tieout.graph.server.watchdog import ensure_watchdog

log = logging.getLogger(__name__)

_START_SECONDS = 300
_ATTEMPTS = 3
# Another program took a port first, or a dying server still holds the store.
_PASSING_FAULT = re.compile(r"already in use|lock file has been locked|FileLockException", re.I)


def endpoint_of(folder: ServerFolder, launch: Launch) -> Endpoint:
    uri = f"bolt://{config.LOOPBACK}:{launch.bolt_port}"
    login, browser = ("neo4j", folder.password()), browser_of(launch)
    return Endpoint(uri, *login, browser=browser, retry_seconds=OWN_SERVER_RETRY_SECONDS)


def browser_of(launch: Launch) -> str:
    """The kit's page, which goes on to Browser."""
    page = f"http://{config.LOOPBACK}:{launch.http_port}/browser/tieout/"
    return f"{page}?dbms=bolt://neo4j@{config.LOOPBACK}:{launch.bolt_port}"


def launch_server(folder: ServerFolder, cache: Path, chosen_java: Path | None) -> Launch:
    # Only a start needs the HTTP client that the jars are fetched with.
    from tieout.graph.server.jars import install_jars, jar_folder

    java = find_java(chosen_java)
    class_path = install_jars(pinned_jars(), jar_folder(cache), java.home)
    class_path = with_kit(class_path, folder.path / "run")
    java_command = config.java_command(java, class_path, folder.path)
    log.info("Starting Neo4j for %s", folder.home)
    for _ in range(_ATTEMPTS):
        launch = _spawn(folder, java_command)
        if ready := wait_until_ready(folder, launch):
            return ready
        output = folder.console_log.read_text("utf-8", "replace")
        if not _PASSING_FAULT.search(output):
            break
    raise StoreError(
        f"Neo4j stopped while starting: {_cause(output)}\nIts log is {folder.console_log}. Run "
        "`tieout doctor`, or set NEO4J_URI to use another server."
    )


def wait_until_ready(folder: ServerFolder, launch: Launch) -> Launch | None:
    """The launch, recorded as ready; None if its process ends first."""
    try:
        process = psutil.Process(launch.pid)
    except psutil.NoSuchProcess:
        return None
    deadline = time.monotonic() + _START_SECONDS
    while is_alive(process):
        if is_listening(launch.http_port) and answers(endpoint_of(folder, launch)):
            folder.record(ready := replace(launch, ready=True))
            return ready
        if time.monotonic() > deadline:
            kill(process)
            raise StoreError(
                f"Neo4j did not answer within {_START_SECONDS} seconds, and was stopped. Its logs "
                f"are in {folder.console_log.parent}. Run `tieout doctor`."
            )
        time.sleep(0.1)
    return None


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection((config.LOOPBACK, port), timeout=2):
        return True
    return False


def _spawn(folder: ServerFolder, java_command: list[str]) -> Launch:
    earlier = folder.launch()
    ports = _free_ports((earlier.bolt_port, earlier.http_port) if earlier else (0, 0))
    conf = folder.path / "conf"
    (conf / "neo4j.conf").write_text(config.configuration(*ports), "utf-8")
    if not folder.has_run:
        _set_password(folder, java_command)
    for leftover in [folder.console_log, *(folder.path / "run").glob("watchdog-*.lock")]:
        with suppress(OSError):
            leftover.unlink()
    token = secrets.token_hex(8)
    command = [*java_command, LAUNCH_FLAG + token, "org.neo4j.server.Neo4jCommunity"]
    command += [folder.home_flag, f"--config-dir={conf}", "--console-mode"]
    pid = spawn(command, folder.console_log, config.java_environment(folder.path))
    folder.record(launch := Launch(token, *ports, pid))
    ensure_watchdog(folder, launch)
    return launch


def _free_ports(preferred: tuple[int, int]) -> tuple[int, int]:
    """The same ports as last time where they are free, so that a Browser bookmark keeps working."""
    ports = []
    with ExitStack() as held:
        for port in preferred:
            probe = held.enter_context(socket.socket())
            if psutil.LINUX:  # Else a connection that lingers from the last run counts as a user.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((config.LOOPBACK, port))
            except OSError:
                probe.bind((config.LOOPBACK, 0))
            probe.listen()
            ports.append(probe.getsockname()[1])
    return ports[0], ports[1]


def _set_password(folder: ServerFolder, java_command: list[str]) -> None:
    folder.generate_password()
    # Given as a file, the password stays out of the process list.
    arguments = ["dbms", "set-initial-password", f"@{folder.password_file}"]
    outcome = subprocess.run(
        [*java_command, "org.neo4j.cli.AdminTool", *arguments],
        env=config.java_environment(folder.path),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if outcome.returncode:
        cause = _cause((outcome.stdout + outcome.stderr).decode(errors="replace"))
        raise StoreError(f"cannot set up Neo4j in {folder.path}: {cause}. Run `tieout doctor`.")


def _cause(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    causes = [line for line in lines if line.startswith("Caused by")]
    errors = [line for line in lines if re.search("error|exception", line, re.I)]
    return (causes[-1:] or errors or lines[-1:] or ["it printed nothing"])[0][:400]
