"""What a file really is, whatever its name says."""

import re

_SIGNATURES = (
    (rb"\s*%PDF-", "a PDF"),
    (rb"PK\x03\x04", "a ZIP archive or Office file"),
    (rb"\xd0\xcf\x11\xe0", "a legacy or encrypted Office file"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*", "an image"),
    (rb"\x1f\x8b", "a gzip archive"),
    (rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html))", "an HTML page"),
)


def real_format(content: bytes) -> str | None:
    return next((name for signature, name in _SIGNATURES if re.match(signature, content)), None)
