"""No document gives way to a different one, or goes with a share, unless the user asks."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.reports import annual_report, write
from tieout import Corpus, Upload
from tieout.errors import InputError
from tieout.graph.writer import DocumentWriter

QUILL, HERON = annual_report(), annual_report("Heron Rail Inc.")


def companies(corpus):
    return {document.name: document.profile.company for document in corpus.status().documents}


def test_of_two_ingests_that_want_one_name_the_later_fails(
    corpus, scratch_home, tmp_path, monkeypatch
):
    both_have_parsed, put = threading.Barrier(2), DocumentWriter.put

    def put_together(*arguments):
        both_have_parsed.wait(120)
        return put(*arguments)

    def ingest(path):
        with Corpus.open(scratch_home) as own:
            return own.ingest(path)

    corpus.status()
    monkeypatch.setattr(DocumentWriter, "put", put_together)
    paths = write(tmp_path, "a/report.md", QUILL), write(tmp_path, "b/report.md", HERON)
    with ThreadPoolExecutor(2) as pool:
        reports = dict(zip(paths, pool.map(ingest, paths), strict=True))

    (winner,) = (path for path, report in reports.items() if report.added)
    (failure,) = (failure for report in reports.values() for failure in report.failed)
    assert str(winner) in failure.error
    assert corpus.sources.file("report.md") == winner.read_bytes()


@pytest.mark.parametrize("second_is_upload", [True, False])
def test_an_upload_is_replaced_only_when_asked(corpus, tmp_path, second_is_upload):
    corpus.ingest(Upload("annual-report.md", QUILL.encode()))
    on_disk = write(tmp_path, "annual-report.md", HERON)
    second = Upload(on_disk.name, on_disk.read_bytes()) if second_is_upload else on_disk

    (failure,) = corpus.ingest(second).failed
    assert "of Quill Paper Inc." in failure.error and "--replace" in failure.error
    assert companies(corpus) == {"annual-report.md": "Quill Paper Inc."}
    assert corpus.ingest(second, replace=True).updated == ["annual-report.md"]


def test_another_companys_file_saved_over_one_is_no_update(corpus, tmp_path):
    corpus.ingest(path := write(tmp_path, "download.md", QUILL))
    path.write_text(HERON)

    (failure,) = corpus.ingest(path).failed
    assert "Heron Rail Inc." in failure.error
    assert companies(corpus) == {"download.md": "Quill Paper Inc."}
    assert corpus.ingest(path, replace=True).updated == ["download.md"]


def test_a_company_that_was_given_passes_to_a_new_version_and_not_to_another_companys_file(
    corpus, tmp_path
):
    corpus.ingest(path := write(tmp_path, "report.md", QUILL), company="Nib AG")
    path.write_text(HERON)
    assert "Heron Rail Inc." in corpus.ingest(path.parent, sync=True).failed[0].error
    path.write_text(annual_report(extra="Amended."))
    assert corpus.ingest(path).updated == ["report.md"]
    assert companies(corpus) == {"report.md": "Nib AG"}


def test_a_renamed_file_keeps_its_overrides_and_goes_only_once_it_is_in(corpus, tmp_path):
    for name in ("a.md", "b.md"):
        write(tmp_path, name, annual_report(extra=name))
    corpus.ingest(tmp_path, company="Nib AG")
    (tmp_path / "a.md").rename(tmp_path / "c.md")
    (tmp_path / "b.md").rename(tmp_path / "unreadable.pdf")

    assert corpus.ingest(tmp_path, sync=True).removed == ["a.md"]
    assert companies(corpus) == {"b.md": "Nib AG", "c.md": "Nib AG"}


def test_a_folder_that_seems_to_have_moved_replaces_nothing(corpus, tmp_path):
    for name in ("a.md", "b.md"):
        write(tmp_path, f"old/{name}", annual_report(extra=name))
    corpus.ingest(tmp_path / "old")
    new = (tmp_path / "old").rename(tmp_path / "new")
    write(new, "b.md", annual_report(extra="Amended."))

    assert [failure.document for failure in corpus.ingest(new).failed] == ["b.md"]
    assert corpus.ingest(new, replace=True).updated == ["b.md"]


@pytest.mark.parametrize("emptied", ["", "share"])
def test_sync_needs_a_yes_to_remove_what_an_unmounted_share_held(corpus, tmp_path, emptied):
    names = ["a.md", "b.md", "c.md", "share/d.md", "share/e.md"]
    for name in names:
        write(tmp_path / "all", name, annual_report(extra=name))
    corpus.ingest(tmp_path / "all")
    shutil.rmtree(mount := tmp_path / "all" / emptied)
    write(mount, ".keep", "")

    with pytest.raises(InputError, match=f"documents from {mount}, .*--yes"):
        corpus.ingest(tmp_path / "all", sync=True)
    assert list(companies(corpus)) == names
    removed = corpus.ingest(tmp_path / "all", sync=True, yes=True).removed
    assert removed == [name for name in names if name.startswith(emptied)]


def test_a_renamed_file_keeps_its_answers_and_corrections_until_it_is_removed(corpus, tmp_path):
    path = write(tmp_path, "old.md", QUILL)
    corpus.ingest(tmp_path)
    answer = corpus.ask("What was Quill Paper's revenue in 2023?")
    corpus.correct(answer.citations[0].id, 1201)
    path.rename(tmp_path / "new.md")

    report = corpus.ingest(tmp_path, sync=True)

    assert (report.added, report.removed, report.removal.answers) == (["new.md"], ["old.md"], {})
    assert corpus.cypher("MATCH (a:Answer) RETURN a.text AS text") == [{"text": answer.text}]
    assert [(c.document, c.value) for c in corpus.status().corrections] == [("new.md", 1201)]
    assert list(corpus.remove("new.md").answers) == [answer.id]
    assert not corpus.status().corrections
