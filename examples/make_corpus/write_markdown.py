"""Set a document as Markdown with pipe tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from blocks import Block, Document, Heading, Paragraph, Row, Statement, TextTable


def write_markdown(document: Document, path: Path) -> None:
    text = "\n\n".join(filter(None, map(_block, document.blocks)))
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {text}"
        case Paragraph(text):
            return text
        case Statement(span, columns, rows):
            return _table((span, *columns), "---:", map(_cells, rows))
        case TextTable(cells):
            return _table(cells[0], "---", cells[1:])
        case _:
            return ""


def _cells(row: Row) -> tuple[str, ...]:
    return (row.label if row.kind == "item" else f"**{row.label}**", *row.cells)


def _table(header: Sequence[str], alignment: str, body: Iterable[Sequence[str]]) -> str:
    rule = ["---"] + [alignment] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))
