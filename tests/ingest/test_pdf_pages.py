"""Which pages need OCR, and what is said of them where it is not installed."""

import pypdfium2
import pytest
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader

from tests.support.reports import Sheet
from tests.support.scans import picture_of
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError, progress
from tieout.ingest.readers.pdf import PdfReader
from tieout.ingest.readers.pdf.render import render
from tieout.models import ocr

SENTENCE = "Revenue increased because customers ordered further machines during winter"


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    sheet = Sheet(tmp_path_factory.mktemp("scan") / "printed.pdf")
    write_prose(sheet)
    return picture_of(sheet.save(), dpi=100)


@pytest.fixture
def sheet(tmp_path):
    """At its second page, after one of plain text."""
    sheet = Sheet(tmp_path / "report.pdf")
    sheet.line((50, "Quill Paper makes paper."))
    sheet.new_page()
    return sheet


def write_prose(sheet, text=SENTENCE):
    for _ in range(8):
        sheet.line((50, text))


def cover(sheet, image, **options):
    sheet.canvas.drawImage(ImageReader(image), 0, 0, 612, 792, **options)


def read(sheet):
    sheet.new_page()
    return PdfReader().read(sheet.save().read_bytes())


def test_scanned_pages_are_named_in_one_warning_with_the_cure(sheet, scan):
    for is_scanned in (True, True, False, True):
        cover(sheet, scan) if is_scanned else sheet.line((50, "Text again."))
        sheet.new_page()
    reading = read(sheet)
    (warning,) = reading.warnings
    assert (reading.pages, reading.unread_pages) == (6, (2, 3, 5))
    assert warning.startswith("pages 2-3, 5 could not be read without OCR")
    assert 'pip install ".[ocr]"' in warning


def test_a_file_of_scans_alone_fails_with_that_warning(tmp_path, scan):
    sheet = Sheet(tmp_path / "scan.pdf")
    cover(sheet, scan)
    with pytest.raises(UnreadableError, match=r"page 1 could not be read without OCR.*\[ocr\]"):
        read(sheet)


def test_a_stamp_of_real_text_does_not_make_a_scan_read(sheet, scan):
    cover(sheet, scan)
    sheet.line((400, "Received 12 May"), gap=600)
    reading = read(sheet)
    assert reading.unread_pages == (2,)
    assert reading.blocks[-1].text == "Received 12 May"


def test_a_picture_of_print_below_real_paragraphs_is_unread(sheet, scan):
    write_prose(sheet)
    write_prose(sheet)
    pasted = ImageReader(scan.crop((60, 55, 560, 200)))
    for bottom in (100, 210, 320):
        sheet.canvas.drawImage(pasted, 50, bottom, 360, 104)
    assert read(sheet).unread_pages == (2,)


def test_print_that_is_drawn_as_shapes_is_unread(sheet):
    for line in range(8):
        for letter in range(60):
            sheet.canvas.rect(50 + 5 * letter, 700 - 12 * line, 2, 6, stroke=0, fill=1)
    assert read(sheet).unread_pages == (2,)


@pytest.mark.parametrize(
    "garbage",
    ['!"#$ %&#"! <#>?@ [\\]^ "#!&', "".join(chr(ord(c) + 3 * c.isalpha()) for c in SENTENCE)],
)
def test_a_text_layer_of_garbage_is_unread_and_not_kept(sheet, garbage):
    write_prose(sheet, garbage)
    reading = read(sheet)
    assert reading.unread_pages == (2,)
    assert {block.page for block in reading.blocks} == {1}


def test_blank_pages_and_a_title_on_a_photograph_are_not_unread(sheet):
    dusty = Image.new("L", (850, 1100), 240)
    dusty.paste(0, (300, 300, 303, 303))
    cover(sheet, dusty)
    sheet.new_page()
    sheet.rule(50, 550)
    sheet.new_page()
    cover(sheet, Image.radial_gradient("L").filter(ImageFilter.GaussianBlur(3)))
    sheet.line((50, "Our year in review"), size=24)
    reading = read(sheet)
    assert (reading.pages, reading.unread_pages, reading.warnings) == (4, (), ())


@pytest.mark.parametrize("hiding", ["invisible", "beneath"])
def test_another_programs_ocr_is_read_and_marked(sheet, scan, hiding):
    if hiding == "invisible":
        cover(sheet, scan)
        sheet.canvas.addLiteral("3 Tr")
    write_prose(sheet)
    sheet.row("", "2023", "2022", gap=40)
    sheet.row("Revenue", "120", "100")
    if hiding == "beneath":
        cover(sheet, scan)
    first, *_, prose, grid = read(sheet).blocks
    assert (first.marks, prose.marks) == ((), ("ocr",))
    assert [(c.text, c.marks) for c in grid.rows[0].cells] == [("120", ("ocr",)), ("100", ("ocr",))]


def test_a_watermark_over_real_text_is_no_scan(sheet):
    write_prose(sheet)
    cover(sheet, Image.new("RGBA", (60, 80), (200, 0, 0, 30)), mask="auto")
    assert read(sheet).blocks[-1].marks == ()


def test_one_damaged_page_costs_only_that_page(sheet):
    sheet.line((50, "Lost."))
    sheet.new_page()
    sheet.line((50, "Kept."))
    before, kids, after = sheet.save().read_bytes().partition(b"/Kids [ 3 0 R 4 0 R")
    reading = PdfReader().read(before + kids.replace(b"4 0 R", b"0 0 R") + after)
    assert reading.warnings == ("page 2 could not be read: the PDF is damaged there",)
    assert [(block.page, block.text) for block in reading.blocks][-1] == (3, "Kept.")


def test_progress_is_reported_and_too_many_pages_are_refused_before_any(sheet, monkeypatch):
    reports = []
    token = progress.listener.set(lambda *report: reports.append(report))
    try:
        read(sheet)
        monkeypatch.setattr(limits, "PAGES", 1)
        with pytest.raises(UnreadableError, match="has 2 pages, and the limit is 1"):
            PdfReader().read(sheet.path.read_bytes())
    finally:
        progress.listener.reset(token)
    assert reports[:2] == [(1, 2), (2, 2)]
    assert reports.count((1, 2)) == 1


@pytest.mark.parametrize("size", [(14_400, 14_400), (14_400, 20)])
def test_a_giant_page_is_rendered_within_bounds(size):
    with pypdfium2.PdfDocument.new() as pdf:
        pixels = render(pdf.new_page(*size), 300).pixels
    assert pixels.size < 17_000_000
    assert max(pixels.shape) <= 8_001


def test_a_page_that_is_cropped_to_nothing_shows_nothing(sheet):
    sheet.line((50, "Cropped away."))
    sheet.canvas.setCropBox((700, 800, 900, 1000))
    assert [(block.page, block.marks) for block in read(sheet).blocks] == [
        (1, ()),
        (2, ("hidden",)),
    ]


def test_a_picture_of_print_is_measured_as_its_form_is_drawn(sheet, scan):
    sheet.canvas.beginForm("pasted")
    for bottom in (10, 21, 32):
        sheet.canvas.drawImage(ImageReader(scan.crop((60, 55, 560, 200))), 5, bottom, 36, 10.4)
    sheet.canvas.endForm()
    write_prose(sheet)
    write_prose(sheet)
    sheet.canvas.scale(10, 10)
    sheet.canvas.doForm("pasted")
    assert read(sheet).unread_pages == (2,)
