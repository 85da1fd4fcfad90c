import pytest

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.decode import as_utf8, decode
from tieout.ingest.readers.html.tree import read_text

POLISH = "Pozostałe koszty;1\nŁącznie;2\n"


def test_padding_and_colours_are_dropped():
    assert decode(b"\x1b[32mRevenue\x1b[0m\x00\x00,5\r\x1a", "CSV") == "Revenue,5\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Revenue".encode("utf-16")[:-1], "--encoding"),
        (bytes(range(256)), "binary"),
        (bytes(range(128)), "binary"),
        (b"%PDF-1.7", "is a PDF, not CSV"),
        (b"PK\x03\x04....xl/workbook.xml", "is an Excel workbook, not CSV"),
    ],
)
def test_what_is_not_text_is_named(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        decode(content, "CSV")


@pytest.mark.parametrize("saved_as", ["cp1250", "utf-8-sig", "utf-16"])
def test_a_named_encoding_is_applied_to_text_that_has_no_mark(saved_as):
    assert decode(as_utf8(POLISH.encode(saved_as), "cp1250"), "CSV") == POLISH


@pytest.mark.parametrize(
    "content", [b"%PDF-1.7\r\x81", b"junk\n%PDF-1.4\r%%EOF", b"PK\x03\x04\x81", b"\xd0\xcf\x11\xe0"]
)
def test_a_named_encoding_leaves_binary_formats_alone(content):
    assert as_utf8(content, "cp1250") == content


def test_a_text_that_is_not_of_the_named_encoding_is_refused():
    with pytest.raises(UnreadableError, match="not utf-8"):
        as_utf8(POLISH.encode("cp1250"), "utf-8")


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ('<meta charset="windows-1250">', "cp1250"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">', "iso-8859-2"),
        ('<?xml version="1.0" encoding="ISO-8859-2"?>', "iso-8859-2"),
        ('<meta charset="windows-1251">', "utf-8-sig"),
        ('<meta charset="windows-1251">', "utf-16"),
        ('<!-- <meta charset="koi8-r"> -->', "utf-8"),
        ('<meta charset="unheard-of">', "utf-8"),
    ],
)
def test_a_page_is_read_by_its_mark_or_else_its_declaration(head, encoding):
    page = f"{head}<html><p>{POLISH}</p></html>"
    assert read_text(page.encode(encoding)) == page


def test_a_named_encoding_wins_over_a_pages_own():
    page = f'<meta charset="windows-1251"><p>{POLISH}'
    assert read_text(as_utf8(page.encode("cp1250"), "cp1250")) == page
