"""Small reports for tests of ties. A row is its label and figures, with ";" between them."""

from tieout.ingest.assemble import assemble
from tieout.ingest.readers.markdown import MarkdownReader


def markdown_table(rows, header="2023 | 2022", title="Figures", caption="In millions of dollars"):
    lines = ["| " + row.replace(";", "|") + " |" for row in rows]
    rule = "|-" * (header.count("|") + 2) + "|"
    return "\n".join([f"## {title}", "", caption, "", f"| | {header} |", rule, *lines])


def report(*tables):
    text = "\n\n".join(["# Quill Paper Inc.", *tables])
    return assemble("quill.md", MarkdownReader().read(text.encode()))


def doubted(document):
    return [cell.text for _, cell in document.addressed_cells() if "unfooted" in cell.marks]


def formulas(document, column=None, kind=None):
    """Each tie as it is printed, with "≠" for one that fails."""
    cells, found = dict(document.addressed_cells()), []
    for tie in document.ties:
        if column in (None, tie.result.column) and kind in (None, tie.kind):
            plus = "*" if tie.is_product else "+"
            terms = (f"{plus if sign > 0 else '-'} {cells[at].text}" for at, sign in tie.terms)
            right = " ".join(terms).removeprefix(f"{plus} ")
            found.append(f"{cells[tie.result].text} {'=' if tie.agrees else '≠'} {right}")
    return found
