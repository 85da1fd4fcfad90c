"""Small fictional reports for tests."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table


def annual_report(company="Quill Paper Inc.", year=2023, rows=None, extra=""):
    rows = rows or {"Revenue": ("$1,200", "$1,000"), "Cost of sales": ("(700)", "(640)")}
    body = "\n".join(f"| {label} | {' | '.join(values)} |" for label, values in rows.items())
    return f"""# {company}

A fictional annual report for the fiscal year ended December 31, {year}.

## Consolidated Statement of Income

(In millions, except per share amounts)

| | {year} | {year - 1} |
|---|---|---|
{body}

{extra}
"""


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


class Sheet:
    """A PDF drawn line by line. A piece is (x, text), or (x, text, "right" or "centre")."""

    def __init__(self, path, **options):
        self.path, self.canvas, self.y = path, Canvas(str(path), (612, 792), **options), 740

    def line(self, *pieces, font="Helvetica", size=9, gap=12):
        self.y -= gap
        self.canvas.setFont(font, size)
        draw = {"right": self.canvas.drawRightString, "centre": self.canvas.drawCentredString}
        for x, text, *align in pieces:
            draw.get(align[0] if align else "", self.canvas.drawString)(x, self.y, text)

    def row(self, label, *values, indent=0, ends=(380, 450, 520, 590), **style):
        figures = [(x, text, "right") for x, text in zip(ends, values, strict=False) if text]
        self.line((50 + indent, label), *figures, **style)

    def rule(self, left, right):
        self.canvas.line(left, self.y - 3, right, self.y - 3)

    def new_page(self):
        self.canvas.showPage()
        self.y = 740

    def save(self):
        self.canvas.save()
        return self.path


def typeset(path, *flowables):
    """A PDF that reportlab lays out itself, from paragraphs and tables."""
    SimpleDocTemplate(str(path), pagesize=(612, 792)).build(list(flowables))
    return path


def table(rows, widths, *style):
    """Long texts wrap in their cells. `style` holds reportlab's table commands."""
    wrapping = ParagraphStyle("cell", fontSize=9, leading=11)
    cells = [[Paragraph(t, wrapping) if len(t) > 24 else t for t in row] for row in rows]
    return Table(cells, widths, style=[("FONTSIZE", (0, 0), (-1, -1), 9), *style])


def printed(table):
    """A parsed table's header and rows, as lines."""
    return table.text.splitlines()
