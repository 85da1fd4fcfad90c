import io
from datetime import date

import docx
import pytest
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Inches, Pt

from tests.support.grids import grid_cells, hidden_texts, shown_texts
from tests.support.parsing import parse_here
from tieout.domain.document import Heading, Paragraph
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.pptx import PptxReader

TITLE_ONLY, BLANK = 5, 6
SALES = [["", "2024", "2023"], ["Pens", "1,200", "900"], ["Ink", "(70)", "60"]]


@pytest.fixture
def deck():
    return Presentation()


def add_slide(deck, title=None):
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY if title else BLANK])
    if title:
        slide.shapes.title.text = title
    return slide


def add_text(holder, text, left=1, top=2, width=3):
    box = holder.shapes.add_textbox(*map(Inches, (left, top, width, 0.5)))
    box.text_frame.text = text
    return box


def first_run(box):
    return box.text_frame.paragraphs[0].runs[0]


def add_table(slide, rows, left=1, top=3):
    table = slide.shapes.add_table(len(rows), len(rows[0]), *map(Inches, (left, top, 4, 2))).table
    for at, row in enumerate(rows):
        for column, text in enumerate(row):
            table.cell(at, column).text = text
    return table


def add_chart(slide, categories, values, kind=XL_CHART_TYPE.COLUMN_CLUSTERED):
    data = CategoryChartData()
    data.categories = categories
    data.add_series("Revenue", values)
    return slide.shapes.add_chart(kind, *map(Inches, (1, 3, 6, 4)), data).chart


def add_cover(slide, colour):
    shape = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Inches, (0.5, 1.8, 5, 1)))
    shape.fill.solid()
    shape.fill.fore_color.rgb = RGBColor.from_string(colour)


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def blocks(deck):
    return PptxReader().read(saved(deck)).blocks


@pytest.mark.parametrize("name", ["results.pptx", "results.pptm"])
def test_a_deck_gives_pages_headings_and_cells(deck, tmp_path, name):
    add_slide(deck, "Quill Paper Inc. annual results 2024")
    slide = add_slide(deck, "Income statement")
    table = add_table(slide, [["", "Year ended June 30,", ""], *SALES])
    table.cell(0, 1).merge(table.cell(0, 2))
    table.cell(0, 2).text = "Covered"
    add_text(slide, "(in millions of euros)")
    deck.save(tmp_path / name)
    document = parse_here(tmp_path / name)
    assert (document.pages, document.profile.company) == (2, "Quill Paper Inc.")
    assert document.blocks[1] == Heading(2, "Income statement", 1)
    assert [(c.page, c.column_label, c.value, c.scale) for c in document.tables[0].cells][1:3] == [
        (2, "Year ended June 30, / 2023", 900, 10**6),
        (2, "Year ended June 30, / 2024", -70, 10**6),
    ]


def test_slides_come_in_the_order_of_the_show(deck):
    for title in ("Second", "First"):
        add_slide(deck, title)
    deck.slides._sldIdLst.insert(0, deck.slides._sldIdLst[1])
    assert blocks(deck) == [Heading(1, "First"), Heading(2, "Second")]


def test_columns_are_read_down_and_groups_to_their_end(deck):
    slide = add_slide(deck, "Title")
    add_text(slide, "source", top=6.5, width=8)
    group = slide.shapes.add_group_shape()
    add_text(group, "right low", left=5, top=4)
    add_text(group, "right high", left=5, top=2.5)
    add_text(slide, "left low", top=4)
    add_text(slide, "left high", top=2.5)
    add_text(slide, "lead", top=1.7, width=8)
    order = "Title, lead, left high, left low, right high, right low, source"
    assert shown_texts(blocks(deck)) == order.split(", ")


def test_tables_side_by_side_keep_their_own_captions(deck, tmp_path):
    slide = add_slide(deck, "Sales")
    for left, scale in ((0.5, "thousands"), (5.5, "millions")):
        add_table(slide, SALES, left=left)
        add_text(slide, f"(in {scale})", left=left, top=2.4)
    deck.save(tmp_path / "sales.pptx")
    tables = parse_here(tmp_path / "sales.pptx").tables
    assert [next(table.cells).scale for table in tables] == [10**3, 10**6]


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        (
            [*SALES[:2], ["Ink", "", "60"]],
            [("Pens", "2024", "1,200"), ("Pens", "2023", "900"), ("Ink", "2023", "60")],
        ),
        ([["$88m", "1.4x", "12%"], ["Debt", "Cover", "Margin"], ["5", "6", "7"]], []),
    ],
    ids=["a table", "key figures"],
)
def test_text_boxes_in_rows_of_a_label_and_figures_are_a_table(deck, rows, cells):
    slide = add_slide(deck, "Sales")
    for at, row in enumerate(rows):
        for column, text in enumerate(row):
            add_text(slide, text, left=1 + 2 * column, top=2 + at / 2, width=1.5)
    assert grid_cells(blocks(deck)) == cells


def test_a_title_in_a_text_box_heads_its_slide_and_a_figure_in_a_title_can_be_cited(deck):
    slide = add_slide(deck)
    add_text(slide, "Costs fell.")
    first_run(add_text(slide, "Outlook", top=0.3)).font.size = Pt(28)
    add_slide(deck, "Revenue rose 12%")
    assert blocks(deck) == [
        Heading(1, "Outlook"),
        Paragraph(1, "Costs fell."),
        Heading(2, "Revenue rose 12%"),
        Paragraph(2, "Revenue rose 12%"),
    ]


def test_footers_slide_numbers_and_struck_runs_are_left_out(deck):
    slide = add_slide(deck, "Fees")
    for model in slide.slide_layout.placeholders:
        if model.placeholder_format.idx:
            slide.shapes.clone_placeholder(model)
            slide.shapes[-1].text = "Confidential 12"
    paragraph = add_text(slide, "The fee is $").text_frame.paragraphs[0]
    for text, look in (("50", {"strike": "sngStrike"}), ("75", {}), ("1", {"baseline": "30000"})):
        run = paragraph.add_run()
        run.text = text
        run._r.get_or_add_rPr().attrib.update(look)
    reading = PptxReader().read(saved(deck))
    assert [block.text for block in reading.blocks] == ["Fees", "The fee is $75 (1)"]
    assert "struck out" in reading.warnings[0]


def test_what_an_audience_does_not_see_is_marked(deck):
    slide = add_slide(deck, "Results")
    add_text(slide, "under a box")
    add_cover(slide, "FFFFFF")
    add_text(slide, "off the slide", left=11)
    add_text(slide, "switched off", top=3)._element[0][0].set("hidden", "1")
    first_run(add_text(slide, "tiny", top=4)).font.size = Pt(1)
    white = first_run(add_text(slide, "white", top=5))
    white.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    slide.notes_slide.notes_text_frame.text = "Do not mention the loss."
    found = blocks(deck)
    assert shown_texts(found) == ["Results"]
    assert set(hidden_texts(found)) == {
        *("under a box", "off the slide", "switched off", "tiny", "white"),
        "Do not mention the loss.",
    }


def test_white_text_over_a_shape_is_shown(deck):
    slide = add_slide(deck)
    add_cover(slide, "000080")
    first_run(add_text(slide, "Sales")).font.color.rgb = RGBColor(255, 255, 255)
    assert blocks(deck) == [Paragraph(1, "Sales")]


def add_runs(holder, *runs):
    """A run is its text, or its text with its colour and its highlight."""
    paragraph = holder.text_frame.paragraphs[0]
    for text, colour, highlight in ((r, None, None) if isinstance(r, str) else r for r in runs):
        run = paragraph.add_run()
        run.text = text
        if colour:
            run.font.color.rgb = RGBColor.from_string(colour)
        if highlight:
            mark = f'<highlight><srgbClr val="{highlight}"/></highlight>'
            run._r.get_or_add_rPr().append(etree.fromstring(mark))


def add_box(slide, *place):
    """It has the fill of its style, as a rectangle that was just drawn."""
    return slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Inches, place))


@pytest.mark.parametrize(
    ("colour", "highlight", "is_seen"),
    [
        ("000000", "000000", False),
        (None, "000000", False),
        ("FFFF00", "FFFF00", False),
        ("FFFFFF", "000000", True),
        (None, "FFFF00", True),
    ],
)
def test_a_highlight_is_the_background_of_its_text(deck, colour, highlight, is_seen):
    add_runs(add_text(add_slide(deck), ""), "Sales of ", ("953", colour, highlight))
    assert shown_texts(blocks(deck)) == ["Sales of 953" if is_seen else "Sales of"]


def test_a_slide_with_no_background_is_white(deck):
    background = deck.slide_master._element.find("{*}cSld/{*}bg")
    background.getparent().remove(background)
    add_runs(add_text(add_slide(deck, "Sales"), ""), ("952", "FFFFFF", None))
    assert hidden_texts(blocks(deck)) == ["952"]


@pytest.mark.parametrize(
    ("others", "text"), [(None, "Sales of 552"), ("FFFF00", "Sales of 952552")]
)
def test_white_amid_dark_words_is_hidden_whatever_may_lie_behind(deck, others, text):
    slide = add_slide(deck)
    add_box(slide, 3.8, 2, 1, 1)
    runs = ("Sales of ", others, None), ("952", "FFFFFF", None), ("552", others, None)
    add_runs(add_text(slide, ""), *runs)
    assert shown_texts(blocks(deck)) == [text]


@pytest.mark.parametrize(
    ("place", "hidden"),
    [
        ((2.2, 2.35, 0.5, 0.3), ["Costs were 957."]),
        ((5, 2, 2, 1), []),
        ((1, 3.2, 6, 1), []),
        ((1, 2.48, 6, 0.02), []),
    ],
    ids=["over a figure", "beside the lines", "below them", "a rule"],
)
def test_a_box_over_a_part_of_a_text_hides_that_paragraph(deck, place, hidden):
    slide = add_slide(deck, "Results")
    text = add_text(slide, "Sales were 500.\nCosts were 957.\nTax was 20.", width=8)
    text.height = Inches(3)
    add_box(slide, *place)
    assert hidden_texts(blocks(deck)) == hidden


def test_a_box_over_a_cell_hides_it_unless_an_animation_moves_that_box(deck):
    slide = add_slide(deck, "Results")
    add_table(slide, SALES)
    box = add_box(slide, 2.4, 3.7, 1, 0.5)
    for target, hidden in (slide.shapes.title, ["1,200"]), (box, []):
        slide._element.append(etree.fromstring(f'<spTgt spid="{target.shape_id}"/>'))
        assert hidden_texts(blocks(deck)) == hidden


def test_a_hidden_slide_has_no_heading_and_only_marked_cells(deck):
    slide = add_slide(deck, "Backup")
    add_table(slide, SALES)
    slide._element.set("show", "0")
    title, grid = blocks(deck)
    assert title == Paragraph(1, "Backup", marks=("hidden",))
    assert [cell.marks for row in grid.rows for cell in row.cells] == [("hidden",)] * 4


def test_a_chart_gives_the_figures_that_its_labels_print(deck):
    chart = add_chart(add_slide(deck), ["2021", "2022", "2023", "2024"], [1.26, 2.5, 3.5, 1234.56])
    chart.chart_title.text_frame.text = "Revenue in € million"
    series = chart.series[0]
    series.data_labels.show_value = True
    series.data_labels.number_format = "#,##0.0"
    series.points[1].data_label.text_frame.text = "2.9"
    unlabelled = series.points[2].data_label._get_or_add_dLbl()
    unlabelled.find("{*}showVal").set("val", "0")
    found = blocks(deck)
    assert shown_texts(found) == ["Revenue in € million"]
    assert grid_cells(found) == [
        ("Revenue", "2021", "1.3"),
        ("Revenue", "2022", "2.9"),
        ("Revenue", "2024", "1,234.6"),
    ]


def test_a_charts_display_units_and_dates(deck):
    chart = add_chart(add_slide(deck), [date(2023, 12, 31), date(2024, 12, 31)], [4e6, 5e6])
    chart.series[0].data_labels.show_value = True
    axis = chart.value_axis._element
    space = etree.QName(axis).namespace
    units = f'<dispUnits xmlns="{space}"><builtInUnit val="millions"/><dispUnitsLbl/></dispUnits>'
    axis.append(etree.fromstring(units))
    found = blocks(deck)
    assert shown_texts(found) == ["(in millions)"]
    assert grid_cells(found) == [("Revenue", "2023-12-31", "4"), ("Revenue", "2024-12-31", "5")]


def test_the_values_of_a_chart_without_labels_are_hidden(deck):
    add_chart(add_slide(deck), ["Pens", "Ink"], [300, 400], XL_CHART_TYPE.PIE)
    (grid,) = blocks(deck)
    assert grid_cells([grid]) == [("Pens", "Revenue", "300"), ("Ink", "Revenue", "400")]
    assert {cell.marks for row in grid.rows for cell in row.cells} == {("hidden",)}


def add_graphic(slide, reference, xml):
    """A frame whose content is a part of its own. `reference` has a place for the part's id."""
    part = Part(PackURI("/ppt/graphic.xml"), "application/xml", slide.part.package, xml.encode())
    key = slide.part.relate_to(part, "urn:graphic")
    data = f"<graphic><graphicData>{reference.format(key)}</graphicData></graphic>"
    frame = f'<graphicFrame xmlns:r="urn:relations">{data}</graphicFrame>'
    forms = f"<AlternateContent><Choice>{frame}</Choice><Fallback/></AlternateContent>"
    slide.shapes._spTree.append(etree.fromstring(forms))


def test_a_waterfall_chart(deck):
    def level(*texts):
        return "".join(f'<pt idx="{at}">{text}</pt>' for at, text in enumerate(texts))

    data = f"<strDim><lvl>{level('Opening cash', 'Dividends')}</lvl></strDim>"
    data += f'<numDim><lvl formatCode="0;(0)">{level(120, -45)}</lvl></numDim>'
    series = '<tx><txData><v>2024</v></txData></tx><dataId val="0"/>'
    series += '<dataLabels><visibility value="1"/></dataLabels>'
    plot = f'<plotAreaRegion><series layoutId="waterfall">{series}</series></plotAreaRegion>'
    space = f'<chartData><data id="0">{data}</data></chartData>'
    space += f"<chart><plotArea>{plot}</plotArea></chart>"
    add_graphic(add_slide(deck), '<chart r:id="{}"/>', f"<chartSpace>{space}</chartSpace>")
    assert grid_cells(blocks(deck)) == [
        ("Opening cash", "2024", "120"),
        ("Dividends", "2024", "(45)"),
    ]


def test_smartart_with_an_equation(deck):
    half = "<m><oMath><f><num><r><t>1</t></r></num><den><r><t>2</t></r></den></f></oMath></m>"
    point = f"<pt><t><p><r><t>Fee of 2</t></r>{half}<r><t>%</t></r></p></t></pt>"
    model = f"<dataModel><ptLst>{point}</ptLst></dataModel>"
    add_graphic(add_slide(deck), '<relIds r:dm="{}"/>', model)
    assert blocks(deck) == [Paragraph(1, "Fee of 2½%")]


def test_slides_that_are_pictures_are_reported(deck):
    picture = io.BytesIO()
    Image.new("RGB", (4, 3)).save(picture, "PNG")
    add_slide(deck).shapes.add_picture(picture, 0, 0, Inches(10))
    with pytest.raises(UnreadableError, match="only pictures"):
        blocks(deck)
    add_slide(deck, "Questions")
    assert "first slide 1" in PptxReader().read(saved(deck)).warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (saved(Presentation()), "empty"),
        (saved(Presentation())[:3000], "truncated"),
        (saved(docx.Document()), "is a Word document"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\xd0\xcf\x11\xe0", "legacy or encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        PptxReader().read(content)


@pytest.mark.parametrize(("limit", "cause"), [("PAGES", "2 slides"), ("CELLS", "1 cells")])
def test_limits(deck, monkeypatch, limit, cause):
    add_slide(deck, "Results")
    add_table(add_slide(deck), SALES)
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableError, match=cause):
        blocks(deck)
