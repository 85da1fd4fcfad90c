"""What a file really is, whatever its name says."""

import re

_START = rb"(?:\xef\xbb\xbf)?\s*"
# An archive gives its parts' names unpacked, and they tell what kind it is.
_ARCHIVE_WITH = rb"(?s:PK\x03\x04.*?)"
_BINARY_SIGNATURES = (
    (rb"\s*%PDF-", "a PDF"),
    (_ARCHIVE_WITH + rb"word/document\d?\.xml", "a Word document"),
    (_ARCHIVE_WITH + rb"ppt/presentation\.xml", "a PowerPoint presentation"),
    (_ARCHIVE_WITH + rb"xl/workbook\.xml", "an Excel workbook"),
    (_ARCHIVE_WITH + rb"xl/workbook\.bin", "a binary workbook (.xlsb)"),
    (_ARCHIVE_WITH + rb"mimetypeapplication/vnd\.oasis", "an OpenDocument file"),
    (rb"PK\x03\x04", "a ZIP archive"),
    (rb"\xd0\xcf\x11\xe0", "a legacy or encrypted Office file"),
    (rb"\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00", "an Excel 4 worksheet"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*", "an image"),
    (rb"\x1f\x8b", "a gzip archive"),
)
_TEXT_SIGNATURES = (
    (rb"\{\\rtf1", "rich text (.rtf)"),
    (_START + rb"(?i:MIME-Version:(?s:.{0,500}?)multipart/related)", "a web archive (.mht)"),
    (rb"ID;P[^\r\n]*[\r\n]+[BCFOP];", "a SYLK sheet (.slk)"),
    (_START + rb"(?i:<!doctype html|<html)", "an HTML page"),
    (_START + rb"<\?xml[^>]*>\s*(?:<\?mso-[^>]*>\s*)?<Workbook\b", "an Excel 2003 XML workbook"),
)


def real_format(content: bytes) -> str | None:
    """The format that the first bytes show, in the words of an error message."""
    signatures = (*_BINARY_SIGNATURES, *_TEXT_SIGNATURES)
    return next((name for signature, name in signatures if re.match(signature, content)), None)


def is_binary_format(content: bytes) -> bool:
    # A PDF's header may stand anywhere in its first kilobyte.
    is_pdf = re.search(rb"%PDF-\d", content[:1024]) and b"%%EOF" in content[-1024:]
    return bool(is_pdf) or any(re.match(signature, content) for signature, _ in _BINARY_SIGNATURES)


def has_byte_order_mark(content: bytes) -> bool:
    """Whether it opens with the mark of UTF-8 or UTF-16. That of UTF-32 has two zeros more."""
    return bool(re.match(rb"\xef\xbb\xbf|\xfe\xff|\xff\xfe(?!\x00\x00)", content))
