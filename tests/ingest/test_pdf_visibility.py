"""A PDF is read as a person sees it."""

import numpy as np
import pypdfium2
import pytest

from tests.support.raw_pdf import FONTS, RawPdf, letter_by_letter, text, width
from tieout.domain.document import Paragraph
from tieout.ingest.readers.pdf import PdfReader
from tieout.ingest.readers.pdf.file import PdfFile
from tieout.ingest.readers.pdf.pages import read_one_page
from tieout.ingest.readers.pdf.render import render
from tieout.ingest.readers.vision.check import Carried, check
from tieout.ingest.tables.grid import Grid
from tieout.models import ocr

OLD = text(377, 640, "4,800")
NEW = text(377, 640, "4,300")
FIGURE = "375 637 409 651"
WHITE_OUT = "q 1 g 375 637 34 14 re f Q "
EXTRA = text(72, 586, "Goodwill") + text(377, 586, "9,999") + text(467, 586, "8,888")
ROWS = {"Revenue": ["4,800", "4,100"], "Costs": ["1,200", "1,100"], "Tax": ["310", "250"]}


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


@pytest.fixture
def pdf():
    return RawPdf()


def statement(figure=OLD, write=text):
    rows = [(660, "", "2024", "2023"), (640, "Revenue", "", "4,100")]
    rows += [(622, "Costs", "1,200", "1,100"), (604, "Tax", "310", "250")]
    pieces = (zip((72, 377, 467), row, strict=True) for _, *row in rows)
    lines = zip((y for y, *_ in rows), pieces, strict=True)
    table = "".join(write(x, y, words) for y, line in lines for x, words in line if words)
    return write(72, 700, "Statement of Income", 14) + table + figure


def read(content):
    return PdfReader().read(content)


def rows(reading):
    grids = (block for block in reading.blocks if isinstance(block, Grid))
    return {row.label: [cell.text for cell in row.cells] for grid in grids for row in grid.rows}


def marked(reading, *marks):
    return [b.text for b in reading.blocks if isinstance(b, Paragraph) and b.marks == marks]


def picture(content):
    with pypdfium2.PdfDocument(RawPdf().showing(content)) as printed:
        return render(printed[0], 144).pixels


def layers(pdf):
    on, off = (pdf.add(f"<< /Type /OCG /Name ({name}) >>") for name in ("Final", "Draft"))
    both = pdf.add(f"<< /Type /OCMD /OCGs [{on} {off}] /P /AllOn >>")
    pdf.catalog = f"/OCProperties << /OCGs [{on} {off}] /D << /OFF [{off}] >> >>"
    pdf.resources = f"/Properties << /On {on} /Off {off} /Both {both} >>"
    return {"On": on, "Off": off, "Both": both}


def in_layer(name):
    return lambda pdf, words: layers(pdf) and f"/OC /{name} BDC /P <<>> BDC {words} EMC EMC"


def in_layered_form(name):
    return lambda pdf, words: pdf.draw(pdf.form(words, entries=f"/OC {layers(pdf)[name]}"))


def with_opacity(opacity, *, in_group=False):
    def draw(pdf, words):
        pdf.resources = f"/ExtGState << /G << /ca {opacity} >> >>"
        group = pdf.form(words, entries="/Group << /S /Transparency >>")
        return f"/G gs {pdf.draw(group) if in_group else words}"

    return draw


def between(before, after=""):
    return lambda _, words: f"{before} {words} {after}"


BAND = "60 582 500 14 re f"
HIDING = {
    "layer": in_layer("Off"),
    "membership": in_layer("Both"),
    "form's layer": in_layered_form("Off"),
    "form's membership": in_layered_form("Both"),
    "form's box": lambda pdf, words: pdf.draw(pdf.form(words, "0 0 50 50")),
    "form's clip": lambda pdf, words: "0 0 50 50 re W n " + pdf.draw(pdf.form(words)),
    "clip": between("0 0 50 50 re W n"),
    "clip with a hole": between("0 0 612 792 re 60 580 500 20 re W* n"),
    "invisible": between("3 Tr"),
    "clip mode": between("7 Tr"),
    "white": between("1 g"),
    "white in CMYK": between("0 0 0 0 k"),
    "nearly white": between("0.99 g"),
    "white outline": between("1 G 1 Tr"),
    "black on black": between(BAND),
    "blue on blue": between(f"0.8 0.9 1 rg {BAND}"),
    "black on a black picture": lambda pdf, words: pdf.image([[0]], 60, 582, 500, 14) + words,
    "white on a white picture": lambda pdf, words: (
        pdf.image([[255]], 0, 0, 612, 600) + "1 g " + words
    ),
    "white on a hidden band": lambda pdf, words: in_layer("Off")(pdf, BAND) + " 1 g " + words,
    "no opacity": with_opacity(0),
    "group without opacity": with_opacity(0, in_group=True),
    "off the page": between("1 0 0 1 700 0 cm"),
    "microscopic": lambda _, words: words.replace("10 Tf", "1 Tf"),
    "scaled to nothing": between("0.02 0 0 0.02 100 100 cm"),
    "squashed": between("1 Tz"),
    "white-out": between("", f"1 g {BAND}"),
    "black box": between("", BAND),
    "broad stroke": between("", "14 w 60 589 m 560 589 l S"),
    "picture": lambda pdf, words: words + pdf.image([[255]], 60, 582, 500, 14),
    "box in a form": lambda pdf, words: words + pdf.draw(pdf.form(BAND)),
}
SHOWING = {
    "layer": in_layer("On"),
    "form's layer": in_layered_form("On"),
    "white on a band": between(f"{BAND} 1 g"),
    "white on a picture": lambda pdf, words: pdf.image([[40]], 60, 582, 500, 14) + "1 g " + words,
    "light grey": between("0.88 g"),
    "translucent": with_opacity(0.3),
    "outline": between("1 Tr 0.3 w"),
    "frame": between("", "60 582 500 14 re S"),
    "tint over it": lambda pdf, words: words + with_opacity(0.6)(pdf, f"1 1 0 rg {BAND}"),
    "hidden box over it": lambda pdf, words: words + in_layer("Off")(pdf, BAND),
    "descenders clipped": between("60 586 500 14 re W n"),
    "drawn twice": lambda _, words: f"{BAND} 0 0 0 rg 1 g {words} {words}",
    "invisible copy": lambda _, words: f"3 Tr {words} 0 Tr {words}",
    "retyped on a white-out": lambda _, words: f"{words} 1 g {BAND} 0 g {words}",
    "drawn in halves": lambda _, w: f"q 0 0 612 589 re W n {w} Q 0 589 612 99 re W n {w}",
}


@pytest.mark.parametrize("how", HIDING)
def test_hidden_text_is_kept_apart_and_marked(pdf, how):
    reading = read(pdf.showing(statement() + HIDING[how](pdf, EXTRA)))
    assert rows(reading) == ROWS
    assert marked(reading, "hidden") == ["Goodwill 9,999 8,888"]
    assert reading.blocks[-1].marks == ("hidden",)
    (warning,) = reading.warnings
    assert "page 1" in warning


@pytest.mark.parametrize("how", SHOWING)
def test_text_that_only_might_be_hidden_is_read(pdf, how):
    reading = read(pdf.showing(statement() + SHOWING[how](pdf, EXTRA)))
    assert rows(reading) == ROWS | {"Goodwill": ["9,999", "8,888"]}
    assert reading.warnings == ()


@pytest.mark.parametrize("write", [text, letter_by_letter])
@pytest.mark.parametrize(
    ("page", "turn"),
    [
        ("", ""),
        ("/Rotate 90", ""),
        ("/CropBox [50 90 600 760]", ""),
        ("/Rotate 90", "0 .7 -.7 0 600 0 cm "),
    ],
)
def test_a_figure_typed_on_a_white_out_replaces_the_one_beneath(pdf, write, page, turn):
    pdf.page = page
    figures = write(377, 640, "4,800") + WHITE_OUT + write(377, 640, "4,300")
    reading = read(pdf.showing(turn + statement(figures, write)))
    assert rows(reading) == ROWS | {"Revenue": ["4,300", "4,100"]}
    assert "8" in " ".join(marked(reading, "hidden"))


def test_a_figure_is_blacked_out_of_the_middle_of_a_sentence(pdf):
    box = f"{72 + width('The fee was ')} 697 {width('$480')} 12 re f"
    reading = read(pdf.showing(text(72, 700, "The fee was $480 million in all.") + box))
    assert marked(reading) == ["The fee was million in all."]
    assert marked(reading, "hidden") == ["$480"]


@pytest.mark.parametrize("write", [text, letter_by_letter])
def test_what_is_left_of_a_covered_figure_is_no_figure(pdf, write):
    figure = write(377, 640, "4,800") + f"q 1 g 375 637 {2 + width('4,8')} 14 re f Q"
    reading = read(pdf.showing(statement(figure, write)))
    assert (rows(reading)["Revenue"], marked(reading, "hidden")) == (["4,100"], ["4,800"])


def test_one_digit_typed_over_changes_the_figure(pdf):
    x = 377 + width("4,")
    digit = f"q 1 g {x} 637 {width('8')} 14 re f Q " + text(x, 640, "3")
    assert rows(read(pdf.showing(statement(OLD + digit))))["Revenue"] == ["4,300", "4,100"]


@pytest.mark.parametrize("write", [text, letter_by_letter])
def test_a_white_digit_is_not_glued_to_a_figure(pdf, write):
    figure = write(377, 640, "4,800") + f"q 1 g {text(377 + width('4,800'), 640, '9')} Q"
    reading = read(pdf.showing(statement(figure, write)))
    assert (rows(reading), marked(reading, "hidden")) == (ROWS, ["9"])


def test_text_outside_the_crop_box_has_no_place_on_the_page(pdf):
    pdf.page = "/CropBox [0 598 612 792]"
    hidden = read(pdf.showing(statement() + EXTRA)).blocks[-1]
    assert (hidden.text, hidden.marks, hidden.bbox) == ("Goodwill 9,999 8,888", ("hidden",), None)


def test_a_hidden_title_or_scale_does_not_head_the_table(pdf):
    unseen = "q 1 g " + text(72, 740, "Restated", 20) + text(72, 680, "(In thousands)") + "Q "
    title, _, *apart = read(pdf.showing(unseen + statement())).blocks
    assert title.text == "Statement of Income"
    assert [(p.text, p.marks) for p in apart] == [
        ("Restated", ("hidden",)),
        ("(In thousands)", ("hidden",)),
    ]


def test_a_sheet_that_is_shrunk_to_fit_is_not_microscopic(pdf):
    reading = read(pdf.showing("0.15 0 0 0.15 0 600 cm " + statement()))
    assert (rows(reading), reading.warnings) == (ROWS, ())


def test_a_page_of_mostly_invisible_text_is_no_scan(pdf):
    reading = read(pdf.showing(text(72, 740, "Quill Paper") + "3 Tr " + statement()))
    assert (rows(reading), marked(reading, "ocr")) == ({}, [])
    assert "Revenue 4,800 4,100" in marked(reading, "hidden")


@pytest.mark.parametrize("layer", ["invisible", "beneath"])
def test_the_ocr_layer_of_a_pasted_scan_is_read_and_it_alone_is_marked(pdf, layer):
    sentence = "The mills ran at full capacity for most of the year, and pulp was cheap."
    prose = "".join(text(72, 400 - 12 * line, sentence) for line in range(6))
    scan = pdf.image(picture(statement())[144:404], 0, 590, 612, 130)
    scanned = f"{scan} 3 Tr {statement()}" if layer == "invisible" else statement() + scan
    reading = read(pdf.showing(prose + scanned))
    (grid,) = (block for block in reading.blocks if isinstance(block, Grid))
    assert rows(reading) == ROWS
    assert {cell.marks for row in grid.rows for cell in row.cells} == {("ocr",)}
    assert (reading.blocks[-1].marks, reading.warnings) == ((), ())


def test_invisible_text_on_a_letterhead_is_no_ocr_layer(pdf):
    letterhead = pdf.image([[245]], 0, 0, 612, 792)
    reading = read(pdf.showing(f"{letterhead} {statement()} 3 Tr {EXTRA}"))
    assert (rows(reading), marked(reading, "hidden")) == (ROWS, ["Goodwill 9,999 8,888"])


def test_a_picture_of_another_figure_is_no_scan_of_the_one_beneath(pdf):
    patch = pdf.image(picture(NEW)[282:310, 750:818], 375, 637, 34, 14)
    assert marked(read(pdf.showing(statement() + patch)), "hidden") == ["4,800"]


def test_a_white_out_on_a_scan_hides_what_ocr_read_there(pdf):
    scan = pdf.image(picture(statement()), 0, 0, 612, 792)
    reading = read(pdf.showing(f"{scan} q 3 Tr {statement()} Q {WHITE_OUT} {NEW}"))
    assert rows(reading) == ROWS | {"Revenue": ["4,300", "4,100"]}
    assert marked(reading, "hidden") == ["4,800"]


def test_a_vision_models_number_is_not_confirmed_by_hidden_text(pdf):
    with PdfFile(pdf.showing(statement() + "1 g " + EXTRA)) as file:
        page = read_one_page(file, 1)
    shown = read(RawPdf().showing(statement() + EXTRA)).blocks
    grid = check(shown, page, Carried()).blocks[-1]
    unconfirmed = [c.text for row in grid.rows for c in row.cells if "unconfirmed" in c.marks]
    assert unconfirmed == ["9,999", "8,888"]


COVERING = {
    "text box": ("FreeText", "/Contents (5,300)", WHITE_OUT + text(377, 640, "5,300"), ["5,300"]),
    "clear text box": ("FreeText", "", text(377, 640, "5,300"), ["5,300"]),
    "text box without appearance": (
        "FreeText",
        "/Contents (5,300) /DA (/Helv 10 Tf)",
        None,
        ["5,300"],
    ),
    "stamp": ("Stamp", "", WHITE_OUT + text(377, 640, "VOID"), ["VOID"]),
    "square": ("Square", "/IC [1 1 1] /C [1 1 1]", None, []),
    "redaction": ("Redact", "", None, []),
    "marker": ("Ink", "/InkList [[375 644 409 644]] /C [0 0 0] /Border [0 0 12]", None, []),
    "scribble": (
        "Ink",
        "/InkList [[376 640 385 648 390 640 396 648 403 640]] /C [1 0 0]",
        None,
        [],
    ),
}
HARMLESS = {
    "highlight": ("Highlight", "/C [1 1 0] /QuadPoints [375 651 409 651 375 637 409 637]", None),
    "opaque highlight": ("Highlight", "", "1 1 0 rg 375 637 34 14 re f"),
    "underline": ("Underline", "/C [0 0 0] /QuadPoints [375 651 409 651 375 637 409 637]", None),
    "link": ("Link", "/Border [0 0 1]", None),
    "sticky note": ("Text", "/Contents (It should be 5,300)", None),
    "popup": ("Popup", "/Open true", None),
    "frame": ("Square", "/C [1 0 0]", None),
    "tick": ("Ink", "/InkList [[398 644 401 640 408 650]] /C [1 0 0]", None),
    "hidden box": ("FreeText", "/F 2", WHITE_OUT + NEW),
    "box for print only": ("FreeText", "/F 36", WHITE_OUT + NEW),
}


@pytest.mark.parametrize("what", COVERING)
def test_an_annotation_hides_the_figure_that_it_covers(pdf, what):
    kind, entries, shows, words = COVERING[what]
    pdf.annotate(kind, FIGURE, entries, shows)
    content = pdf.showing(statement())
    reading = read(content)
    assert rows(reading) == ROWS | {"Revenue": ["4,100"]}
    assert (marked(reading, "hidden"), marked(reading, "annotation")) == (["4,800"], words)
    with PdfFile(content) as file, file.page(1) as page:
        assert not np.array_equal(render(page, 144).pixels, picture(statement()))


@pytest.mark.parametrize("what", HARMLESS)
def test_other_annotations_hide_nothing(pdf, what):
    kind, entries, shows = HARMLESS[what]
    pdf.annotate(kind, FIGURE, entries, shows)
    reading = read(pdf.showing(statement()))
    assert (rows(reading), reading.warnings) == (ROWS, ())


def test_a_field_in_a_layer_is_not_taken_for_print(pdf):
    pdf.annotate("Widget", FIGURE, f"/FT /Tx /T (revenue) /OC {layers(pdf)['Off']}", OLD)
    reading = read(pdf.showing(statement("")))
    assert (rows(reading)["Revenue"], marked(reading, "annotation")) == (["4,100"], ["4,800"])


@pytest.mark.parametrize("page", ["", "/Rotate 270 /CropBox [40 50 600 760]"])
def test_of_two_text_boxes_on_one_figure_the_upper_is_seen(pdf, page):
    pdf.page = page
    for figure in ("5,300", "5,900"):
        pdf.annotate("FreeText", FIGURE, "", WHITE_OUT + text(377, 640, figure))
    reading = read(pdf.showing(statement()))
    assert marked(reading, "annotation") == ["5,900"]
    assert sorted(marked(reading, "hidden")) == ["4,800", "5,300"]


def with_fields(pdf, *fields, entries=""):
    pdf.catalog = f"/AcroForm << /Fields [{' '.join(fields)}] /DR << {FONTS} >> {entries} >>"


@pytest.mark.parametrize(
    ("entries", "shows"),
    [("/V (4800)", OLD), ("/V (4,800)", None), ("/V (4,800) /Ff 16777216 /MaxLen 5", None)],
)
def test_a_filled_field_is_read_in_its_place(pdf, entries, shows):
    own = f"/FT /Tx /T (revenue) /F 4 /DA (/F1 10 Tf 0 g) {entries}"
    with_fields(pdf, pdf.annotate("Widget", "365 637 425 651", own, shows))
    reading = read(pdf.showing(statement("")))
    assert (rows(reading), reading.warnings) == (ROWS, ())


def test_a_tick_is_no_digit_and_a_button_is_no_text(pdf):
    tick = pdf.form(text(72, 700, "4"), "70 698 82 710")
    fields = [
        pdf.annotate(
            "Widget",
            "70 698 82 710",
            f"/FT /Btn /T (a) /V /Yes /AS /Yes /AP << /N << /Yes {tick} >> >>",
        ),
        pdf.annotate("Widget", "70 598 82 610", "/FT /Btn /T (b) /AS /Off"),
        pdf.annotate(
            "Widget", "70 498 120 510", "/FT /Btn /T (c) /Ff 65536", text(72, 500, "Print")
        ),
    ]
    with_fields(pdf, *fields)
    reading = read(pdf.showing(text(86, 700, "Audited.") + text(86, 600, "Reviewed.")))
    assert [block.text for block in reading.blocks] == ["☒ Audited.", "Reviewed."]


START = 377 - width("4,300")
REDLINE = text(START, 640, "4,3004,800")
STRIKES = {
    "line": f"0.5 w {START} 643 m 377 643 l S",
    "thin box": f"1 0 0 rg {START} 642.6 {377 - START} 0.6 re f",
    "double": f"0.4 w {START} 642.4 m 377 642.4 l {START} 643.8 m 377 643.8 l S",
    "in pieces": f"{START} 643 m 365 643 l S 365 643 m 377 643 l S",
    "with the rules": f"{START} 643 m 377 643 l 72 655 m 500 655 l S",
}


@pytest.mark.parametrize("how", [*STRIKES, "annotation"])
def test_struck_text_is_left_out_with_a_warning(pdf, how):
    if how == "annotation":
        corners = f"{START} 650 377 650 {START} 637 377 637"
        pdf.annotate("StrikeOut", f"{START} 637 377 650", f"/QuadPoints [{corners}]")
    reading = read(pdf.showing(statement(REDLINE) + STRIKES.get(how, "")))
    assert rows(reading) == ROWS
    assert reading.warnings == ("struck-out text on page 1 is left out, as deleted",)


def test_a_digit_that_is_struck_within_a_figure_leaves_one_figure(pdf):
    x = 377 + width("4,")
    figure = text(377, 640, "4,3800") + f"{x} 643 m {x + width('3')} 643 l S "
    assert rows(read(pdf.showing(statement(figure)))) == ROWS


@pytest.mark.parametrize(
    "line",
    [
        "377 638.5 m 402 638.5 l S",
        "377 640 m 402 640 l S",
        "377 648.5 m 402 648.5 l S",
        "60 643 m 560 643 l S",
        "340 643 m 440 643 l S",
        "1 G 377 643 m 402 643 l S",
        "".join(f"{x} 643 m {x + 4} 643 l S " for x in range(300, 450, 6)),
    ],
    ids=["underline", "baseline", "overline", "gridline", "rule", "white", "dashes"],
)
def test_rules_and_underlines_strike_nothing(pdf, line):
    reading = read(pdf.showing(f"q {line} Q {statement()}"))
    assert ("4,800" in rows(reading)["Revenue"], reading.warnings) == (True, ())


def test_the_gaps_in_a_redlines_prose_make_no_table(pdf):
    lines = [
        ("The limit is $", "50", "75 million as of "),
        ("and the rate is ", "five per cent ", "4% from "),
        ("to the end of ", "fiscal 2023 ", "2024 or "),
    ]
    content = ""
    for y, (before, struck, after) in zip((700, 688, 676), lines, strict=True):
        first, last = 72 + width(before), 72 + width(before + struck + after)
        content += text(72, y, f"{before}{struck}{after}30 June 2022 then")
        for x, words in ((first, struck), (last, "30 June 2022")):
            content += f"{x} {y + 2.7} {width(words)} 0.5 re f "
    assert [block.text for block in read(pdf.showing(content)).blocks] == [
        "The limit is $75 million as of then and the rate is 4% from then "
        "to the end of 2024 or then"
    ]


@pytest.mark.parametrize(
    ("page", "turn"), [("", ""), ("/Rotate 90", "0 0.8 -0.8 0 640 0 cm "), ("/Rotate 90", "")]
)
def test_ocr_does_not_take_an_annotation_on_a_scan_for_print(pdf, monkeypatch, page, turn):
    pytest.importorskip("rapidocr")
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    pdf.page = page
    pdf.annotate("FreeText", "0 0 612 792", "", turn + WHITE_OUT + text(377, 640, "5,300"))
    reading = read(pdf.showing(turn + pdf.image(picture(statement()), 0, 0, 612, 792)))
    assert rows(reading) == ROWS | {"Revenue": ["4,100"]}
    assert marked(reading, "annotation") == ["5,300"]


def test_a_figure_whose_sign_is_whited_out_is_not_trusted_either_way(pdf):
    figure = text(377, 640, "-4,800") + "q 1 g 372 637 8.2 14 re f Q"
    reading = read(pdf.showing(statement(figure)))
    assert (rows(reading)["Revenue"], marked(reading, "hidden")) == (["4,100"], ["-4,800"])
