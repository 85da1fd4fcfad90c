"""What archives and mails hold goes in as documents, and follows its container."""

import io
import zipfile
from email.message import EmailMessage

import pytest

import tieout
from tests.support.reports import annual_report
from tieout import Upload
from tieout.errors import DocumentError

QUILL = annual_report()
HERON = annual_report("Heron Rail Inc.", rows={"Revenue": ("$450", "$400")})


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def mail():
    message = EmailMessage()
    message["Subject"] = "A fictional note"
    message.set_content("Heron Rail's revenue was $450 million in 2023.")
    message.add_attachment(HERON.encode(), "text", "markdown", filename="heron.md")
    return message.as_bytes()


def test_members_are_added_answer_and_go_with_their_container(corpus, tmp_path):
    (folder := tmp_path / "in").mkdir()
    files = {"../../quill.md": QUILL, "logo.png": "x", "a/bad.pdf": "x", "a/note.eml": mail()}
    (folder / "pack.zip").write_bytes(zipped(files))
    (folder / "cut.zip").write_bytes(zipped(files)[:-40])

    report = corpus.ingest(folder)

    note = "pack.zip/a/note.eml"
    assert sorted(report.added) == [f"{note}/body.txt", f"{note}/heron.md", "pack.zip/quill.md"]
    assert report.skipped == ["pack.zip/logo.png"]
    assert [failure.document for failure in report.failed] == ["cut.zip", "pack.zip/a/bad.pdf"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["cut.zip", "in", "pack.zip"]
    answer = corpus.ask("What was Quill Paper's revenue in 2023?", documents=["pack.zip"])
    assert (answer.status, answer.citations[0].document) == ("verified", "pack.zip/quill.md")

    moved = folder.rename(tmp_path / "moved")
    assert len(corpus.ingest(moved, sync=True).unchanged) == 3
    (moved / "pack.zip").write_bytes(b"PK, and no more")
    assert corpus.ingest(moved, sync=True).removed == []
    (moved / "pack.zip").write_bytes(zipped({"a/note.eml": files["a/note.eml"]}))
    assert corpus.ingest(moved, sync=True).removed == ["pack.zip/quill.md"]
    assert corpus.remove(note).removed == (f"{note}/body.txt", f"{note}/heron.md")


def test_an_uploaded_archive_is_unpacked(corpus):
    report = corpus.ingest(Upload("pack.zip", zipped({"quill.md": QUILL})))
    assert report.added == ["pack.zip/quill.md"]


def test_parse_takes_the_main_document_or_the_member_that_is_named(tmp_path):
    (tmp_path / "note.eml").write_bytes(mail())
    (tmp_path / "two.zip").write_bytes(zipped({"quill.md": QUILL, "a/heron.md": HERON}))

    body = tieout.parse(tmp_path / "note.eml")
    assert body.name == "note.eml/body.txt" and "note.eml/heron.md" in body.warnings[-1]
    assert tieout.parse(tmp_path / "two.zip/a/heron.md").profile.company == "Heron Rail Inc."
    with pytest.raises(DocumentError, match=r"name one of two\.zip/quill\.md, two\.zip/a/heron"):
        tieout.parse(tmp_path / "two.zip")
