"""A mail's body and its attachments."""

import base64
import codecs
import html
import mimetypes
import re
from collections.abc import Iterator
from email import errors, message_from_bytes, policy
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial
from typing import cast

from tieout.ingest.containers.member import Member, clean_name, clean_path, suffix_of
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.sniff import has_byte_order_mark, is_binary_format, real_format
from tieout.text.clean import tidy
from tieout.text.decoding import EncodingError, declared_encoding, decode

_POLICY = policy.default.clone(refold_source="none")
_MAIL_HEADERS = ("From", "Subject", "Date", "To", "MIME-Version")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_SIGNATURE = re.compile(r"application/(?:x-)?(?:pkcs7|pgp)-signature")
_FORWARDED = "message/rfc822"
_HTML = "text/html"
_BODY_TAG = re.compile(r"<body\b[^>]*>", re.I)
_LONGEST_NAME = 80
# The library's parser of headers meets some malformed ones with errors of any kind.
_DAMAGE = (errors.MessageError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_TRUNCATED = "the mail is truncated here; save it again"


def mail_members(content: bytes) -> list[Member]:
    """The body first, as one HTML or text file that opens with the subject, sender and date."""
    if is_binary_format(content):
        raise UnreadableError(f"the file is {real_format(content)}, not a mail; is it misnamed?")
    try:
        mail = message_from_bytes(content.removeprefix(codecs.BOM_UTF8).lstrip(), policy=_POLICY)
        return _members(mail)
    except _DAMAGE as error:
        raise UnreadableError("the mail is damaged; save it again as .eml") from error


def _members(mail: Message) -> list[Member]:
    if not any(header in mail for header in _MAIL_HEADERS):
        raise UnreadableError("the file is not a mail: it has no sender, subject or date")
    if mail.get_content_type() in _ENCRYPTED:
        raise UnreadableError("the mail is encrypted or sealed; save its text and its attachments")
    parts = list(_shown_parts(mail))
    is_cut = any(isinstance(defect, errors.CloseBoundaryNotFoundDefect) for defect in mail.defects)
    cut = parts[-1] if is_cut and parts else None
    texts = list(filter(_is_body, parts))
    is_html = any(part.get_content_type() == _HTML for part in texts)
    name, body = ("body.html", _html_body) if is_html else ("body.txt", _text_body)
    size = sum(len(_bytes(part)) for part in texts)
    main = Member(name, partial(body, _opening(mail), texts), is_main=True, size=size)
    members = [main.failing(_TRUNCATED) if cut in texts else main]
    for part in parts:
        if not _is_body(part) and not _is_decoration(part):
            member = _attachment(part)
            members.append(member.failing(_TRUNCATED) if part is cut else member)
    return members


def _shown_parts(part: Message) -> Iterator[Message]:
    """The parts that hold content. Of a text's alternative forms, only the richest."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = [list(_shown_parts(child)) for child in _children(part)]
    leaves = [leaf for child in children for leaf in child]
    if part.get_content_subtype() == "alternative":
        forms = [child for child in children if any(map(_is_body, child))]
        rich = [form for form in forms if any(p.get_content_type() == _HTML for p in form)]
        chosen = (rich or forms or [[]])[-1]
        leaves = [leaf for leaf in leaves if leaf in chosen or not _is_body(leaf)]
    yield from leaves


def _children(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())


def _is_body(part: Message) -> bool:
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", _HTML) and not is_attached


def _is_decoration(part: Message) -> bool:
    """A logo in the text, or a digital signature."""
    is_inline = "Content-ID" in part or part.get_content_disposition() != "attachment"
    is_logo = part.get_content_maintype() == "image" and is_inline
    return is_logo or bool(_SIGNATURE.fullmatch(part.get_content_type()))


def _opening(mail: Message) -> tuple[str, str]:
    """The subject, and a line with the sender and the day."""
    sender, sent = _header(mail, "From"), _header(mail, "Date")
    try:
        sent = parsedate_to_datetime(sent).date().isoformat()
    except ValueError:
        sent = ""
    said = (f"{key}: {value}." for key, value in (("From", sender), ("Date", sent)) if value)
    return _header(mail, "Subject"), " ".join(said)


def _header(mail: Message, name: str) -> str:
    """A header's decoded words, read as free text: a malformed address must not lose a mail."""
    raw = next((value for key, value in mail.raw_items() if key.lower() == name.lower()), "")
    return tidy(str(_POLICY.header_fetch_parse("Subject", raw)))


def _text_body(opening: tuple[str, str], parts: list[Message]) -> bytes:
    return "\n\n".join([*opening, *map(_text, parts)]).encode("utf-8-sig")


def _html_body(opening: tuple[str, str], parts: list[Message]) -> bytes:
    page = "\n".join(
        _text(part) if part.get_content_type() == _HTML else _paragraphs(_text(part))
        for part in parts
    )
    top = "<h1>{}</h1><p>{}</p>".format(*map(html.escape, opening))
    start = tag.end() if (tag := _BODY_TAG.search(page)) else 0
    return f"{page[:start]}{top}{page[start:]}".encode("utf-8-sig")


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in text.split("\n\n"))


def _text(part: Message) -> str:
    try:
        return decode(_bytes(part), _encoding(part))
    except EncodingError as error:
        raise UnreadableError("its text is not in the charset that the mail states") from error


def _encoding(part: Message) -> str | None:
    return declared_encoding(part.get_content_charset() or "")


def _bytes(part: Message) -> bytes:
    if part.get_content_type() != _FORWARDED:
        return cast(bytes | None, part.get_payload(decode=True)) or b""
    forwarded = _children(part)[0].as_bytes()
    # The standard forbids this, so the parser does not undo it; some programs do it all the same.
    is_encoded = str(part.get("Content-Transfer-Encoding", "")).strip().lower() == "base64"
    return base64.b64decode(forwarded) if is_encoded else forwarded


def _attachment(part: Message) -> Member:
    content = _bytes(part)

    def load() -> bytes:
        is_settled = is_binary_format(content) or has_byte_order_mark(content)
        return content if is_settled or not _encoding(part) else _text(part).encode("utf-8-sig")

    return Member(_attachment_name(part), load, size=len(content))


def _attachment_name(part: Message) -> str:
    name = part.get_filename() or ""
    if part.get_content_type() == _FORWARDED:
        subject = _header(_children(part)[0], "Subject")
        stem = re.sub(r"(?i)\.eml$", "", name) or subject[:_LONGEST_NAME]
        return f"{clean_name(stem) or 'forwarded'}.eml"
    name = clean_path(name).rpartition("/")[2].strip(". ") or "attachment"
    if re.fullmatch(r"\.[a-z][a-z0-9]{1,7}", suffix_of(name)):
        return name
    return name + (mimetypes.guess_extension(part.get_content_type()) or "")
