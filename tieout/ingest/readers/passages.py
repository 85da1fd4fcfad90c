"""JSON Lines of {"title", "text"}. Each record is a page."""

import json
import re
from collections.abc import Iterator

from tieout.domain.document import Heading, Paragraph
from tieout.domain.errors import InputError
from tieout.ingest import limits
from tieout.ingest.readers import Declared, RawBlock, Reading, UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.ingest.readers.markdown import markdown_blocks
from tieout.ingest.readers.plain_text import text_blocks
from tieout.ingest.readers.progress import report_progress
from tieout.jsonl import JsonLine, lines_in
from tieout.text.clean import storable, tidy

_PAGES_A_REPORT = 500
_NAMED_FAULTS = 10
# A line break ends a paragraph unless it falls inside a sentence.
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n(?![ \t]*[a-zß-ÿ])")
_MARKDOWN_RULE = re.compile(r"\n\|? ?:?-{3,}:? ?\| ?:?-{3}")
_FIGURE_IN_COLUMN = re.compile(r"(?:   |\t)[^\w\s]{0,3} ?\d[\d.,' %)]{0,20}$", re.M)


class PassagesReader:
    """A bad line is left out with a warning; where most lines are bad, the file is refused."""

    version = "passages/2"

    def read(self, content: bytes) -> Reading:
        text = decode(content, "JSON Lines")
        lines = list(lines_in(text))
        if not lines:
            raise UnreadableError("the file is empty: it holds no text")
        if len(lines) > limits.RECORDS:
            raise UnreadableError(
                f"it has {len(lines):,} records, and the limit is {limits.RECORDS:,}; "
                "split it into parts"
            )
        blocks: list[RawBlock] = []
        faults = []
        for page, line in enumerate(lines, start=1):
            try:
                blocks += _passage(page, line)
            except InputError as fault:
                faults.append(str(fault))
            if page % _PAGES_A_REPORT == 0:
                report_progress(page, len(lines))
        if 2 * len(faults) > len(lines):
            raise UnreadableError(f"{faults[0]}; {_cure(text)}")
        declared = Declared(is_collection=len(lines) > 1)
        return Reading(len(lines), blocks, tuple(_warnings(faults)), declared)


def _passage(page: int, line: JsonLine) -> list[RawBlock]:
    fields = {key.strip().lower(): value for key, value in line.fields().items()}
    title, text = fields.get("title"), fields.get("text")
    if isinstance(text, list) and all(isinstance(part, str) for part in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        raise line.fault('"text" is missing, or is not text')
    if isinstance(title, list | dict):
        raise line.fault('"title" is not text')
    heading = "" if title is None else tidy(str(title))
    blocks = _blocks(page, text.replace("\r\n", "\n"))
    if not heading and not blocks:
        raise line.fault('"text" is empty')
    return [Heading(page, heading), *blocks] if heading else blocks


def _blocks(page: int, text: str) -> list[RawBlock]:
    """A text that holds a table is read as Markdown or as a text file is."""
    if _MARKDOWN_RULE.search(text):
        return markdown_blocks(storable(text), page)
    if len(_FIGURE_IN_COLUMN.findall(text)) > 1:
        return text_blocks(text.replace("\f", "\n"), page)
    return [Paragraph(page, part) for part in map(tidy, _PARAGRAPH_BREAK.split(text)) if part]


def _cure(text: str) -> str:
    shape = 'one {"title": ..., "text": ...} on each line'
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, list) or (whole and "\n" in text.strip()):
        return f"the file is one JSON value, so write it again with {shape}"
    return f"tieout expects {shape}"


def _warnings(faults: list[str]) -> Iterator[str]:
    yield from (f"{fault}; the line was not read" for fault in faults[:_NAMED_FAULTS])
    if len(faults) > _NAMED_FAULTS:
        yield f"{len(faults) - _NAMED_FAULTS:,} more bad lines were not read"
