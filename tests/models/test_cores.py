import builtins
import os

from tieout.models.embedder import usable_cores


def test_a_containers_cpu_quota_limits_the_cores(tmp_path, monkeypatch):
    (quota := tmp_path / "cpu.max").write_text("300000 100000\n")

    def redirected(function):
        def call(path, *arguments, **options):
            own = quota if path == "/sys/fs/cgroup/cpu.max" else path
            return function(own, *arguments, **options)

        return call

    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(os.path, "exists", redirected(os.path.exists))
    monkeypatch.setattr(builtins, "open", redirected(open))
    assert usable_cores() == 3
