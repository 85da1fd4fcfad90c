"""No command writes over someone's work, or leaves part of a file."""

import signal
import subprocess
import sys

import openpyxl
import pytest

from tests.support.experiments import REVENUE, lines, two_reports
from tieout import output
from tieout.errors import InputError
from tieout.output import Output, drafted

MEMO = "Quill Paper's revenue was $1,200 million in 2023."
KILLED_IN_MID_WRITE = """
import os, pathlib, sys
from tieout import output
if sys.argv[2] == "named":
    output._nameless_file = lambda *_: None
with output.drafted(pathlib.Path(sys.argv[1]), is_private=True) as draft:
    draft.write(bytes(100_000))
    os.kill(os.getpid(), 9)
"""


def test_a_workpaper_with_a_reviewers_note_is_kept(corpus, tmp_path):
    two_reports(corpus, tmp_path)
    corpus.check(text=MEMO, out=(path := tmp_path / "workpaper.xlsx"))
    corpus.check(text=MEMO, out=path)  # Nobody has touched it.
    book = openpyxl.load_workbook(path)
    book.active["Z1"] = "Agreed to the ledger."
    book.save(path)

    with pytest.raises(InputError, match="--replace"):
        corpus.check(text=MEMO, out=path)
    assert openpyxl.load_workbook(path).active["Z1"].value == "Agreed to the ledger."
    corpus.check(text=MEMO, out=path, replace=True)
    assert openpyxl.load_workbook(path).active["Z1"].value is None


def test_no_command_overwrites_a_file_of_the_users_unasked(corpus, scratch_home, cli, tmp_path):
    two_reports(corpus, tmp_path).build()
    (tmp_path / "memo.md").write_text(MEMO)
    evaluate = ["eval", lines(tmp_path, "q.jsonl", REVENUE), "-r", "keyword", "--retrieval-only"]
    for command, name in [
        (["check", "memo.md", "--out", "w.html"], "w.html"),
        (["series", "Quill Paper revenue", "--csv", "s.csv"], "s.csv"),
        (["export", "g.graphml"], "g.graphml"),
        (["status", "-o", "c.html"], "c.html"),
        (["browser", "--export", "."], "tieout.grass"),
        ([*evaluate, "-o", "r.csv"], "r.csv"),
        ([*evaluate, "--trec", "."], "keyword.run"),
    ]:
        (file := tmp_path / name).write_text("Mine")
        refused = cli(*command, "--home", scratch_home)
        assert (refused.returncode, file.read_text()) == (2, "Mine"), command
        assert cli(*command, "--home", scratch_home, "--replace").returncode == 0, command
        assert file.read_bytes() != b"Mine"


def test_a_file_that_is_saved_during_the_work_is_kept(tmp_path):
    waiting = Output.at(path := tmp_path / "report.html")
    path.write_text("Mine")
    with pytest.raises(InputError, match="--replace"):
        waiting.write(b"Ours")
    assert path.read_text() == "Mine"


@pytest.mark.parametrize("is_nameless", [True, False])
def test_a_failed_write_leaves_the_earlier_file(tmp_path, monkeypatch, is_nameless):
    if not is_nameless:
        monkeypatch.setattr(output, "_nameless_file", lambda *_: None)
    (path := tmp_path / "a.csv").write_text("Before")
    with pytest.raises(OSError), drafted(path) as draft:
        draft.write(b"Half")
        raise OSError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Before"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
@pytest.mark.parametrize(("kind", "left"), [("nameless", 0), ("named", 1)])
def test_a_killed_write_leaves_no_part_file_for_good(tmp_path, kind, left):
    path = tmp_path / "backup[1].zip"
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, path, kind])
    assert (killed.returncode, len(list(tmp_path.iterdir()))) == (-signal.SIGKILL, left)
    with drafted(path, is_private=True) as draft:
        draft.write(b"Whole")
    assert list(tmp_path.iterdir()) == [path] and path.stat().st_mode & 0o777 == 0o600
