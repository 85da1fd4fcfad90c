"""DOCX and XLSX are ZIP archives, checked here before any of their XML is parsed."""

import io
import zipfile

from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.sniff import real_format


def open_package(content: bytes, expected: str) -> zipfile.ZipFile:
    """`expected` names the format in errors. zipfile never unpacks past a part's stated size."""
    if not content.startswith(b"PK"):
        actual = real_format(content)
        what = f"is {actual}, not {expected}" if actual else f"is not {expected}"
        raise UnreadableError(f"the file {what}; save it again as one, without a password")
    try:
        package = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile as error:
        cause = "the file is truncated or damaged; copy or download it again"
        raise UnreadableError(cause) from error
    unpacked = sum(part.file_size for part in package.infolist())
    if unpacked > limits.UNPACKED_BYTES:
        raise UnreadableError(
            f"it unpacks to {unpacked >> 20:,} MB, and the limit is "
            f"{limits.UNPACKED_BYTES >> 20:,} MB"
        )
    return package
