"""Office's files are ZIP archives, checked here before any of their XML is parsed."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from lxml import etree

from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.size import check_size
from tieout.ingest.readers.sniff import real_format

_DAMAGED = "the file is truncated or damaged; copy or download it again"
_ENCRYPTED = 0x1
# A tree takes about ten times the size of its XML. This is some 1,500 pages of a Word document.
_LARGEST_PART = 150 * 2**20


@dataclass(frozen=True, slots=True)
class Relation:
    """`kind` is the last word of its type, such as "worksheet"; `part` is a name in the archive."""

    kind: str
    part: str


def open_package(content: bytes, expected: str) -> zipfile.ZipFile:
    """`expected` names the format in errors. zipfile never unpacks past a part's stated size."""
    if not content:
        raise UnreadableError("the file is empty; copy or download it again")
    if not content.startswith(b"PK"):
        raise wrong_format(content, expected)
    try:
        package = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise UnreadableError(_DAMAGED) from error
    if any(part.flag_bits & _ENCRYPTED for part in package.infolist()):
        raise UnreadableError("the file is encrypted; save a copy without a password")
    unpacked = sum(part.file_size for part in package.infolist())
    if unpacked > limits.UNPACKED_BYTES:
        raise UnreadableError(
            f"it unpacks to {unpacked >> 20:,} MB, and the limit is "
            f"{limits.UNPACKED_BYTES >> 20:,} MB"
        )
    return package


def check_parts(package: zipfile.ZipFile) -> None:
    """For a reader that holds a part as one tree."""
    size = max((p.file_size for p in package.infolist() if p.filename.endswith("xml")), default=0)
    if size > _LARGEST_PART:
        raise UnreadableError(
            f"its text unpacks to {size >> 20:,} MB, and the limit is {_LARGEST_PART >> 20} MB; "
            "split it, or save it as a PDF"
        )


def damaged(what: str) -> UnreadableError:
    return UnreadableError(f"{_DAMAGED} ({what} cannot be read)")


def wrong_format(content: bytes, expected: str) -> UnreadableError:
    actual = real_format(content)
    if actual == expected:
        return UnreadableError(_DAMAGED)
    what = f"is {actual}, not {expected}" if actual else f"is not {expected}"
    return UnreadableError(f"the file {what}; save it again as one, without a password")


def elements(package: zipfile.ZipFile, part: str, *names: str) -> Iterator[etree._Element]:
    """A part's elements of these local names, which must not nest. Each is freed after its turn."""
    tags = [f"{{*}}{name}" for name in names]
    try:
        with package.open(_spelling(package, part)) as source:
            events = etree.iterparse(source, tag=tags, resolve_entities=False, no_network=True)
            for index, (_, element) in enumerate(events):
                if index == 0 and element.getroottree().docinfo.internalDTD is not None:
                    raise UnreadableError(f"{part} declares XML entities, which Office never does")
                yield element
                element.clear()
                while (done := element.getprevious()) is not None:
                    done.getparent().remove(done)  # type: ignore[union-attr]
    except (KeyError, EOFError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError) as error:
        if "depth" in str(error):
            check_size(depth=limits.NESTING + 1)
        raise damaged(f"its part {part}") from error


def relations(package: zipfile.ZipFile, part: str = "") -> dict[str, Relation]:
    """By id, the parts that a part refers to, or that the archive does. Links out are left out."""
    folder, name = posixpath.split(part)
    listing = _spelling(package, posixpath.join(folder, "_rels", f"{name}.rels"))
    if listing not in package.NameToInfo:
        return {}
    return {
        element.get("Id", ""): Relation(
            element.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join("/", folder, unquote(element.get("Target", ""))))[1:],
        )
        for element in elements(package, listing, "Relationship")
        if element.get("TargetMode") != "External"
    }


def _spelling(package: zipfile.ZipFile, part: str) -> str:
    """Office ignores the case of a part's name, and which way its slashes lean."""
    if part in package.NameToInfo:
        return part
    same = (name for name in package.namelist() if name.replace("\\", "/").lower() == part.lower())
    return next(same, part)
