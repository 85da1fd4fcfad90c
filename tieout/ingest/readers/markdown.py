"""Markdown with pipe tables. A Markdown file is one page."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers import RawBlock, Reading, UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.matrix import table_blocks
from tieout.text.clean import tidy
from tieout.text.numbers import looks_like_figure

PAGE = 1
_FRONT_MATTER = re.compile(r"\A---\n(?=\w[\w-]*:)(.*?)\n---\n", re.S)
# Converters keep the line breaks of a header cell, which ends the row as far as Markdown goes.
_BROKEN_HEADER = re.compile(r"^\|.*[^|\s] *\n(?:[^|\n].*\n){0,20}?[^|\n].*\| *(?=\n\|[ :]*-)", re.M)
_TAG = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|</?[a-zA-Z][^<>]*>", re.S)
_INDENT = re.compile(r"(?:&nbsp;|&emsp;|&ensp;)*")


class MarkdownReader:
    version = "markdown/2"

    def read(self, content: bytes) -> Reading:
        blocks = markdown_blocks(decode(content, "Markdown"), PAGE)
        if not blocks:
            raise UnreadableError("the file is empty: it holds no text")
        return Reading(PAGE, blocks)


def markdown_blocks(text: str, page: int) -> list[RawBlock]:
    source = _FRONT_MATTER.sub(r"```\n\1\n```\n", text)
    source = _BROKEN_HEADER.sub(lambda row: " ".join(row[0].split("\n")), source)
    tokens = MarkdownIt("commonmark").enable("table").parse(source)
    return list(_blocks(SyntaxTreeNode(tokens).children, page))


def _blocks(nodes: Sequence[SyntaxTreeNode], page: int) -> Iterator[RawBlock]:
    for node in nodes:
        if node.type == "table":
            yield from table_blocks(page, list(_entries(node)))
        elif node.type in ("bullet_list", "ordered_list", "list_item", "blockquote"):
            yield from _blocks(node.children, page)
        elif text := _text(node):
            if node.type == "heading":
                yield Heading(page, text, int(node.tag[1]))
            else:
                yield Paragraph(page, text)


def _entries(table: SyntaxTreeNode) -> Iterator[Entry]:
    rows = (row for part in table.children for row in part.children)
    for row, line in enumerate(rows):
        for column, cell in enumerate(line.children):
            text = _text(cell)
            # Markdown demands a header, so converters put any first row there.
            is_header = row == 0 and not looks_like_figure(text)
            yield Entry(row, column, text, indent=_indent(cell), is_header=is_header)


def _text(node: SyntaxTreeNode) -> str:
    pieces = []
    for leaf in node.walk():
        if leaf.type in ("text", "code_inline", "code_block", "fence"):
            pieces.append(leaf.content)
        elif leaf.type == "html_block":
            pieces.append(html.unescape(_TAG.sub(" ", leaf.content)))
        elif leaf.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
        elif leaf.type == "html_inline":
            # A raised footnote number must not become a digit of the figure before it.
            pieces.append({"<sup>": "\ue000", "</sup>": "\ue001"}.get(leaf.content, _gap(leaf)))
    text = re.sub("\ue000\\(?(\\w\\w?)\\)?\ue001", r" (\1)", "".join(pieces))
    return tidy(re.sub("[\ue000\ue001]", " ", text))


def _gap(tag: SyntaxTreeNode) -> str:
    return " " if re.match(r"</?(?:br|p|div|li)\b", tag.content) else ""


def _indent(cell: SyntaxTreeNode) -> float:
    source = cell.children[0].content if cell.children else ""
    padding = _INDENT.match(source)
    return padding[0].count("&") / 2 if padding else 0.0
