"""The files in a ZIP archive."""

import io
import stat
import zipfile
import zlib
from functools import partial

from tieout.ingest.containers.member import Member, clean_path
from tieout.ingest.containers.report_package import without_package_parts
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.sniff import real_format

_ENCRYPTED = 0x1
_NAMED_IN_UTF8 = 0x800
# Hidden files, Office's lock files, and the copies of attributes that macOS adds.
_NOT_DOCUMENTS = (".", "~$", "__MACOSX")
# zipfile unpacks bzip2 and LZMA with no bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


def archive_members(content: bytes) -> list[Member]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        if not content.startswith(b"PK") and (other := real_format(content)):
            raise _misnamed(other) from error
        raise UnreadableError(
            "the file is truncated, damaged or no ZIP archive; copy or download it again"
        ) from error
    if "[Content_Types].xml" in archive.NameToInfo:
        raise _misnamed(real_format(content))
    members = (_member(archive, entry) for entry in archive.infolist() if _is_file(entry))
    return without_package_parts([member for member in members if _is_shown(member.name)])


def _misnamed(other: str | None) -> UnreadableError:
    return UnreadableError(f"the file is {other}, not a ZIP archive of files; is it misnamed?")


def _is_file(entry: zipfile.ZipInfo) -> bool:
    return not entry.filename.endswith(("/", "\\")) and not stat.S_ISLNK(entry.external_attr >> 16)


def _is_shown(path: str) -> bool:
    return bool(path) and not any(step.startswith(_NOT_DOCUMENTS) for step in path.split("/"))


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    member = Member(clean_path(_path(entry)), partial(_read, archive, entry), size=entry.file_size)
    if entry.flag_bits & _ENCRYPTED:
        return member.failing("it is encrypted; unpack the archive with its password first")
    if entry.compress_type not in _METHODS:
        return member.failing("it is not compressed with Deflate; unpack the archive first")
    return member


def _path(entry: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so."""
    if entry.flag_bits & _NAMED_IN_UTF8:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            # The stated size bounds the work, and the checksum fails one that is false.
            return file.read(entry.file_size + 1)
    except _DAMAGE as error:
        raise UnreadableError("it is damaged; copy or download the archive again") from error
