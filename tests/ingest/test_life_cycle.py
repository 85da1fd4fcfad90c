import logging
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.database import Database
from tieout.domain.errors import InputError, StoreError
from tieout.graph.revision import Revision
from tieout.ingest import isolation
from tieout.ingest.pace import Pace
from tieout.models import ocr
from tieout.settings import Settings


def names(corpus):
    return [document.name for document in corpus.status().documents]


def test_an_unchanged_file_is_not_parsed(corpus, tmp_path, monkeypatch):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    monkeypatch.delattr(isolation.Parsers, "run")
    assert corpus.ingest(path).unchanged == ["quill.md"]


def test_a_later_file_of_the_same_name_from_elsewhere_needs_replace(corpus, tmp_path):
    first = write(tmp_path, "a/report.md", annual_report())
    second = write(tmp_path, "b/report.md", annual_report(year=2021))
    corpus.ingest(first)
    (failure,) = corpus.ingest(second).failed
    assert str(first) in failure.error
    assert corpus.status().documents[0].profile.period.fiscal_year == 2023
    assert corpus.ingest(second, replace=True).updated == ["report.md"]
    second.unlink()
    assert str(second) in corpus.ingest(first).failed[0].error  # The store has the only copy.


def test_sync_removes_only_what_has_left_the_folders_given(corpus, tmp_path):
    for name in ["a/kept.md", "a/sub/gone.md", "a/spoilt.md", "b/elsewhere.md"]:
        write(tmp_path, name, annual_report(extra=name))
    corpus.ingest(tmp_path / "a", tmp_path / "b")
    shutil.rmtree(tmp_path / "a" / "sub")
    shutil.rmtree(tmp_path / "b")
    write(tmp_path, "a/spoilt.md", "")
    assert corpus.ingest(tmp_path / "a").removed == []
    with pytest.raises(InputError, match="no such"):
        corpus.ingest(tmp_path / "b", sync=True)

    assert corpus.ingest(tmp_path / "a", sync=True).removed == ["sub/gone.md"]
    assert names(corpus) == ["elsewhere.md", "kept.md", "spoilt.md"]

    moved = (tmp_path / "a").rename(tmp_path / "moved")
    (moved / "spoilt.md").unlink()
    report = corpus.ingest(moved, sync=True)
    assert (report.unchanged, report.removed) == (["kept.md"], ["spoilt.md"])
    (moved / "kept.md").unlink()
    assert corpus.ingest(moved, sync=True, yes=True).removed == ["kept.md"]


def test_overrides_are_remembered_until_taken_back(corpus, tmp_path):
    path = write(tmp_path, "quill.md", annual_report())

    def described():
        found = corpus.status().documents[0].profile
        return found.company, found.type, found.period.label, found.language

    corpus.ingest(path)
    assert described() == ("Quill Paper Inc.", "annual report", "FY2023", "en")
    said = {"company": "Nib Holdings AG", "type": "draft", "period": "Q1 FY24", "language": "ja"}
    assert corpus.ingest(path, **said).updated == corpus.ingest(path).unchanged == ["quill.md"]
    assert described() == ("Nib Holdings AG", "draft", "Q1 FY2024", "ja")
    assert corpus.search("revenue", company="Nib").hits[0].text.startswith("Nib Holdings")
    assert corpus.ask("What was Nib's revenue in 2023?").value == 1200

    corpus.ingest(path, aliases=["Inkworks", "NIBH"])
    assert corpus.ask("What was Inkworks' revenue in 2023?", company="nibh").value == 1200

    path.write_text(annual_report(year=2025))
    assert "--period" in corpus.ingest(path, type="", language="").warnings["quill.md"][0]
    assert described() == ("Nib Holdings AG", "annual report", "FY2025", "en")


@pytest.mark.parametrize(
    "wrong", [{"period": "soon"}, {"language": "German"}, {"decimal_mark": ";"}]
)
def test_an_override_that_means_nothing_is_refused(corpus, tmp_path, wrong):
    with pytest.raises(InputError, match=next(iter(wrong.values()))):
        corpus.ingest(write(tmp_path, "quill.md", annual_report()), **wrong)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_run_ended_in_mid_write_shows_no_half_document_and_the_next_finishes_it(
    corpus, scratch_home, scratch_driver, tmp_path, how
):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    path.write_text(annual_report(rows={"Revenue": ("$9,999", "$1,000")}))
    command = [sys.executable, "-m", "tieout", "ingest", path, "--home", scratch_home]
    # A lock on the old revision holds the run between staging and publishing.
    with scratch_driver.session() as session, session.begin_transaction() as holding:
        holding.run("MATCH (d:Document) SET d.held = true").consume()
        # A job that a shell started in the background inherits a deaf ear to Ctrl-C.
        listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        run = psutil.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=listen)
        while run.poll() is None and not corpus.cypher("MATCH (n:Staged {kind: 'Chunk'}) RETURN 1"):
            time.sleep(0.1)
        workers = run.children()
        run.send_signal(how)
        assert run.wait(60) == {signal.SIGINT: 130, signal.SIGKILL: -9}[how]
        holding.rollback()

    revenues = "MATCH (c:Cell {row_label: 'Revenue', fiscal_year: 2023}) RETURN c.value AS value"
    assert corpus.cypher(revenues) == [{"value": "1200"}]
    assert corpus.ingest(path).updated == ["quill.md"]
    assert corpus.cypher(revenues) == [{"value": "9999"}]
    assert corpus.cypher("MATCH (n:Staged) RETURN n") == []
    _, left = psutil.wait_procs(workers, timeout=5)
    assert workers
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


def test_progress_gives_the_rate_and_judges_unopened_files_by_their_size(caplog):
    now = [0.0]
    pace = Pace({"a": 1000, "b": 3000}, lambda: now[0])
    with caplog.at_level(logging.INFO, "tieout"):
        pace.parsed("a", 100, 100)
        now[0] = 50.0
        pace.embedded("a", 1.0)
    assert caplog.messages == ["100 of about 400 pages, 2.0 pages/s, 2 min 30 s left"]


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a disk that can be filled needs Linux and the right to mount")
    yield disk
    Database(Settings.read(disk / "home")).stop()
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_is_named_and_the_same_call_finishes_once_there_is_room(small_disk, tmp_path):
    path = write(tmp_path, "quill.md", annual_report())
    with Corpus.open(small_disk / "home") as corpus:
        corpus.ingest(path)
        path.write_text(annual_report(rows={f"Item {n}": ("1", "2") for n in range(500)}))
        ballast = small_disk / "ballast"
        ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free - 200_000))
        with pytest.raises(StoreError, match="is full"):
            corpus.ingest(path)
        ballast.unlink()
        assert corpus.status().counts["cells"] == 4
        assert corpus.ingest(path).updated == ["quill.md"]
        assert corpus.status().counts["cells"] == 1000
        assert "Item 499" in corpus.search("Item 499", retriever="keyword").hits[0].text


def test_unread_pages_are_read_once_ocr_is_there(corpus, scratch_driver, tmp_path, monkeypatch):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    scratch_driver.execute_query("MATCH (d:Document) SET d.unread_pages = [2]")
    for is_installed, outcome in [(False, "unchanged"), (True, "updated")]:
        monkeypatch.setattr(ocr, "is_installed", lambda answer=is_installed: answer)
        assert corpus.ingest(path).to_dict()[outcome] == ["quill.md"]


def test_a_namesake_or_a_copy_is_not_taken_for_a_move(corpus, tmp_path):
    for name in ["share/readme.md", "share/a.md", "local/readme.md"]:
        write(tmp_path, name, annual_report(extra=name))
    corpus.ingest(tmp_path / "share", company="Nib AG")
    corpus.ingest(shutil.copytree(tmp_path / "share", tmp_path / "copy"))
    assert {Path(d.path).parent.name for d in corpus.status().documents} == {"share"}

    (tmp_path / "share").rename(tmp_path / "unmounted")
    assert [f.document for f in corpus.ingest(tmp_path / "local", sync=True).failed] == [
        "readme.md"
    ]
    report = corpus.ingest(tmp_path / "local", sync=True, replace=True)
    assert (report.removed, report.warnings["readme.md"][0]) == ([], "its earlier --company lapsed")
    assert [d.profile.company for d in corpus.status().documents] == ["Nib AG", "Quill Paper Inc."]


def test_a_file_under_a_second_name_and_a_linked_folder_are_reported(corpus, tmp_path):
    path = write(tmp_path, "all/sub/b.md", annual_report())
    (tmp_path / "all" / "link").symlink_to(path.parent)
    assert corpus.ingest(tmp_path / "all").skipped == ["link"]
    assert corpus.ingest(path).warnings == {
        "b.md": ["the same file is also in the corpus as sub/b.md"]
    }


def test_a_document_that_cannot_be_stored_fails_alone(corpus, tmp_path, monkeypatch):
    def cell_rows(revision, real=Revision.cell_rows):
        return [{"too large": 10**30}] if revision.document.name == "a.md" else real(revision)

    monkeypatch.setattr(Revision, "cell_rows", cell_rows)
    report = corpus.ingest(write(tmp_path, name, annual_report()) for name in ("a.md", "b.md"))
    assert (report.added, [failure.document for failure in report.failed]) == (["b.md"], ["a.md"])


def test_a_document_whose_company_is_not_found_is_warned_of(corpus, tmp_path):
    write(tmp_path, "quill.md", annual_report()), write(tmp_path, "notes.md", "Sales were good.")
    ((name, (warning,)),) = corpus.ingest(tmp_path).warnings.items()
    assert name == "notes.md" and "--company" in warning
