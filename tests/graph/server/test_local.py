import ipaddress
import json
import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.database import Database
from tieout.graph.server.config import PRIVACY
from tieout.graph.server.folder import ServerFolder
from tieout.graph.server.processes import is_alive, kill
from tieout.settings import Settings

QUESTION = "What was Quill Paper's revenue in 2023?"


def server_of(home):
    return psutil.Process(Database(Settings.read(home)).status().pid)


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
    return condition()


def test_the_server_is_private(demo, demo_home):
    settings = {row["name"]: row["value"] for row in demo.cypher("SHOW SETTINGS YIELD name, value")}
    reporting = [
        n for n in settings if n.endswith(("telemetry", "telemetry.enabled", "report.enabled"))
    ]
    reporting += [n for n in settings if "fleet" in n and n.endswith("enabled")]
    assert len(reporting) >= 5
    assert {settings[name] for name in reporting} == {"false"}
    assert all(
        settings[name] == value
        for name, value in PRIVACY.items()
        if not name.startswith("internal")
    )

    server, folder = server_of(demo_home), ServerFolder(demo_home)
    sockets = server.net_connections("inet")
    assert sum(link.status == psutil.CONN_LISTEN for link in sockets) == 2
    assert all(ipaddress.ip_address(link.laddr.ip).is_loopback for link in sockets)
    assert folder.password_file.stat().st_mode & 0o777 == 0o600
    assert demo_home.stat().st_mode & 0o777 == 0o700
    assert folder.password() not in " ".join(server.cmdline())


def test_commands_at_once_share_one_server_that_outlives_them(new_home, cli):
    start = ("db", "start", "--json", "--home", new_home)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: cli(*start), range(3)))
    assert [result.returncode for result in results] == [0, 0, 0], [r.stderr for r in results]
    assert len({result.data["pid"] for result in results}) == 1
    (server,) = ServerFolder(new_home).strays()
    assert cli(*start).data["pid"] == server.pid
    assert cli("db", "stop", "--json", "--home", new_home).data["running"] is False
    assert not is_alive(server)


def test_it_recovers_from_kill_9_and_from_a_reboot_with_its_data(new_home, tmp_path):
    with Corpus.open(new_home) as corpus:
        corpus.ingest(write(tmp_path, "quill.md", annual_report()))
        server_of(new_home).kill()
        assert corpus.ask(QUESTION).value == 1200

    # After a reboot the record stays, while its process id and its port may be someone else's.
    kill(server_of(new_home))
    record = new_home / "neo4j/run/launch.json"
    launch = json.loads(record.read_text())
    record.write_text(json.dumps(launch | {"pid": os.getpid()}))
    with socket.create_server(("127.0.0.1", launch["bolt_port"])), Corpus.open(new_home) as corpus:
        assert corpus.ask(QUESTION).value == 1200
        assert not corpus.status().store.endswith(f":{launch['bolt_port']}")


def test_a_copied_home_is_not_served_by_the_original_and_a_deleted_one_by_nobody(
    new_home, tmp_path
):
    Database(Settings.read(new_home)).start()
    server = server_of(new_home)
    shutil.copytree(new_home / "neo4j/run", tmp_path / "copy/neo4j/run")
    copy = Database(Settings.read(tmp_path / "copy"))
    assert not copy.status().running
    copy.stop()
    assert is_alive(server)
    shutil.rmtree(new_home, ignore_errors=True)
    assert eventually(lambda: not is_alive(server))


def test_it_stops_when_idle_but_not_under_an_open_corpus(new_home, tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_IDLE_MINUTES", "0.03")
    with Corpus.open(new_home) as corpus:
        corpus.ingest(write(tmp_path, "quill.md", annual_report()))
        server = server_of(new_home)
        time.sleep(6)
        assert is_alive(server)
    assert eventually(lambda: not is_alive(server))
    assert "Stopped" in ServerFolder(new_home).console_log.read_text("utf-8")


@pytest.mark.parametrize(
    ("script", "cause"), [("echo java.base@17.0.1", "is Java 17"), ("exit 1", "not a working Java")]
)
def test_an_unfit_java_is_named_with_what_to_do(new_home, tmp_path, cli, script, cause):
    java = write(tmp_path, "java", f"#!/bin/sh\n{script}\n")
    java.chmod(0o755)
    start = cli("db", "start", "--home", new_home, env={"TIEOUT_JAVA": str(java)})
    doctor = cli("doctor", "--json", "--home", new_home, env={"TIEOUT_JAVA": str(java)})
    assert (start.returncode, doctor.returncode) == (2, 1)
    assert cause in start.stderr
    assert "TIEOUT_JAVA" in start.stderr
    assert [c["name"] for c in doctor.data["checks"] if c["state"] == "problem"] == ["java"]


def test_a_server_that_dies_while_starting_gives_its_cause_and_its_log(demo, new_home, cli):
    (new_home / "neo4j/data/databases/system").mkdir(parents=True)
    (new_home / "neo4j/password").write_text("fictional")
    result = cli(
        "db", "start", "--home", new_home, env={"_JAVA_OPTIONS": "-XX:MaxMetaspaceSize=8m"}
    )
    assert result.returncode == 2
    assert "Metaspace" in result.stderr
    assert "console.log" in result.stderr
