import stat
import struct
import zipfile

import pytest

from tests.support.containers import members_of, zipped
from tieout.ingest import containers, limits
from tieout.ingest.containers import is_container, unpack
from tieout.ingest.readers import UnreadableError

CENTRAL_ENTRY = b"PK\x01\x02"


def contents(content, name="a.zip"):
    return {member.name: member.load() for member in unpack(name, content)}


def with_first_entry(content, offset, packed):
    at = content.index(CENTRAL_ENTRY) + offset
    return content[:at] + packed + content[at + len(packed) :]


def test_containers_are_known_by_their_suffix():
    assert all(is_container(name, b"") for name in ("a.ZIP", "b/c.xbri", "d.eml", "e.msg"))
    assert not any(is_container(name, b"PK\x03\x04") for name in ("a.xlsx", "zip", "b.txt"))


def test_names_are_relative_and_unique():
    names = ["../../a.md", "/etc/b.md", "C:\\docs\\c.md", "./d//e.md", "a.md", "a.md", "a (2).md"]
    found = contents(zipped(*((name, str(at)) for at, name in enumerate(names))))
    assert found == {
        "a.md": b"0",
        "etc/b.md": b"1",
        "docs/c.md": b"2",
        "d/e.md": b"3",
        "a (2).md": b"4",
        "a (3).md": b"5",
        "a (2) (2).md": b"6",
    }


def test_links_folders_and_hidden_files_are_passed_over():
    link = zipfile.ZipInfo("link.md")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    junk = ["docs/", "__MACOSX/._a.md", ".git/b.md", "docs/.DS_Store", "docs/~$c.docx", "..", link]
    assert list(contents(zipped(*((name, "x") for name in [*junk, "a.md"])))) == ["a.md"]


@pytest.mark.parametrize("written", ["Erlo\u0308se.md".encode(), "Erlöse.md".encode("cp437")])
def test_a_name_with_no_stated_encoding_keeps_its_accents(written):
    stand_in = "x" * len(written)
    content = zipped((stand_in, "1")).replace(stand_in.encode(), written)
    assert list(contents(content)) == ["Erlöse.md"]


def test_an_inner_archive_gives_its_files_down_to_a_depth():
    content = zipped(("a.md", "deep"))
    for _ in range(containers.DEEPEST - 1):
        content = zipped(("in.zip", content))
    assert contents(content) == {"in.zip/in.zip/in.zip/a.md": b"deep"}
    with pytest.raises(UnreadableError, match="inside 4 other containers"):
        contents(zipped(("in.zip", content)))


@pytest.mark.parametrize(
    ("offset", "packed", "cause"),
    [
        (8, struct.pack("<H", 1), "encrypted"),
        (10, struct.pack("<H", 9), "not compressed with Deflate"),
        (16, b"\x00\x00\x00\x00", "damaged"),
        (24, struct.pack("<L", 10), "damaged"),
        (24, struct.pack("<L", 600 * 2**20), "unpacks to 600 MB"),
    ],
)
def test_a_bad_member_fails_alone(offset, packed, cause):
    content = with_first_entry(zipped(("bad.md", "x" * 9000), ("good.md", "y")), offset, packed)
    bad, good = unpack("a.zip", content)
    assert good.load() == b"y"
    with pytest.raises(UnreadableError, match=cause):
        bad.load()


def test_a_bad_inner_container_fails_alone():
    cut, outlook, good = unpack("a.zip", zipped(("b.zip", "PK"), ("c.msg", "x"), ("d.md", "y")))
    assert good.load() == b"y"
    for member, cause in [(cut, "truncated"), (outlook, r"save the mail as \.eml")]:
        with pytest.raises(UnreadableError, match=cause):
            member.load()


def test_the_limit_on_bytes_holds_across_nesting(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    inner = zipped(("a.md", "x" * 6000))
    first, second = unpack("a.zip", zipped(("1.zip", inner), ("2.zip", inner)))
    assert len(first.load()) == 6000
    with pytest.raises(UnreadableError, match="unpacks to more than"):
        second.load()


def test_the_number_of_members_is_limited(monkeypatch):
    monkeypatch.setattr(containers, "MOST_MEMBERS", 2)
    with pytest.raises(UnreadableError, match="more than 2 files"):
        unpack("a.zip", zipped(("a.md", "x"), ("b.md", "x"), ("c.md", "x")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(("a.md", "x"))[:-30], "truncated"),
        (zipped(), "holds no files"),
        (b"%PDF-1.7", "is a PDF"),
        (zipped(("[Content_Types].xml", ""), ("xl/workbook.xml", "")), "is an Excel workbook"),
        (zipped(("t/META-INF/taxonomyPackage.xml", ""), ("t/a.xsd", "")), "holds no report"),
    ],
    ids=range(5),
)
def test_an_archive_that_cannot_be_opened_says_why(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        unpack("a.zip", content)


@pytest.mark.parametrize(
    ("name", "manifest"), [("a.zip", "taxonomyPackage.xml"), ("a.xbri", "reportPackage.json")]
)
def test_a_report_package_gives_only_its_documents(name, manifest):
    files = [
        f"halden/META-INF/{manifest}",
        "halden/halden.example/xbrl/halden.xsd",
        "halden/halden.example/xbrl/halden_lab-en.xml",
        "halden/halden.example/readme.html",
        "halden/reports/ixbrlviewer.html",
        "halden/reports/halden-2024_viewer.xhtml",
        "halden/reports/ixbrlviewer.js",
        "halden/reports/logo.png",
        "halden/reports/halden-2024.xhtml",
        "halden/audit-opinion.pdf",
    ]
    members = members_of(name, zipped(*((file, "x") for file in files)))
    assert {name: member.is_main for name, member in members.items()} == {
        "halden/reports/halden-2024.xhtml": True,
        "halden/audit-opinion.pdf": False,
    }


def test_a_report_outside_its_folder_and_files_beside_the_package_are_kept():
    files = ["p/META-INF/catalog.xml", "p/report.html", "p/a.xsd", "notes.html"]
    assert set(contents(zipped(*((f, "x") for f in files)))) == {"p/report.html", "notes.html"}
