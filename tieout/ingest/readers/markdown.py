"""Markdown, as people and converters write it. It is turned into HTML and read as that."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tieout.ingest import limits
from tieout.ingest.readers import RawBlock, Reading, UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.ingest.readers.flow.formulas import fraction
from tieout.ingest.readers.html import html_reading
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.size import check_size

_FRONT_MATTER = re.compile(r"\A---\n(?=\w[\w-]*:)(.*?)\n---\n", re.S)
_FENCED = re.compile(r"(^ {0,3}(?:```|~~~)(?s:.*?)(?:^ {0,3}(?:```|~~~).*|\Z))", re.M)
# Converters keep the line breaks of a cell, which ends the row as far as Markdown goes.
_BROKEN_ROW = re.compile(r"^\|.*[^|\s] *\n(?:[^|\n].*\n){0,20}?[^|\n].*\| *$", re.M)
_HTML_TABLE = re.compile(r"^ *<table\b.*?(?:(</table>)|\Z)", re.S | re.I | re.M)
_HARD_SPACED = re.compile(r"^(#{1,6}|[-*+])\xa0", re.M)
_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[|:\s]*-[-|:\s]*")
_NOTE_LABEL = re.compile(r"^\[\^(\w{1,20})\]:", re.M)
_NOTE_MARK = re.compile(r"\[\^(\w{1,20})\]|(?<=\S)\^(\(?\w{1,2}\)?)\^|\$\^\{([\w(),]{1,9})\}\$")
_DIVISION = re.compile(r"<(/?)div\b([^<>]*)>", re.I)
# GitHub's rule is stricter, and misses the "~~5%~~7%" that a person types.
_STRUCK = re.compile(r"~~(?=[^\s~])((?:[^~]|~(?!~))*?[^\s~])~~")
_COMMENT = re.compile(r"<!--(?:(?!-->).){0,20000}-->", re.S)
_COMMENTS_IN_TABLE = re.compile(rf"(?<=\|\n)(?: *{_COMMENT.pattern} *\n)+(?= *\|)", re.S)
_TEX_FRACTION = re.compile(r"\$(\d{0,3}) ?\\[dt]?frac\{(\d{1,4})\}\{(\d{1,4})\}(?:\\(%))?\$")
_STEPS_A_REPORT = 20_000


class MarkdownReader:
    version = "markdown/5"

    def read(self, content: bytes) -> Reading:
        reading = html_reading(_as_html(decode(content, "Markdown")), page=1)
        if not reading.blocks:
            raise UnreadableError("the file is empty: it holds no text")
        return reading


def markdown_blocks(text: str, page: int) -> list[RawBlock]:
    return html_reading(_as_html(text), page).blocks


def _as_html(text: str) -> str:
    check_size(cells=text.count("|") - text.count("\n"))
    pieces = _FENCED.split(_FRONT_MATTER.sub(r"\1\n\n", text))
    pieces[::2] = map(_repaired, pieces[::2])
    renderer = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2}).enable("table")
    steps = count()

    def note_step(*_: object) -> bool:
        if next(steps) % _STEPS_A_REPORT == 0:
            report_progress(0, 1)
        return False

    renderer.inline.ruler.before("text", "progress", note_step)
    renderer.inline.ruler.before("emphasis", "struck", _struck)
    tokens = renderer.parse("".join(pieces))
    # The parser drops whatever lies deeper than it goes.
    check_size(depth=max((token.level for token in tokens), default=0))
    html: str = renderer.renderer.render(tokens, renderer.options, {})
    return _with_closed_divisions(html)


def _struck(state: StateInline, silent: bool) -> bool:
    """An inline rule that takes "~~text~~"."""
    if not (found := _STRUCK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("s_open", "s", 1)
        state.push("text", "", 0).content = found[1]
        state.push("s_close", "s", -1)
    state.pos = found.end()
    return True


def _with_closed_divisions(html: str) -> str:
    """Converters leave some unclosed, and those would nest ever deeper. They become rules."""
    opened: list[int] = []
    paired: set[int] = set()
    for tag in _DIVISION.finditer(html):
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            paired |= {opened.pop(), tag.start()}
    return _DIVISION.sub(lambda tag: tag[0] if tag.start() in paired else f"<hr{tag[2]}>", html)


def _repaired(text: str) -> str:
    text = _COMMENTS_IN_TABLE.sub("", text)
    text = _TEX_FRACTION.sub(lambda m: f"{m[1]}{fraction(m[2], m[3])}{m[4] or ''}", text)
    text = _NOTE_LABEL.sub(r"\n(\1)", text)
    text = _NOTE_MARK.sub(lambda mark: f"<sup>{mark[1] or mark[2] or mark[3]}</sup>", text)
    text = _HTML_TABLE.sub(lambda m: re.sub(r"\n\s*", " ", m[0]) if m[1] else m[0], text)
    text = _HARD_SPACED.sub(r"\1 ", text)
    text = _BROKEN_ROW.sub(lambda row: row[0].replace("\n", " "), text)
    runs = groupby(text.split("\n"), lambda line: line.lstrip().startswith("|"))
    return "\n".join(
        line for is_table, run in runs for line in (_whole_table(list(run)) if is_table else run)
    )


def _whole_table(lines: Sequence[str]) -> Iterator[str]:
    """Markdown drops the cells past a header's last, and sees no table without a rule under one."""
    # Further down, a row of single dashes is one of nil amounts.
    has_rule = [
        bool(_RULE.fullmatch(line)) and ("---" in line or at == 1) for at, line in enumerate(lines)
    ]
    rows = [_BAR.split(_COMMENT.sub("", line).strip())[1:] for line in lines]
    rows = [row[:-1] if not row[-1] else row for row in rows]
    width = max(map(len, rows))
    if len(lines) < 2 or width < 2 or has_rule[0]:
        yield from lines
        return
    check_size(cells=len(lines) * width, columns=width)
    kept = [row for row, is_rule in zip(rows, has_rule, strict=True) if not is_rule]
    if not has_rule[1] or not kept:
        kept.insert(0, [])
    kept.insert(1, ["-"] * width)
    yield ""
    yield from (f"|{'|'.join(row + [''] * (width - len(row)))}|" for row in kept)
    yield ""
