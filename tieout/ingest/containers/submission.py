"""EDGAR's full submission: a header, then each file of a filing between <DOCUMENT> tags."""

import binascii
import re
from functools import partial

from tieout.ingest.containers.member import Member, clean_name, suffix_of
from tieout.ingest.readers import UnreadableError

_SIGNED = b"-----BEGIN PRIVACY-ENHANCED MESSAGE-----"
_HTML = rb"(?i:<!doctype html|<html|<head|<body)"
_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:(?:%b.*?)?<(?:(?:SEC|IMS)-(?:DOCUMENT|HEADER)|SUBMISSION)>"
    # One document with no header is plain text, unless it wraps another format.
    rb"|<DOCUMENT>.*?<TEXT>\s*(?:<XBRL>|<PDF>|%b))" % (_SIGNED, _HTML),
    re.S,
)
_DOCUMENT = re.compile(rb"<DOCUMENT>\s*(?=<TYPE>)")
_FIELD = re.compile(rb"<(TYPE|FILENAME)>([^\r\n<]*)")
_WRAPPER = re.compile(rb"\s*<(XBRL|XML|PDF)>\s*")
_UUENCODED = re.compile(rb"\s*begin [0-7]{3} ([^\r\n]*)")
# Pictures, and what EDGAR renders from the tags: R pages and their scripts have the type XML.
# Exhibit 27 was the figures for machines, before XBRL.
_FOR_MACHINES = re.compile(r"GRAPHIC|XML|JSON|ZIP|EXCEL|EX-(?:27|100|101)(?:\..*)?", re.I)
_PROLOGUE_BYTES = 4096


def is_submission(head: bytes) -> bool:
    return bool(_OPENING.match(head))


def submission_members(content: bytes) -> list[Member]:
    """The main form, which comes first, and its exhibits."""
    header, *documents = _DOCUMENT.split(content)
    members: list[Member] = []
    for document in documents:
        top, _, rest = document.partition(b"<TEXT>")
        fields = {key: value.decode("latin-1").strip() for key, value in _FIELD.findall(top)}
        if _FOR_MACHINES.fullmatch(fields[b"TYPE"]):
            continue
        text = _unwrapped(rest, is_signed=_SIGNED in header)
        name = _name(fields.get(b"FILENAME", ""), fields[b"TYPE"], text)
        member = Member(name, partial(_content, text), is_main=not members, size=len(text))
        if b"</TEXT>" not in rest and b"</DOCUMENT>" not in rest:
            member = member.failing("the submission is truncated here; download it again")
        members.append(member)
    return members


def _unwrapped(rest: bytes, *, is_signed: bool) -> bytes:
    text = rest.rpartition(b"</TEXT>")[0] or rest.partition(b"</DOCUMENT>")[0]
    if wrapper := _WRAPPER.match(text):
        text = text[wrapper.end() :].rstrip().removesuffix(b"</%b>" % wrapper[1])
    # A signed message has "- " before each line that starts with a dash.
    return re.sub(rb"(?m)^- (?=-)", b"", text) if is_signed else text


def _name(file_name: str, kind: str, text: bytes) -> str:
    """Before 2000, documents had a type and no name."""
    encoded = _UUENCODED.match(text)
    name = clean_name(file_name or (encoded[1].decode("latin-1") if encoded else ""))
    if suffix_of(name) not in ("", ".txt"):
        return name
    is_html = re.match(rb"\s*(?:<[?!][^>]*>\s*)*" + _HTML, text[:_PROLOGUE_BYTES])
    stem = name.rpartition(".")[0] or name or clean_name(kind) or "document"
    return stem + (".htm" if is_html else ".txt")


def _content(text: bytes) -> bytes:
    if not (begin := _UUENCODED.match(text)):
        return text
    lines = text[begin.end() :].splitlines()
    try:
        return b"".join(map(_uudecoded, filter(None, lines[: lines.index(b"end")])))
    except ValueError as error:
        raise UnreadableError("it is damaged; download the submission again") from error


def _uudecoded(line: bytes) -> bytes:
    """Encoders pad a last line with any letter, which binascii takes for damage."""
    count = (line[0] - ord(" ")) % 64
    return binascii.a2b_uu(line[: 1 + (4 * count + 2) // 3])
