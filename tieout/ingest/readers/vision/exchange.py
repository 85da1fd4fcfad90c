"""What the model is sent for a page, and what it sends back."""

import base64
import io
import re
from contextlib import closing
from importlib.resources import files
from typing import NamedTuple

import pypdfium2 as pdfium

from tieout.ingest.readers.pdf.pages import PageReading
from tieout.ingest.readers.pdf.render import scale_for
from tieout.ingest.readers.vision.printed import lines_of
from tieout.models.llm import Message

_PROMPT = files(__package__).joinpath("prompt.md").read_text("utf-8")
_DPI = 150
_LONGEST_BRIDGE = 2000
_REPLY = re.compile(r"<markdown>(.*)</markdown>\s*<bridge>(.*)</bridge>", re.S)
_FENCED = re.compile(r"```(?:markdown|md)?\n(.*)\n```", re.S)


class UnusableError(Exception):
    """The message says what is wrong with a reply, to the model and to the user alike."""


class Transcript(NamedTuple):
    markdown: str
    bridge: str


def photograph(page: pdfium.PdfPage, quarter_turns: int) -> bytes:
    """As a JPEG, turned to the left."""
    content = io.BytesIO()
    with closing(page.render(scale_for(page, _DPI), rotation=-90 * quarter_turns % 360)) as bitmap:
        bitmap.to_pil().convert("RGB").save(content, "JPEG", quality=90)
    return content.getvalue()


def request(page: PageReading, jpeg: bytes, bridge: str) -> list[Message]:
    lines = lines_of(page.layout)
    layer = "\n".join("\t".join(phrase.text for phrase in line.phrases) for line in lines)
    text = (
        f"Notes from the page before:\n{_fenced(bridge)}\n\n"
        f"Text {'recognised by OCR on' if page.scan else 'extracted from'} this page:\n"
        f"{_fenced(layer)}"
    )
    image = {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}
    parts = [{"type": "text", "text": text}, {"type": "image_url", "image_url": image}]
    return [{"role": "system", "content": _PROMPT}, {"role": "user", "content": parts}]


def correction(reply: str, fault: UnusableError) -> list[Message]:
    return [
        {"role": "assistant", "content": reply},
        {"role": "user", "content": f"That cannot be used: {fault}. Transcribe the page again."},
    ]


def transcript_in(reply: str) -> Transcript:
    found = _REPLY.search(reply.rpartition("</think>")[2])
    if not found:
        raise UnusableError("the reply lacks its <markdown> or <bridge> part")
    markdown = found[1].strip()
    if fenced := _FENCED.fullmatch(markdown):
        markdown = fenced[1]
    return Transcript(markdown, found[2].strip()[:_LONGEST_BRIDGE])


def _fenced(text: str) -> str:
    """Between fences that are longer than any in the text, which so cannot close them."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 3)
    return f"{fence}\n{text}\n{fence}"
