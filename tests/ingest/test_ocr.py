import math
import socket
from decimal import Decimal

import pytest
from PIL import Image

from tests.support.parsing import parse_here
from tests.support.reports import Sheet
from tests.support.scans import scan_of
from tieout.domain.document import Box, Heading, Paragraph
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.pdf.layout import Word, group_lines
from tieout.ingest.readers.pdf.ocr.figures import checked, odd_separators
from tieout.ingest.readers.pdf.ocr.ink import Blot
from tieout.ingest.readers.pdf.ocr.runs import Run
from tieout.ingest.readers.pdf.ocr.sizes import Face
from tieout.ingest.readers.pdf.ocr.tokens import Token, tokens_of
from tieout.models.embedder import usable_cores
from tieout.models.ocr import Character

ENDS = (190, 250)


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "report.pdf")


def scanned(sheet, turn=0):
    """Only the written corner of the page, which is quicker."""
    return parse_here(scan_of(sheet.save(), turn=turn, crop=(0, sheet.y - 15, 340, 0)))


def cells(document):
    return {(c.row_label, c.column_label): c for table in document.tables for c in table.cells}


def statement(sheet):
    sheet.row("", "2023", "2022", ends=ENDS)
    sheet.row("Revenue", "1,200", "1,111", ends=ENDS)
    sheet.row("Other income", "7", "-", ends=ENDS)
    sheet.row("Materials", "(700)", "-64.5", ends=ENDS)


VALUES = {
    ("Revenue", "2023"): 1200,
    ("Revenue", "2022"): 1111,
    ("Other income", "2023"): 7,
    ("Other income", "2022"): None,
    ("Materials", "2023"): -700,
    ("Materials", "2022"): Decimal("-64.5"),
}


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_scan_is_read_whichever_way_it_lies_offline_and_in_silence(
    sheet, turn, capfd, monkeypatch
):
    usable_cores()  # Its library subclasses the socket as it is imported.
    monkeypatch.delattr(socket, "socket")
    statement(sheet)
    found = cells(scanned(sheet, turn))
    assert {place: cell.value for place, cell in found.items()} == VALUES
    assert {cell.marks for cell in found.values()} == {("ocr",)}
    assert found["Revenue", "2022"].bbox.right == pytest.approx(250, abs=2)
    assert capfd.readouterr() == ("", "")


def test_a_skewed_scan_is_levelled_and_its_boxes_lie_on_the_print(sheet):
    statement(sheet)
    found = cells(scanned(sheet, turn=3))
    assert {place: cell.value for place, cell in found.items()} == VALUES
    _, top, _, bottom = found["Revenue", "2022"].bbox
    level, from_centre = 792 - 716 - 3, 240 - 272 / 2
    assert (top + bottom) / 2 == pytest.approx(
        level - from_centre * math.sin(math.radians(3)), abs=2
    )


def test_white_headers_ruled_columns_leaders_and_footnote_marks_do_not_change_figures(sheet):
    canvas = sheet.canvas
    canvas.rect(45, sheet.y - 16, 215, 14, fill=1)
    canvas.setFillGray(1)
    sheet.row("", "2023", "2022", ends=ENDS, font="Helvetica-Bold")
    canvas.setFillGray(0)
    sheet.row("Revenue " + "." * 28, "120", "100", ends=ENDS, gap=16)
    canvas.setFont("Helvetica", 6)
    canvas.drawString(250.5, sheet.y + 3.5, "1")
    sheet.row("Costs", "70", "60", ends=ENDS)
    canvas.line(192, 725, 192, sheet.y - 4)
    assert {place: cell.value for place, cell in cells(scanned(sheet)).items()} == {
        ("Revenue", "2023"): 120,
        ("Revenue", "2022"): 100,
        ("Costs", "2023"): 70,
        ("Costs", "2022"): 60,
    }


def test_lines_with_and_without_tall_letters_are_one_paragraph_under_a_bold_heading(sheet):
    lines = [
        "The Group (Quill) paid its",
        "owners a sum we assure",
        "was fully justified by profit.",
    ]
    sheet.line((50, "Dividends"), font="Helvetica-Bold")
    for line in lines:
        sheet.line((50, line))
    heading, paragraph = scanned(sheet).blocks
    assert (type(heading), heading.text) == (Heading, "Dividends")
    assert (type(paragraph), paragraph.text, paragraph.marks) == (
        Paragraph,
        " ".join(lines),
        ("ocr",),
    )


def test_header_lines_that_touch_are_read_apart(sheet):
    sheet.row("", "August 29,", "August 30,", ends=ENDS, font="Helvetica-Bold")
    sheet.row("", "2021   ", "2020   ", ends=ENDS, font="Helvetica-Bold", gap=8)
    sheet.row("Revenue", "1,200", "1,100", ends=ENDS, gap=16)
    sheet.row("Materials", "(700)", "(640)", ends=ENDS)
    assert {column for _, column in cells(scanned(sheet))} == {"August 29, 2021", "August 30, 2020"}


def test_a_figure_in_doubt_keeps_its_text_and_has_no_value(sheet):
    statement(sheet)
    sheet.row("Tax", "(310", "(20)", ends=ENDS)
    document = scanned(sheet)
    tax = cells(document)["Tax", "2023"]
    assert (tax.text, tax.value, tax.marks) == ("(310)", None, ("ocr", "unconfirmed"))
    assert document.warnings[0].startswith("OCR is unsure of some figures on page 1")


def test_a_picture_without_text_is_not_passed_as_empty(tmp_path):
    Image.radial_gradient("L").save(tmp_path / "photo.pdf", resolution=200)
    with pytest.raises(UnreadableError, match="OCR found no text in the picture on page 1"):
        parse_here(tmp_path / "photo.pdf")


SHAPES = {",": (6, 95, 107), ".": (5, 95, 100), "-": (12, 86, 89)}


def printed(ink):
    """Blots for a text in which digits are 30 pixels tall and stand on the line y = 100."""
    blots, x = [], 0
    for character in ink:
        width, top, bottom = SHAPES.get(character, (14, 70, 100))
        if character != " ":
            blots.append(Blot(Box(x, top, x + width, bottom), width * (bottom - top)))
        x += width + 3
    return blots


@pytest.mark.parametrize(
    ("ink", "read", "confidence", "expected"),
    [
        ("1,234", "1,234", 0.99, ("1,234", False)),
        ("1,234", "1.234", 0.99, ("1,234", False)),
        ("-52", "52", 0.99, ("-52", False)),
        (".25", ".25", 0.99, (".25", False)),
        (". 651", ".651", 0.99, ("651", False)),
        (".77,696", ".77,696", 0.99, ("77,696", False)),
        ("8,104.", "8,104.", 0.99, ("8,104", False)),
        ("12.5", "125", 0.99, ("125", True)),
        ("1100", "110", 0.99, ("110", True)),
        ("(5)", "(51", 0.99, ("(51)", True)),
        ("38", "38", 0.5, ("38", True)),
    ],
)
def test_a_figure_is_mended_where_the_ink_is_certain_else_doubted(ink, read, confidence, expected):
    token = Token([Character(c, 0, confidence, False) for c in read], printed(ink), 0, 100)
    assert checked(token, Face(100, 30, 3, 3), stands_alone=True) == expected


@pytest.mark.parametrize(("ink", "space_at"), [("net income", None), ("1,234", 2)])
def test_spaces_follow_the_ink(ink, space_at):
    blots = printed(ink)
    characters = [
        Character(text, blot.box.left + 3, 1, index == space_at)
        for index, (text, blot) in enumerate(zip(ink.replace(" ", ""), blots, strict=True))
    ]
    assert [token.text for token in tokens_of(Run(blots), characters)] == ink.split()


@pytest.mark.parametrize(
    ("last_row", "doubted"),
    [("4.321 4,000", ["4.321"]), ("1.70 170", ["1.70"]), ("1.125 1.250", []), ("1.70 1.65", [])],
)
def test_a_point_is_doubted_where_no_figure_around_has_one(last_row, doubted):
    assert doubted_among(["1,200 1,100", "2,300 950", "3,500 2,050", last_row]) == doubted


def test_a_figure_without_decimals_is_doubted_where_all_around_have_them():
    assert doubted_among(["2023 2022", "12.5 11.0", "3.1 2.9", "375 40.2", "9.9 8.0"]) == ["375"]


def doubted_among(rows):
    words = [
        Word(text, Box(100 * column, 12 * row, 100 * column + 30, 12 * row + 10))
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts.split())
    ]
    return [word.text for word in odd_separators(group_lines(words))]
