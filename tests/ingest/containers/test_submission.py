import binascii

import pytest

from tests.support.containers import members_of, parse_member, zipped
from tests.support.sheets import values_of
from tieout.ingest.containers import is_container, unpack
from tieout.ingest.readers import UnreadableError

HEADER = "<SEC-DOCUMENT>0000000001-25-000001.txt : 20250303\n<SEC-HEADER>\nFILER:\n</SEC-HEADER>\n"
SIGNED = "-----BEGIN PRIVACY-ENHANCED MESSAGE-----\nProc-Type: 2001,MIC-CLEAR\n\n"
PAGE = "<html><body><table><tr><td><td>2024<tr><td>Sales<td>1,200</table></body></html>"
PDF = b"%PDF-1.7\n" + bytes(range(256)) + bytes(50)
STATEMENT = """\
Halden Inc.
<PAGE>
<TABLE>
<CAPTION>
                           1997        1996
- -------------------------------------------
<S>                      <C>         <C>
Net sales                $1,200      $1,100
Net income                  300         250
</TABLE>
"""


def document(kind, name, text):
    named = f"<FILENAME>{name}\n" if name else ""
    return f"<DOCUMENT>\n<TYPE>{kind}\n<SEQUENCE>1\n{named}<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n"


def uuencoded(content):
    lines = (binascii.b2a_uu(content[at : at + 45]) for at in range(0, len(content), 45))
    return "begin 644 a.pdf\n" + "".join(f"{line.decode().rstrip()}\n" for line in lines) + "\nend"


FILING = HEADER + "".join(
    [
        document("10-K", "halden-2024.htm", f'<XBRL>\n<?xml version="1.0"?>\n{PAGE}\n</XBRL>'),
        document("EX-99.1", "ex99.htm", PAGE),
        document("EX-99.2", "ex99.pdf", f"<PDF>\n{uuencoded(PDF)}\n</PDF>"),
        document("EX-101.SCH", "halden.xsd", "<XBRL>\n<schema/>\n</XBRL>"),
        document("GRAPHIC", "logo.jpg", uuencoded(b"x")),
        document("XML", "R2.htm", PAGE),
        document("EXCEL", "Financial_Report.xlsx", uuencoded(b"x")),
        document("XML", "Show.js", "x"),
        document("JSON", "MetaLinks.json", "{}"),
        document("ZIP", "0000000001-25-000001-xbrl.zip", uuencoded(b"x")),
    ]
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_submission_gives_its_form_and_exhibits_and_no_rendering_of_them(line_end):
    content = FILING.replace("\n", line_end).encode()
    assert is_container("full-submission.txt", content)
    form, exhibit, pdf = members = unpack("full-submission.txt", content)
    assert [(member.name, member.is_main) for member in members] == [
        ("halden-2024.htm", True),
        ("ex99.htm", False),
        ("ex99.pdf", False),
    ]
    assert values_of(parse_member(form)) == {("Sales", "2024"): "1200"}
    assert (exhibit.load().strip(), pdf.load()) == (PAGE.encode(), PDF)


def test_an_old_submission_has_plain_text_and_no_file_names():
    documents = [("10-K/A", STATEMENT), ("EX-10", "One."), ("EX-10", PAGE), ("EX-27", "<CASH> 5")]
    content = (SIGNED + HEADER + "".join(document(k, "", text) for k, text in documents)).encode()
    assert is_container("a.txt", content)
    members = members_of("a.txt", content)
    assert list(members) == ["10-K-A.txt", "EX-10.txt", "EX-10.htm"]
    form = parse_member(members["10-K-A.txt"])
    assert (form.pages, values_of(form)["Net income", "1996"]) == (2, "250")


def test_text_that_only_looks_like_a_submission_is_none():
    assert not is_container("a.txt", b"Filings start with <SEC-DOCUMENT>.")
    assert not is_container("a.txt", document("10-K", "", STATEMENT).encode())
    assert is_container("a.txt", document("10-K", "", PAGE).encode())


def test_a_submission_in_an_archive_is_unpacked():
    members = members_of("a.zip", zipped(("filing.txt", FILING), ("notes.txt", "x")))
    assert {"filing.txt/halden-2024.htm", "notes.txt"} < set(members)


def test_the_document_in_which_a_submission_is_cut_off_fails_alone():
    form, cut = unpack("a.txt", FILING[: FILING.index("ex99.htm") + 70].encode())
    assert b"1,200" in form.load()
    with pytest.raises(UnreadableError, match="truncated"):
        cut.load()
