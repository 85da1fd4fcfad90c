"""Files that can be read only with something that the user knows."""

import zipfile

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

import tieout
from tests.support.reports import Sheet, annual_report
from tieout.database import Database
from tieout.errors import DocumentError, InputError
from tieout.settings import Settings

PASSWORD = "open sesame"


@pytest.fixture
def locked(tmp_path):
    sheet = Sheet(tmp_path / "locked.pdf", encrypt=StandardEncryption(PASSWORD, strength=128))
    sheet.line((50, "Quill Paper Inc. is a fictional maker of paper."))
    return sheet.save()


def test_a_locked_pdf_is_read_shown_and_read_again_and_its_password_is_not_kept(
    corpus, locked, cli, scratch_home, tmp_path
):
    assert "--password" in corpus.ingest(locked).failed[0].error
    assert "password" in corpus.ingest(locked, password="guess").failed[0].error
    added = cli("ingest", locked, "--home", scratch_home, env={"TIEOUT_PDF_PASSWORD": PASSWORD})
    assert added.returncode == 0, added.stdout

    assert corpus.ingest(locked).unchanged == corpus.ingest(locked, type="note").updated
    assert corpus.sources.page("locked.pdf", 1).picture
    assert corpus.sources.file("locked.pdf") == locked.read_bytes()
    with zipfile.ZipFile(
        Database(Settings.read(scratch_home)).backup(tmp_path / "b.zip").file
    ) as z:
        assert PASSWORD.encode() not in z.read("nodes.jsonl")


def test_parse_takes_a_password(locked):
    assert "fictional" in tieout.parse(locked, password=PASSWORD).blocks[0].text
    with pytest.raises(DocumentError, match="password"):
        tieout.parse(locked)


def test_an_encoding_is_given_once_and_remembered(corpus, tmp_path):
    (path := tmp_path / "lodz.md").write_bytes(annual_report("Łódź Papier S.A.").encode("cp1250"))

    corpus.ingest(path, encoding="Windows-1250")

    assert corpus.status().documents[0].profile.title == "Łódź Papier S.A."
    assert corpus.ingest(path).unchanged == ["lodz.md"]
    with pytest.raises(InputError, match="no encoding 'klingon'"):
        corpus.ingest(path, encoding="klingon")
