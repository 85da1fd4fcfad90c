"""The server's size, on control groups laid out as container engines and systemd do."""

from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tieout.doctor import _memory
from tieout.domain.errors import InputError
from tieout.graph.server import config, memory
from tieout.graph.server.java import Java

GB = 1 << 30
V1, V2 = "memory.limit_in_bytes", "memory.max"
NO_V1_LIMIT = 9223372036854771712


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A host of 64 GB. The function puts the process in a group, of a tree mounted from `root`."""
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=64 * GB))
    monkeypatch.setattr(memory, "_PROCESS", tmp_path)
    monkeypatch.delenv("TIEOUT_HEAP_MB", raising=False)

    def confine(groups, kind, root, limits):
        (tmp_path / "cgroup").write_text(groups + "\n")
        (tmp_path / "mountinfo").write_text(
            "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
            f"30 22 0:26 {root} {tmp_path}/fs ro,nosuid master:4 - {kind} cgroup rw\n"
        )
        for name, limit in limits.items():
            (file := tmp_path / "fs" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"{limit}\n")

    return confine


def heap_flags(folder):
    (folder / "conf").mkdir(exist_ok=True)
    command = config.java_command(Java(Path("java"), 25, False), [], folder)
    return [flag for flag in command if flag.startswith("-Xm")]


@pytest.mark.parametrize(
    ("groups", "kind", "root", "limits", "gigabytes"),
    [
        ("0::/", "cgroup2", "/", {V2: 2 * GB}, 2),
        ("0::/", "cgroup2", "/", {V2: "max"}, 64),
        ("0::/", "cgroup2", "/", {V2: 128 * GB}, 64),
        ("0::/pod/app", "cgroup2", "/", {f"pod/{V2}": 3 * GB, f"pod/app/{V2}": "max"}, 3),
        ("0::/pod/app", "cgroup2", "/", {f"pod/{V2}": 8 * GB, f"pod/app/{V2}": 4 * GB}, 4),
        ("0::/pod/app", "cgroup2", "/", {f"pod/other/{V2}": GB}, 64),
        ("4:memory:/docker/ab\n1:cpu:/\n0::/", "cgroup", "/docker/ab", {V1: 2 * GB}, 2),
        ("4:memory:/docker/ab/job", "cgroup", "/docker/ab", {V1: 8 * GB, f"job/{V1}": GB}, 1),
        ("4:cpu,memory:/a/b", "cgroup", "/", {f"a/{V1}": 6 * GB, f"a/b/{V1}": NO_V1_LIMIT}, 6),
        ("4:memory:/", "cgroup", "/docker/ab", {V1: 2 * GB}, 2),
        ("4:memory:/", "cgroup", "/", {V1: NO_V1_LIMIT}, 64),
    ],
)
def test_the_lowest_limit_on_the_process_is_its_memory(
    machine, groups, kind, root, limits, gigabytes
):
    machine(groups, kind, root, limits)
    assert memory.usable_mb() == gigabytes * 1024


def test_a_system_without_control_groups_has_the_machines_memory(machine, tmp_path):
    assert heap_flags(tmp_path) == ["-Xms256m", "-Xmx4096m"]
    assert "pagecache.size=2048m" in config.configuration(1, 2)


def test_the_server_and_doctor_go_by_the_container(machine, tmp_path):
    machine("0::/", "cgroup2", "/", {V2: 2 * GB})
    assert heap_flags(tmp_path) == ["-Xms256m", "-Xmx512m"]
    assert "pagecache.size=128m" in config.configuration(1, 2)
    assert _memory() == ("ok", "2 GB, of which Neo4j's heap may take 512 MB")
    machine("0::/", "cgroup2", "/", {V2: GB})
    assert _memory()[0] == "problem"


@pytest.mark.parametrize(
    ("chosen", "flags"), [("200", ["-Xms200m", "-Xmx200m"]), ("9000", ["-Xms256m", "-Xmx9000m"])]
)
def test_a_variable_sets_the_heap(machine, tmp_path, monkeypatch, chosen, flags):
    monkeypatch.setenv("TIEOUT_HEAP_MB", chosen)
    assert heap_flags(tmp_path) == flags


@pytest.mark.parametrize("chosen", ["2g", "-1", "4", "1.5", "70000"])
def test_a_heap_that_cannot_work_is_refused_by_name(machine, tmp_path, monkeypatch, chosen):
    monkeypatch.setenv("TIEOUT_HEAP_MB", chosen)
    with pytest.raises(InputError, match=r"TIEOUT_HEAP_MB .* megabytes from 128 to 63488"):
        heap_flags(tmp_path)
