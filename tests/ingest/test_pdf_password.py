import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.support.reports import Sheet
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.pdf import PdfReader
from tieout.ingest.readers.pdf.password import unlocked


def report(tmp_path, encrypt=None):
    sheet = Sheet(tmp_path / "report.pdf", encrypt=encrypt)
    sheet.line((50, "Revenue was $480 million."))
    return sheet.save().read_bytes()


@pytest.mark.parametrize("strength", [40, 128])
def test_either_password_gives_the_same_readable_file(tmp_path, strength):
    locked = report(tmp_path, StandardEncryption("sesame", "owner", strength=strength))
    opened = unlocked(locked, "sesame")
    assert [block.text for block in PdfReader().read(opened).blocks] == [
        "Revenue was $480 million."
    ]
    assert unlocked(locked, "owner") == opened


@pytest.mark.parametrize("encrypt", [None, StandardEncryption("", "owner", canCopy=0)])
def test_a_file_that_needs_no_password_is_left_as_it_is(tmp_path, encrypt):
    content = report(tmp_path, encrypt)
    assert unlocked(content, "for another file") is content


def test_a_wrong_password_and_a_missing_one_are_told_apart(tmp_path):
    locked = report(tmp_path, "sesame")
    with pytest.raises(UnreadableError, match="the password does not open this PDF"):
        unlocked(locked, "Sesame")
    with pytest.raises(UnreadableError, match="needs its password; give it with --password"):
        PdfReader().read(locked)
