"""The element tree of XHTML or of tag soup. Nothing outside the file is ever read."""

import re
from contextlib import suppress
from functools import lru_cache
from html.entities import html5

from lxml import etree

from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.ingest.readers.size import check_size
from tieout.ingest.readers.sniff import has_byte_order_mark
from tieout.text.decoding import declared_encoding

Element = etree._Element

_HEAD = 8192
_PROLOGUE = re.compile(r"<\?xml[^<>]*\?>|<!DOCTYPE[^<>\[]*(?:\[[^\]]*\]\s*)?>", re.I)
_NAMED_CHARACTER = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z]\w{1,30};)")
_PAGE_END = re.compile(r"</(?:\w+:)?(?:html|body)\s*>", re.I)
_TABLE_TAG = re.compile(r"<(/?)(?:\w+:)?table[\s>]", re.I)
_XBRL_TAGS = {"header", "hidden", "nonfraction", "nonnumeric"}


def read_text(content: bytes) -> str:
    """A page's text, in the encoding of its byte-order mark, or else the one that it declares."""
    return decode(content, "an HTML page", _declared_encoding(content[:_HEAD]))


def _declared_encoding(head: bytes) -> str | None:
    if has_byte_order_mark(head):
        return None
    for parser in (etree.XMLParser(recover=True, resolve_entities=False), etree.HTMLParser()):
        with suppress(etree.XMLSyntaxError):
            root: Element | None = etree.fromstring(head, parser)
            label = "" if root is None else root.getroottree().docinfo.encoding
            if encoding := declared_encoding(label or ""):
                return encoding
    return None


def check_complete(text: str) -> None:
    """A page need not close its tags, but one that stops inside a table has lost figures."""
    if _PAGE_END.search(text):
        return
    tables = _TABLE_TAG.findall(text)
    if (tables and not tables[-1]) or "/inlineXBRL" in text[:_HEAD]:
        raise UnreadableError("the file is truncated: the page has no end; download it again")


def parse_tree(text: str) -> Element | None:
    """None for a page with no element in it."""
    text = _PROLOGUE.sub("", text[:_HEAD]) + text[_HEAD:]
    if "www.w3.org/1999/xhtml" in text[:_HEAD]:
        strict = etree.XMLParser(
            resolve_entities=False,
            no_network=True,
            huge_tree=True,
            remove_comments=True,
            remove_pis=True,
        )
        with suppress(etree.XMLSyntaxError):
            return etree.fromstring(_NAMED_CHARACTER.sub(_numbered, text).encode(), strict)
    lenient = etree.HTMLParser(
        encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    # The parser would drop what follows a first "</html>", which browsers show.
    root: Element | None = etree.fromstring(f"{_PAGE_END.sub('', text)} ".encode(), lenient)
    if any("depth" in error.message for error in lenient.error_log):
        check_size(depth=limits.NESTING + 1)
    return root


def name_of(element: Element) -> str:
    """The lower-case name without its prefix; but inline XBRL's own tags start with "ix:"."""
    return _name(element.tag) if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str) -> str:
    """Tag soup has lost the capitals of "contextRef"."""
    return (element.get(name) or element.get(name.lower()) or "").strip()


def text_of(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


@lru_cache(maxsize=1024)
def _name(tag: str) -> str:
    space, _, name = tag.lower().replace("}", ":").rpartition(":")
    return f"ix:{name}" if name in _XBRL_TAGS and space and "html" not in space else name


def _numbered(reference: re.Match[str]) -> str:
    return "".join(f"&#{ord(char)};" for char in html5.get(reference[1], "")) or reference[0]
