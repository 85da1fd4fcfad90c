"""`db start --docker`, through the real SDK, against a stand-in engine and a real Neo4j."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.engine import Engine
from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.database import Database
from tieout.doctor import examine
from tieout.domain.errors import InputError, StoreError
from tieout.graph.connection import answers
from tieout.graph.server import docker_server
from tieout.graph.server.config import PRIVACY
from tieout.graph.server.docker_engine import connect, is_on_this_machine
from tieout.graph.server.docker_image import IMAGE
from tieout.settings import Settings

QUESTION = "What was Quill Paper's revenue in 2023?"


@pytest.fixture(autouse=True)
def engine(scratch_home, monkeypatch):
    """Every test has it, so that none can reach this machine's own engine."""
    # pytest's folders are too deep for a socket's name.
    with tempfile.TemporaryDirectory() as folder:
        engine = Engine(Path(folder, "engine.sock"), database(scratch_home).endpoint())
        for name in [name for name in os.environ if name.startswith("DOCKER_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("DOCKER_HOST", engine.address)
        monkeypatch.setenv("DOCKER_CONFIG", folder)
        Path(folder, "config.json").write_text("{}")
        yield engine
        engine.close()


@pytest.fixture
def home(tmp_path):
    return tmp_path.resolve() / "corpus.tieout"


@pytest.fixture
def started(home):
    database(home).start_in_docker()
    return database(home)


def database(home):
    return Database(Settings.read(home))


def findings(home):
    return {check.name: check for check in examine(Settings.read(home))}


def assert_free_of_docker(home, engine):
    assert not engine.containers and not engine.volumes
    engine.path.unlink()
    assert not database(home).exists
    assert database(home).status().running is False


def test_the_first_start_pulls_the_image_and_runs_it_privately(engine, home, cli):
    engine.dropped_connections = 2
    result = cli("db", "start", "--docker", "--json", "--home", home)
    assert result.returncode == 0, result.stderr
    assert engine.images == {IMAGE} and engine.dropped_connections == 0

    container, status = engine.container, result.data
    ports = {inner: listener.getsockname()[1] for inner, listener in container.listeners.items()}
    assert set(ports) == {"7687/tcp", "7474/tcp"}
    assert status["running"] and status["container"] == container.name == container.volume
    assert status["uri"] == f"bolt://127.0.0.1:{ports['7687/tcp']}"
    assert status["browser"].startswith(f"http://127.0.0.1:{ports['7474/tcp']}/browser/?dbms=")
    assert database(home).endpoint().browser == status["browser"]

    labels = {"tieout.store": container.name, "tieout.home": str(home)}
    assert container.config["Labels"] == engine.volumes[container.name]["Labels"] == labels
    password_file = Path(status["password_file"])
    assert container.env["NEO4J_AUTH"] == f"neo4j/{password_file.read_text()}"
    assert password_file.read_text() not in result.stdout + result.stderr
    assert password_file.stat().st_mode & 0o777 == 0o600
    assert home.stat().st_mode & 0o777 == 0o700
    settings = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in container.env.items()
    }
    assert PRIVACY.items() <= settings.items()


def test_later_commands_use_the_container_and_bring_it_back(corpus, engine, home, started, cli):
    name, uri = engine.container.name, started.status().uri
    with Corpus.open(home) as in_docker:
        in_docker.ingest(write(home.parent, "quill.md", annual_report()))
        assert in_docker.status().store == uri
        assert f"(container {name})" in cli("db", "status", "--home", home).stdout

        started.stop()
        assert not engine.container.running and not started.status().running
        assert in_docker.ask(QUESTION).value == 1200

        engine.container.end()
        del engine.containers[name]
        assert not started.status().running
        assert in_docker.ask(QUESTION).value == 1200
    assert started.status().uri == uri
    assert list(engine.volumes) == [engine.container.volume] == [name]
    assert engine.changes.count("POST /images/create") == 1
    assert not (home / "neo4j").exists()


def test_a_running_container_is_left_alone_and_a_paused_one_woken(engine, started):
    engine.changes.clear()
    started.start()
    started.start_in_docker()
    assert engine.changes == []
    engine.container.paused = True
    assert not started.status().running
    started.start()
    assert engine.changes == ["POST /containers/unpause"]


def test_commands_at_once_share_one_container_and_homes_do_not(engine, home):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: database(home).start_in_docker(), range(3)))
    assert engine.changes.count("POST /containers/create") == 1
    database(home.with_name("other")).start_in_docker()
    assert len({container.env["NEO4J_AUTH"] for container in engine.containers.values()}) == 2
    assert len(engine.volumes) == 2


def test_a_port_that_was_taken_meanwhile_is_given_up(started):
    before = urlsplit(started.endpoint().uri)
    started.stop()
    with socket.create_server((before.hostname, before.port)):
        endpoint = started.endpoint()
    assert urlsplit(endpoint.uri).port != before.port and answers(endpoint)


def test_a_container_that_dies_shows_its_log_and_keeps_its_store(engine, started):
    started.stop()
    engine.dying_words = "Caused by: no space left\n" + "\tat org.neo4j.Boot(Boot.java)\n" * 50
    with pytest.raises(StoreError, match=r"exit status is 3. Its log ends:\n  Caused by: no space"):
        started.start()
    assert len(engine.volumes) == 1
    engine.dying_words = None
    started.start()


def test_after_a_failure_a_halted_server_is_stopped_and_a_killed_one_explained(engine, started):
    assert started.after_failure() is None and engine.container.running
    engine.dropped_connections = 1000
    assert started.after_failure() is None and not engine.container.running
    engine.container.out_of_memory = True
    assert "ran out of memory" in started.after_failure()


@pytest.mark.parametrize(
    ("fault", "value", "message"),
    [
        ("pull_fault", "connection reset", f"cannot pull {IMAGE}: connection reset"),
        ("dying_words", "Unrecognized setting\n", "Its log ends:\n  Unrecognized setting"),
        ("dropped_connections", 1000, "did not answer at bolt://.* and was stopped"),
    ],
)
def test_a_failed_first_start_leaves_nothing(engine, home, monkeypatch, fault, value, message):
    monkeypatch.setattr(docker_server, "_START_SECONDS", 0)
    setattr(engine, fault, value)
    with pytest.raises(StoreError, match=message):
        database(home).start_in_docker()
    assert_free_of_docker(home, engine)


def test_a_first_start_that_was_killed_binds_nothing_and_is_taken_up_again(engine, home):
    engine.dropped_connections = 1000
    command = [sys.executable, "-m", "tieout", "db", "start", "--docker", "--home", home]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as first:
        while engine.dropped_connections == 1000:
            with pytest.raises(subprocess.TimeoutExpired):
                first.wait(0.05)
        first.kill()
    assert not database(home).exists
    engine.dropped_connections = 0
    database(home).start_in_docker()
    assert engine.changes.count("POST /containers/create") == len(engine.volumes) == 1


def test_without_an_engine_the_home_stays_free(engine, home, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"{engine.address}.absent")
    with pytest.raises(StoreError, match=r"no Docker engine answers at unix://.*absent: No such"):
        database(home).start_in_docker()
    assert not home.exists()


def test_a_denied_socket_is_told_from_a_missing_one(engine):
    with connect():  # Loads the SDK's modules while they can be read.
        engine.path.chmod(0)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Nothing is denied to root.
    try:
        with pytest.raises(StoreError, match="you may not use the Docker engine"), connect():
            pass
    finally:
        os.seteuid(user)


def test_a_remote_engine_is_refused_unasked(home, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as remote:
        monkeypatch.setenv("DOCKER_HOST", f"ssh://me@127.0.0.1:{remote.getsockname()[1]}")
        with pytest.raises(StoreError, match=r"on another machine.*NEO4J_URI"):
            database(home).start_in_docker()
        remote.setblocking(False)
        with pytest.raises(BlockingIOError):
            remote.accept()
    assert not home.exists()


def test_which_addresses_are_this_machines():
    local = ["unix:///a.sock", "npipe:////./pipe/a", "tcp://localhost:1", "tcp://[::1]:1", ":1"]
    remote = ["tcp://engine.invalid:1", "192.0.2.1:1", "tcp://127.0.0.1.invalid:1", "tcp://[:1"]
    assert list(filter(is_on_this_machine, local + remote)) == local


def test_the_current_context_names_the_engine(engine, home, monkeypatch):
    meta = engine.path.parent / "contexts/meta" / hashlib.sha256(b"desktop").hexdigest()
    endpoints = {"docker": {"Host": engine.address, "SkipTLSVerify": False}}
    write(
        meta, "meta.json", json.dumps({"Name": "desktop", "Metadata": {}, "Endpoints": endpoints})
    )
    monkeypatch.delenv("DOCKER_HOST")
    monkeypatch.setenv("DOCKER_CONTEXT", "desktop")
    database(home).start_in_docker()
    assert engine.container.running


def test_it_is_refused_beside_an_outside_server_or_a_local_store(engine, scratch_home, monkeypatch):
    with pytest.raises(InputError, match="already has a store"):
        database(scratch_home).start_in_docker()
    assert database(scratch_home).status().pid
    monkeypatch.setenv("NEO4J_URI", database(scratch_home).endpoint().uri)
    with pytest.raises(InputError, match="NEO4J_URI names the server"):
        database(None).start_in_docker()
    assert engine.changes == []


def test_a_home_with_both_kinds_of_store_picks_neither(home, started):
    (home / "neo4j/data/databases/system").mkdir(parents=True)
    with pytest.raises(StoreError, match="has two stores"):
        started.endpoint()


@pytest.mark.parametrize("command", ["start", "start_in_docker", "stop", "status"])
def test_a_copied_home_cannot_touch_the_originals_store(engine, home, started, command):
    copy = shutil.copytree(home, home.with_name("copy"))
    engine.changes.clear()
    with pytest.raises(StoreError, match=f"is a copy of {home}"):
        getattr(database(copy), command)()
    assert engine.changes == []


def test_a_moved_home_takes_its_store_along_when_told_to(engine, home, started):
    name = engine.container.name
    old_copy = shutil.copytree(home, home.with_name("copy"))
    moved = home.rename(home.with_name("moved"))
    with pytest.raises(StoreError, match=f"was moved from {home}.*db start --docker"):
        database(moved).start()
    database(moved).start_in_docker()
    database(moved).start()
    assert list(engine.volumes) == [engine.container.volume] == [name]
    with pytest.raises(StoreError, match=f"is a copy of {moved}"):
        database(old_copy).start_in_docker()


def test_a_lost_volume_is_not_replaced_by_an_empty_one(engine, started):
    started.stop()
    engine.containers.clear()
    engine.volumes.clear()
    with pytest.raises(StoreError, match=r"does not have\. Point DOCKER_HOST"):
        started.start_in_docker()
    assert not engine.volumes


@pytest.mark.parametrize("kind", ["container", "volume"])
def test_what_lacks_the_label_is_left_alone(engine, started, kind):
    container = engine.container
    (container.config if kind == "container" else engine.volumes[container.name])["Labels"] = None
    engine.changes.clear()
    for command in started.start, started.stop:
        with pytest.raises(StoreError, match=f"the Docker {kind} .* lacks the label"):
            command()
    assert engine.changes == []


def test_doctor_checks_the_engine_in_place_of_java(engine, home, started):
    checks = findings(home)
    assert checks["docker"].state == checks["server"].state == "ok" and "java" not in checks
    started.stop()
    engine.images.clear()
    checks = findings(home)
    assert checks["docker"].state == checks["server"].state == "pending"
    assert not engine.container.running
    (home / "docker/container.json").write_text("{")
    assert "is damaged" in findings(home)["server"].detail
    engine.path.unlink()
    assert "no Docker engine answers" in findings(home)["docker"].detail


def test_a_home_without_docker_never_loads_the_sdk(home):
    code = (
        "import sys; from tieout.database import Database, Settings; "
        "Database(Settings.read(sys.argv[1])).status(); print('docker' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, home], text=True) == "False\n"
