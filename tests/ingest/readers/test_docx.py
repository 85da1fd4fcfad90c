import docx
import pytest

from tests.support.grids import grid_cells
from tests.support.parsing import parse_here
from tests.support.word import STRICT, USUAL, blocks, cell, package, paragraph, row, run
from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.docx import DocxReader


def test_a_document_that_a_library_wrote(tmp_path):
    document = docx.Document()
    document.add_heading("Results", 2)
    document.add_paragraph("(in millions)")
    table = document.add_table(3, 3)
    table.cell(0, 1).merge(table.cell(0, 2)).text = "Year ended June 30,"
    for at, text in enumerate(["", "2024", "2023", "Sales", "$1,200", "(900)"]):
        table.cell(1 + at // 3, at % 3).text = text
    document.save(tmp_path / "report.docx")
    parsed = parse_here(tmp_path / "report.docx")
    assert parsed.blocks[0] == Heading(1, "Results", 2)
    assert [(c.column_label, c.value, c.scale) for c in parsed.tables[0].cells] == [
        ("Year ended June 30, / 2024", 1200, 10**6),
        ("Year ended June 30, / 2023", -900, 10**6),
    ]


@pytest.mark.parametrize("space", [USUAL, STRICT])
def test_merges_skipped_columns_controls_and_deleted_rows(space):
    rows = [
        row(
            cell("Sales", '<gridSpan w:val="2"/>'),
            cell("Total", '<vMerge w:val="restart"/>'),
            settings='<gridBefore w:val="1"/>',
        ),
        row("", "Home", "Away", cell("", "<vMerge/>")),
        row("Ink", "7", "8", "15", settings="<del/>"),
        f"<sdt><sdtContent>{row('Pens', '1', '2', '3')}</sdtContent></sdt>",
    ]
    assert grid_cells(blocks(f"<tbl>{''.join(rows)}</tbl>", space=space)) == [
        ("Pens", "Sales / Home", "1"),
        ("Pens", "Sales / Away", "2"),
        ("Pens", "Total", "3"),
    ]


def test_rows_of_figures_that_repeat_as_headers_are_still_figures():
    marked = [
        row(*texts, settings="<tblHeader/>") for texts in (("Site", "Owned"), ("Leeds", "27"))
    ]
    table = f"<tbl>{''.join(marked)}{row('Total', '27')}</tbl>"
    assert grid_cells(blocks(table)) == [("Leeds", "Owned", "27"), ("Total", "Owned", "27")]


def test_a_table_inside_a_frame_keeps_its_indents():
    indented = cell(paragraph("Cash", '<ind w:left="480" w:hanging="240"/>'))
    inner = f"<tbl>{row('', '2024')}{row('Assets', '')}{row(indented, '5')}</tbl>"
    (grid,) = blocks(f"<tbl>{row(cell(inner + paragraph('')))}</tbl>")
    assert [(line.label, line.indent) for line in grid.rows] == [("Assets", 0), ("Cash", 1)]


def test_headings_by_style_in_any_language_and_in_bold():
    styles = (
        '<style w:styleId="a"><name w:val="Überschrift 2"/></style>'
        '<style w:styleId="b"><name w:val="Mine"/><basedOn w:val="a"/></style>'
    )
    body = paragraph("Lage", '<pStyle w:val="b"/>') + paragraph("Ziel", '<outlineLvl w:val="0"/>')
    body += paragraph(run("Umsatz", "<b/>")) + paragraph(run("Text", '<b w:val="0"/>'))
    levels = [getattr(block, "level", None) for block in blocks(body, styles=styles)]
    assert levels == [2, 1, 5, None]


def test_only_what_is_shown_is_read():
    def mark(kind):
        return f'<r><fldChar w:fldCharType="{kind}"/></r>'

    field = f"{mark('begin')}<r><instrText>IF</instrText></r>{mark('begin')}{mark('separate')}"
    field += f"{run('code')}{mark('end')}{mark('separate')}{run('5')}{mark('end')}"
    content = (
        f"<hyperlink>{run('Sales ')}</hyperlink><del>{run('fell ')}</del><ins>{run('were ')}</ins>"
        f'{run("secret ", "<vanish/>")}<r><sym w:font="Symbol" w:char="F02D"/></r>{field}'
    )
    assert blocks(paragraph(content)) == [
        Paragraph(1, "Sales were −5"),
        Paragraph(1, "secret", marks=("hidden",)),
    ]


def test_a_text_box_is_read_once():
    box = f"<txbxContent>{paragraph('In the box')}</txbxContent>"
    forms = f"<Choice>{box}</Choice><Fallback>{box}</Fallback>"
    both = f"<r><AlternateContent>{forms}</AlternateContent></r>"
    assert [block.text for block in blocks(paragraph(run("Text") + both))] == ["Text", "In the box"]


def test_a_subscript_belongs_to_its_formula():
    formula = run("CO") + run("2", '<vertAlign w:val="subscript"/>') + run("e fell.")
    assert [block.text for block in blocks(paragraph(formula))] == ["CO2e fell."]


def test_notes_are_kept_and_their_marks_are_no_digits():
    cited = cell(paragraph(run("700") + '<r><footnoteReference w:id="5"/></r>'))
    raised = cell(paragraph(run("60") + run("3", '<vertAlign w:val="superscript"/>')))
    body = f"<tbl>{row('', '2024', '2023')}{row('Sales', cited, raised)}</tbl>"
    body += paragraph(run("Audited") + '<r><endnoteReference w:id="5"/></r>')
    found = blocks(
        body,
        footnotes=f'<footnote w:id="5">{paragraph("Restated.")}</footnote>',
        endnotes=f'<endnote w:id="5">{paragraph("By Hollis.")}</endnote>',
    )
    assert [text for *_, text in grid_cells(found)] == ["700 (1)", "60 (3)"]
    assert [block.text for block in found[1:]] == ["(1) Restated.", "Audited (2)", "(2) By Hollis."]


def test_lists_get_their_numbers():
    level = '<lvl w:ilvl="{}"><start w:val="1"/><numFmt w:val="{}"/><lvlText w:val="{}"/></lvl>'
    levels = level.format(0, "upperRoman", "%1.") + level.format(1, "lowerLetter", "(%2)")
    numbering = f'<abstractNum w:abstractNumId="0">{levels}</abstractNum>'
    numbering += '<num w:numId="1"><abstractNumId w:val="0"/></num>'
    item = '<numPr><ilvl w:val="{}"/><numId w:val="1"/></numPr>'
    body = "".join(paragraph("x", item.format(depth)) for depth in (0, 1, 1, 0, 1))
    texts = [block.text for block in blocks(body, numbering=numbering)]
    assert texts == ["I. x", "(a) x", "(b) x", "II. x", "(a) x"]


def test_figures_aligned_with_tabs():
    lines = ["\tNote\t2024\t2023", "Sales\t\t2\t$\t1,200\t900", "Other costs\t700\t650"]
    assert grid_cells(blocks("".join(map(paragraph, lines))))[1:4] == [
        ("Sales", "2024", "$ 1,200"),
        ("Sales", "2023", "900"),
        ("Other costs", "2024", "700"),
    ]


def test_tabbed_figures_whose_column_is_in_doubt_stay_text():
    lines = ["\t2024\t2023", "Sales\t1,200\t900", "Other costs\t\t650"]
    assert list(map(type, blocks("".join(map(paragraph, lines))))) == [Paragraph] * 3


def test_pages_count_each_break_once():
    laid_out = "<r><lastRenderedPageBreak/></r>"
    body = paragraph(run("One") + '<r><br w:type="page"/></r>') + paragraph(laid_out + run("Two"))
    split = [cell(paragraph(laid_out + run(text))) for text in ("Ink", "6")]
    body += f"<tbl>{row('', '2024')}{row('Pens', '5')}{row(*split)}</tbl>"
    reading = DocxReader().read(package(body))
    assert (reading.pages, [block.page for block in reading.blocks]) == (3, [1, 2, 2])
    assert [line.page for line in reading.blocks[2].rows] == [None, 3]


def test_pages_are_estimated_only_past_the_last_that_word_recorded():
    prose = paragraph(run("Sales rose again. " * 50)) * 14
    reading = DocxReader().read(
        package(prose + paragraph("<r><lastRenderedPageBreak/></r>") + prose)
    )
    pages = [block.page for block in reading.blocks]
    assert (set(pages[:14]), set(pages[14:])) == ({1}, {2, 3, 4})
    assert reading.warnings[0].startswith("page numbers from 3 on are estimates")


def test_an_embedded_workbook_is_reported():
    body = paragraph(run("Sales") + "<r><object><OLEObject/></object></r>")
    assert "embedded files" in DocxReader().read(package(body)).warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (package(""), "empty"),
        (package(paragraph("<r><drawing/></r>")), "only pictures"),
        (package(paragraph("Text"))[:300], "truncated"),
        (package("<p>"), "damaged"),
        (package("<sdt>" * 300 + "</sdt>" * 300), "nested"),
        (b"%PDF-1.7", "is a PDF"),
        (package("<tbl>" + row(cell("1", '<gridSpan w:val="5000"/>')) + "</tbl>"), "columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        DocxReader().read(content)


def test_a_real_press_release(shared_data):
    document = parse_here(shared_data / "documents/docx/microsoft-press-release-fy23q4.docx")
    cells = (cell for table in document.tables for cell in table.cells)
    found = {(c.row_label, c.column_label): (c.value, c.scale) for c in cells}
    assert found["Revenue / Product", "Twelve Months Ended June 30, / 2022"] == (72732, 10**6)
    assert len(document.tables) == 10
