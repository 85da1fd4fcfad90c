"""What a Word document strikes out, hides, or sets as a formula or a symbol."""

import pytest

from tests.support.grids import grid_cells, hidden_texts, shown_texts
from tests.support.word import blocks, cell, package, paragraph, row, run
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.docx import DocxReader
from tieout.text.figures import figures_in
from tieout.text.numbers import read_figure

STRIKE = "<strike/>"
WHITE = '<color w:val="FFFFFF"/>'
NAVY = '<shd w:val="clear" w:fill="000080"/>'
WHITE_ROW = row(cell(paragraph(run("Sales", WHITE))))
RAISED, LOWERED = '<vertAlign w:val="superscript"/>', '<vertAlign w:val="subscript"/>'


def style(key, look, more=""):
    return f'<style w:styleId="{key}"><rPr>{look}</rPr>{more}</style>'


STYLES = (
    style("gone", STRIKE)
    + style("heir", "", '<basedOn w:val="gone"/>')
    + style("unseen", "<vanish/>")
    + style("last", "", f'<tblStylePr w:type="lastRow"><rPr>{STRIKE}</rPr></tblStylePr>')
    + style("banner", "", f'<tblStylePr w:type="firstRow"><tcPr>{NAVY}</tcPr></tblStylePr>')
)


def shown(body):
    return shown_texts(blocks(body, styles=STYLES))


@pytest.mark.parametrize(
    "old",
    [
        run("480", STRIKE),
        run("480", "<dstrike/>"),
        run("480", '<rStyle w:val="heir"/>'),
        "<del><r><delText>480</delText></r></del>",
        f"<moveFrom>{run('480')}</moveFrom>",
    ],
)
def test_deleted_text_is_left_out_with_one_warning(old):
    new = paragraph(old + run("530"))
    body = f"{new}<tbl>{row('', '2024')}{row('Revenue', cell(new))}</tbl>"
    reading = DocxReader().read(package(body, styles=STYLES))
    assert shown_texts(reading.blocks) == ["530"]
    assert grid_cells(reading.blocks) == [("Revenue", "2024", "530")]
    assert reading.warnings == (
        "text that is struck out or marked as deleted was left out, first on page 1",
    )


def test_two_styles_that_strike_cancel_out_but_direct_formatting_is_final():
    runs = [
        run("old "),
        run("Twice ", '<rStyle w:val="gone"/>'),
        run("direct ", STRIKE),
        run("undone", '<strike w:val="0"/>'),
    ]
    assert shown(paragraph("".join(runs), '<pStyle w:val="gone"/>')) == ["Twice undone"]


@pytest.mark.parametrize(("flag", "labels"), [("1", ["Pens"]), ("0", ["Pens", "Ink"])])
def test_a_table_style_strikes_only_the_parts_that_the_table_turns_on(flag, labels):
    settings = f'<tblPr><tblStyle w:val="last"/><tblLook w:lastRow="{flag}"/></tblPr>'
    table = f"<tbl>{settings}{row('', '2024')}{row('Pens', '500')}{row('Ink', '600')}</tbl>"
    assert [label for label, *_ in grid_cells(blocks(table, styles=STYLES))] == labels


def test_a_struck_reference_takes_its_note_along_and_notes_lose_their_struck_text():
    def cite(key, look=""):
        return f'<r><rPr>{look}</rPr><footnoteReference w:id="{key}"/></r>'

    notes = f'<footnote w:id="1">{paragraph("Withdrawn.")}</footnote>'
    notes += (
        f'<footnote w:id="2">{paragraph(run("Was ") + run("4", STRIKE) + run("5%"))}</footnote>'
    )
    found = blocks(paragraph(run("Fee") + cite(1, STRIKE) + cite(2)), footnotes=notes)
    assert shown_texts(found) == ["Fee (1)", "(1) Was 5%"]


def test_a_deleted_space_joins_two_words():
    assert shown(paragraph(f"{run('net')}<del><r><delText> </delText></r></del>{run('work')}")) == [
        "network"
    ]


def test_a_document_that_is_all_struck_says_so():
    with pytest.raises(UnreadableError, match="all of its text is struck out"):
        blocks(paragraph(run("Withdrawn", STRIKE)))


@pytest.mark.parametrize(
    "look",
    [
        "<vanish/>",
        '<rStyle w:val="unseen"/>',
        WHITE,
        '<color w:val="FEFEFD"/>',
        '<sz w:val="2"/>',
        f'<color w:val="000080"/>{NAVY}',
        '<highlight w:val="black"/>',
        "<textFill><noFill/></textFill>",
        '<textFill><solidFill><srgbClr><alpha w:val="100000"/></srgbClr></solidFill></textFill>',
    ],
)
def test_unseen_text_is_kept_apart_and_heads_nothing(look):
    content = run("Results ") + run("Goodwill was 9,999 ", look) + run("in brief")
    reading = DocxReader().read(
        package(paragraph(content, '<outlineLvl w:val="0"/>'), styles=STYLES)
    )
    assert shown_texts(reading.blocks) == ["Results in brief"]
    assert hidden_texts(reading.blocks) == ["Goodwill was 9,999"]
    assert "not shown" in reading.warnings[0]


@pytest.mark.parametrize(
    "body",
    [
        paragraph(run("Sales", WHITE + NAVY)),
        paragraph(run("Sales", WHITE), NAVY),
        paragraph(run("Sales", f'{WHITE}<highlight w:val="darkBlue"/>')),
        paragraph(run("Sales", f"{WHITE}<outline/>")),
        paragraph(run("Sales"), '<shd w:val="clear" w:fill="000000"/>'),
        paragraph(run("Sales", WHITE), '<shd w:val="solid" w:color="auto" w:fill="FFFFFF"/>'),
        f"<tbl>{row(cell(paragraph(run('Sales', WHITE)), NAVY))}</tbl>",
        f"<tbl><tblPr>{NAVY}</tblPr>{WHITE_ROW}</tbl>",
        f'<tbl><tblPr><tblStyle w:val="banner"/></tblPr>{WHITE_ROW}</tbl>',
        f"<tbl>{row(cell(f'<tbl>{WHITE_ROW}</tbl>', NAVY))}</tbl>",
        paragraph(f"<r><txbxContent>{paragraph(run('Sales', WHITE))}</txbxContent></r>"),
        paragraph("<r><drawing><anchor/></drawing></r>") + paragraph(run("Sales", WHITE)),
    ],
    ids=range(12),
)
def test_text_that_stands_out_from_its_background_is_shown(body):
    assert shown(body) == ["Sales"]


def shape(left=0, top=0, width=400, height=14, fill="<solidFill/>", behind=0, wrap="None", text=""):
    """A rectangle, placed in points from its paragraph."""
    left, top, width, height = (12_700 * points for points in (left, top, width, height))
    box = f"<txbx><txbxContent>{paragraph(text)}</txbxContent></txbx>" if text else ""
    return (
        f'<r><drawing><anchor behindDoc="{behind}"><extent cx="{width}" cy="{height}"/>'
        f'<positionH relativeFrom="column"><posOffset>{left}</posOffset></positionH>'
        f'<positionV relativeFrom="paragraph"><posOffset>{top}</posOffset></positionV>'
        f'<wrap{wrap}/><graphic><graphicData><wsp><spPr><prstGeom prst="rect"/>{fill}</spPr>'
        f'<style><fillRef idx="1"/></style>{box}</wsp></graphicData></graphic>'
        "</anchor></drawing></r>"
    )


GLUED = run("Sales were $") + run("907", WHITE) + run("507.")
YELLOW = '<color w:val="FFFF00"/>'


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (paragraph(GLUED) + paragraph(shape(behind=1)), "Sales were $507."),
        (paragraph(shape(fill="<noFill/>", text=GLUED)), "Sales were $507."),
        (paragraph(run("907", WHITE)) + paragraph("Costs") + paragraph(shape()), "Costs"),
        (paragraph(shape(behind=1) + run("Up ", YELLOW) + run("907", WHITE)), "Up 907"),
        (paragraph(shape(fill="", text=run("Up ") + run("907", WHITE))), "Up 907"),
    ],
    ids=["amid dark", "in a text box", "a shape in front", "amid light", "in a dark box"],
)
def test_white_text_on_a_page_with_a_drawing(body, text):
    assert shown(body) == [text]


OLD_BOX = (
    '<r><pict><rect style="position:absolute;margin-top:0;width:90pt;height:12pt;{}"/></pict></r>'
)


@pytest.mark.parametrize(
    ("drawing", "hidden"),
    [
        (shape(), ["Costs were 916."]),
        (shape(left=55, width=20, fill=""), ["Costs were 916."]),
        (shape(left=55, width=20, text="516"), ["Costs were 916."]),
        (shape(top=-12, height=12), ["Sales were 500."]),
        (shape(height=24), ["Costs were 916.", "Tax was 20."]),
        (OLD_BOX.format("z-index:5"), ["Costs were 916."]),
        (OLD_BOX.format("z-index:-5"), []),
        (shape(left=200), []),
        (shape(top=5, height=1), []),
        (shape(behind=1), []),
        (shape(wrap="Square"), []),
        (shape(fill="<noFill/>"), []),
        (shape(fill='<solidFill><srgbClr><alpha val="40000"/></srgbClr></solidFill>'), []),
    ],
    ids=range(13),
)
def test_an_opaque_shape_in_front_hides_the_paragraphs_under_it(drawing, hidden):
    lines = ["Sales were 500.", drawing + run("Costs were 916."), "Tax was 20."]
    found = blocks("".join(map(paragraph, lines)))
    assert hidden_texts(found) == hidden
    assert ("516" in shown_texts(found)) == (">516<" in drawing)


def test_a_shape_over_a_cell_hides_that_cell():
    column = '<gridCol w:w="2000"/>'
    rows = row("", "2024", "2023") + row(
        "Pens", cell(paragraph(shape(width=40) + run("916"))), "70"
    )
    found = blocks(
        f"<tbl><tblGrid>{column}{column}{column}</tblGrid>{rows}{row('Ink', '5', '6')}</tbl>"
    )
    assert hidden_texts(found) == ["916"]
    assert [text for *_, text in grid_cells(found)] == ["70", "5", "6"]


def test_every_header_row_has_the_shading_of_the_first():
    header = row(cell(paragraph(run("Sales", WHITE))), settings="<tblHeader/>")
    table = f'<tbl><tblPr><tblStyle w:val="banner"/></tblPr>{header}{header}{WHITE_ROW}</tbl>'
    found = blocks(table, styles=STYLES)
    assert (shown_texts(found), hidden_texts(found)) == (["Sales", "Sales"], ["Sales"])


def test_hidden_figures_and_rows_stay_out_of_their_table():
    both = cell(paragraph(run("530") + run("999", "<vanish/>")))
    padded = cell(paragraph(run("00", WHITE) + run("7") + run(")", WHITE)))
    rows = row("", "2024") + row("Pens", both) + row("Ink", padded)
    found = blocks(f"<tbl>{rows}{row('Bribes', '4,000', settings='<hidden/>')}</tbl>")
    assert grid_cells(found) == [("Pens", "2024", "530"), ("Ink", "2024", "7")]
    assert hidden_texts(found) == ["999", "Bribes | 4,000"]


def math(name, settings="", **parts):
    inner = "".join(
        f"<{key}>{text if '<' in text else run(text)}</{key}>" for key, text in parts.items()
    )
    return f"<{name}><{name}Pr>{settings}</{name}Pr>{inner}</{name}>"


def equation(*parts):
    return f"<oMath>{''.join(parts)}</oMath>"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (math("f", num="Net debt", den="EBITDA"), "Net debt/EBITDA"),
        (math("f", num="a+b", den="c−d"), "(a+b)/(c−d)"),
        (run("2") + math("f", num="x", den="y") + run("z"), "2(x/y)z"),
        (math("f", num=math("f", num="a", den="b"), den="c"), "(a/b)/c"),
        (math("sSup", e=math("d", e="1+r"), sup=math("f", num="t", den="365")), "(1+r)^(t/365)"),
        (math("sSubSup", e="x", sub="1", sup="2"), "x₁²"),
        (math("rad", deg="3", e="x+1"), "³√(x+1)"),
        (math("d", '<begChr w:val="["/><endChr w:val=""/>', e="a"), "[a"),
        (math("nary", '<chr w:val="∑"/>', sub="t=1", sup="T", e="C"), "∑_(t=1)^T C"),
        (math("func", fName="ln", e="x"), "ln(x)"),
        (math("f", num=run("1", STRIKE) + run("3"), den="4"), "¾"),
        (math("f", num=f"<r><del><t>1</t></del></r><ins>{run('3')}</ins>", den="4"), "¾"),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_an_equation_is_written_on_one_line(content, text):
    assert shown(paragraph(run("It is ") + equation(content) + run("."))) == [f"It is {text}."]


def field(code):
    begin, end = (f'<r><fldChar w:fldCharType="{kind}"/></r>' for kind in ("begin", "end"))
    return f"{begin}<r><instrText>{code}</instrText></r>{end}"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (equation(math("f", num="1", den="2")), "½"),
        (run("2") + equation(math("f", num="1", den="2")), "2½"),
        (run("2 ") + equation(math("f", num="7", den="16")), "2⁷⁄₁₆"),
        (equation(run("3"), math("f", num="1", den="4")), "3¼"),
        (run("3") + run("1", RAISED) + run("/") + run("4", LOWERED), "3¼"),
        (run("3") + run("1", '<position w:val="8"/><sz w:val="16"/>') + run("/4"), "3¼"),
        (run("3 ") + field(r"EQ \f(1,4)"), "3¼"),
        (equation(math("sSup", e="10", sup="6")), "10⁶"),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_no_part_of_a_fraction_or_power_is_a_figure(content, text):
    (sentence,) = shown(paragraph(run("The fee is ") + content + run("% a year.")))
    assert (sentence, figures_in(sentence)) == (f"The fee is {text}% a year.", ())
    table = (
        f"<tbl>{row('', '2024')}{row('Sales', '500')}{row('Fee', cell(paragraph(content)))}</tbl>"
    )
    assert [read_figure(text) for *_, text in grid_cells(blocks(table))][1:] == [None]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('<r><sym w:font="Symbol" w:char="F0A3"/><sym w:font="Symbol" w:char="00B3"/></r>', "≤≥"),
        (run("D¹\uf0b4 5", '<rFonts w:ascii="Symbol"/>'), "Δ≠× 5"),
        (run("þ¨", '<rFonts w:ascii="Wingdings"/>'), "☑☐"),
        ('<r><sym w:font="Wingdings 3" w:char="F070"/></r>', "▲"),
        ('<r><sym w:font="Arial" w:char="2264"/></r>', "≤"),
    ],
)
def test_symbol_fonts_are_read_as_unicode(content, text):
    assert shown(paragraph(content)) == [text]


def test_a_sign_that_is_not_known_leaves_a_trace():
    sign = '<r><sym w:font="Webdings" w:char="F0E2"/></r>'
    reading = DocxReader().read(package(paragraph(run("Rating ") + sign)))
    assert shown_texts(reading.blocks) == ["Rating \ufffd"]
    assert "symbol font" in reading.warnings[0]
