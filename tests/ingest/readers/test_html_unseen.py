"""What a page or a Markdown file strikes out, hides, or sets as a formula or a symbol."""

import pytest

from tests.support.grids import grid_cells, hidden_texts, shown_texts
from tests.support.parsing import parse_here
from tieout.ingest.readers.html import HtmlReader
from tieout.ingest.readers.markdown import MarkdownReader

PICTURE = '<img src="page.png" style="position:absolute;left:0;top:0">'


def read(html):
    return HtmlReader().read(html.encode())


def shown(html):
    return shown_texts(read(html).blocks)


def markdown(text):
    return MarkdownReader().read(text.encode()).blocks


@pytest.mark.parametrize(
    ("css", "old"),
    [
        ("", "<s>50</s>"),
        ("", "<STRIKE><b>5</b>0</STRIKE>"),
        ("del{text-decoration:none}", "<del>50</del>"),
        ("", "<font style='TEXT-DECORATION: underline line-through red'>50</font>"),
        ("", "<s><span style='text-decoration:none'>50</span></s>"),
        (".old{text-decoration-line:line-through}", "<i class=old>50</i>"),
        ("div.redline p > i{text-decoration:line-through}", "<i>50</i>"),
        ("[data-change^=del]{text-decoration:line-through}", "<i data-change=deleted>50</i>"),
        ("p i:first-child{text-decoration:line-through}", "<i>50</i>"),
        ("@media screen{i{text-decoration:line-through}}", "<i>50</i>"),
        ("i{text-decoration:line-through!important}", "<i style='text-decoration:none'>50</i>"),
    ],
)
def test_struck_text_is_left_out_with_one_warning(css, old):
    line = f"<p>The limit is ${old}<u>75</u> million.</p>"
    reading = read(f"<style>{css}</style><div class=redline>{line}{line}</div>")
    assert shown_texts(reading.blocks) == ["The limit is $75 million."] * 2
    assert len(reading.warnings) == 1
    assert "struck out" in reading.warnings[0]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("4<s>8</s>5", "45"),
        ("1,<s>480</s>530", "1,530"),
        ("1 <s>480</s>530", "1 530"),
        ("480<s> and </s>530", "480; 530"),
        ("480 <s>500</s> 530", "480; 530"),
        ("5<s> or </s>6", "5 6"),
        ("net<s> </s>income", "net income"),
        ("It was 5.<s> It fell. </s>3 remain", "It was 5. 3 remain"),
        ("It was 5<s> million</s>.", "It was 5."),
        ("(<s>about </s>5)", "(5)"),
        ("<s style='text-decoration:none'>live</s>", "live"),
        ("<s>old <span style='display:inline-block'>live</span></s>", "live"),
    ],
)
def test_the_neighbours_of_struck_text_keep_their_distance(html, text):
    assert shown(f"<p>{html}</p>") == [text]


def test_struck_headings_rows_cells_and_typed_text():
    page = (
        "<h1>Fees for <s>2023</s>2024</h1><table><tr><td><td>2024<td>2023"
        "<tr style='text-decoration:line-through'><td>Rent<td>10<td>20"
        "<tr><td>Pens<td><s>480</s><td><s>480</s><br>530<tr><td>Ink<td>7<td>8</table>"
        "<pre>Limit: <s>50</s>75</pre>"
    )
    assert shown(page) == ["Fees for 2024", "Limit: 75"]
    assert grid_cells(read(page).blocks)[:2] == [("Pens", "2023", "530"), ("Ink", "2024", "7")]


@pytest.mark.parametrize(
    "style",
    [
        "opacity:0",
        "font-size:0",
        "font:0/0 a",
        "font-size:1pt",
        "color:transparent",
        "color:rgba(0,0,0,0)",
        "color:#FFF",
        "color:rgb(254, 254, 254)",
        "color:hsl(0,0%,100%)",
        "color:navy;background:#000080",
        "color:tan;background-color:tan",
        "background:black",
        "position:absolute;left:-9999px",
        "position:absolute;top:-999em",
        "display:block;text-indent:-9999px",
        "position:absolute;clip:rect(0,0,0,0)",
        "clip-path:inset(50%)",
        "position:absolute;width:1px;height:1px;overflow:hidden",
        "display:inline-block;max-height:0;overflow:hidden",
        "transform:scale(0)",
    ],
)
def test_unseen_text_is_kept_apart_and_heads_nothing(style):
    reading = read(f"<h1>Results<span style='{style}'>Goodwill was <b>9,999</b></span></h1>")
    assert shown_texts(reading.blocks) == ["Results"]
    assert hidden_texts(reading.blocks) == ["Goodwill was 9,999"]
    assert "not shown" in reading.warnings[0]


@pytest.mark.parametrize(
    "html",
    [
        "<div style='background:#003'><p style='color:white'>Sales</p></div>",
        "<table><tr bgcolor=navy><td><font color=white>Sales</font></table>",
        "<table bgcolor=0000ff><tr><td><font color=white>Sales</font></table>",
        "<body bgcolor=black text=white>Sales",
        "<div style='background:url(a;b.png)'><p style='color:#fff'>Sales</p></div>",
        "<div style='background:linear-gradient(#fff,#000)'><p style='color:#fff'>Sales</p></div>",
        "<div style='background:var(--brand)'><p style='color:#fff'>Sales</p></div>",
        "<style>main>div{background:blue} p{color:#fff}</style><main><div><p>Sales",
        "<style>div:has(p){background:blue} p{color:#fff}</style><div><p>Sales",
        "<style>div::before{background:blue} p{color:#fff}</style><div><p>Sales",
        "<link rel=stylesheet href=site.css><div class=banner><p style='color:#fff'>Sales",
        "<p style='color:#fff;text-shadow:0 0 2px #000'>Sales",
        "<p style='color:#fff'><a href='next.html'>Sales</a>",
        "<p style='color:transparent;background:red;background-clip:text'>Sales",
        f"<div style='position:relative'>{PICTURE}<p style='color:#fff'>Sales</p></div>",
        "<div><img src=a.png><p style='color:#fff;margin-top:-80px'>Sales</p></div>",
        "<div style='position:relative'><div style='position:absolute;background:red'></div>"
        "<div style='position:absolute;color:#fff'>Sales</div></div>",
        "<p style='font-size:0'><span style='font-size:12px'>Sales</span>",
        "<p style='font-size:1px;transform:matrix(12,0,0,12,0,0)'>Sales",
        "<p style='font-size:.12rem'>Sales",
        "<p style='font-size:1pt'><font size=2>Sales</font>",
        "<p style='visibility:hidden'>Not this <b style='visibility:visible'>Sales</b>",
        "<p style='opacity:0;animation:fade-in 1s forwards'>Sales",
        "<body style='opacity:0'>Sales",
        "<div style='height:0;overflow:hidden;padding-bottom:50%'>Sales</div>",
        "<div style='position:absolute;left:2000px'><p style='position:absolute;left:-99em'>Sales",
        "<style media=print>p{display:none}</style><p>Sales",
        "<style>p{display:none} @media (min-width:768px){p{display:block}}</style><p>Sales",
        "<style>@media screen and (max-width:600px){p{display:none}}</style><p>Sales",
    ],
)
def test_text_that_a_browser_shows_is_shown(html):
    assert shown(html) == ["Sales"]


@pytest.mark.parametrize("clear", ["color:transparent", "opacity:0"])
def test_clear_text_is_read_only_over_a_picture_of_its_page(clear):
    rules = f".t{{position:absolute;left:9px;top:9px;font-size:1px;{clear}}} .s{{font-size:48px}}"
    css = f"<style>{rules}</style>"
    sheet = "<div style='position:relative;background:white'>{}<div class='t s'>{}</div></div>"
    blocks = read(css + sheet.format(PICTURE, "Sales rose") + sheet.format("", "Costs too")).blocks
    assert (shown_texts(blocks), hidden_texts(blocks)) == (["Sales rose"], ["Costs too"])


def test_a_logo_above_white_text_is_no_background():
    blocks = read("<div><img src=logo.png></div><p style='color:#fff'>Quill Inc.</p>").blocks
    assert hidden_texts(blocks) == ["Quill Inc."]


@pytest.mark.parametrize(
    "css", ["@media screen{.x{display:none}}", ".x{display:none} @media print{.x{display:block}}"]
)
def test_what_is_only_printed_is_left_out(css):
    assert [b.text for b in read(f"<style>{css}</style><p class=x>Draft<p>Sales").blocks] == [
        "Sales"
    ]


def test_filler_that_aligns_figures_is_dropped():
    def white(text):
        return f"<font color=white>{text}</font>"

    reading = read(
        f"<table><tr><td><td>2024<tr><td>Pens<td>{white('$00')}75{white(')')}"
        f"<tr><td>Ink{white('xx')}wells<td>1,200{white('.0')}</table>"
    )
    assert grid_cells(reading.blocks) == [("Pens", "2024", "75"), ("Ink wells", "2024", "1,200")]
    assert (len(reading.blocks), reading.warnings) == (1, ())


def test_collapsed_rows_and_columns_are_left_out():
    page = (
        "<table><colgroup><col span=2><col style='visibility:collapse'></colgroup>"
        "<tr><td><td>2024<td>Draft<td>2023<tr><td>Pens<td>10<td><b>99</b><td>20"
        "<tr style='visibility:collapse'><td>Ink<td>1<td>2<td>3</table>"
    )
    assert grid_cells(read(page).blocks) == [("Pens", "2024", "10"), ("Pens", "2023", "20")]


def test_hidden_text_gives_a_table_neither_its_title_nor_its_scale(tmp_path):
    path = tmp_path / "report.html"
    path.write_text(
        "<h1>Sales</h1><p>(in thousands)</p><p style='color:#fff'>Forecast (in billions)</p>"
        "<table style='page-break-before:always'><tr><td><td>2024<tr><td>Pens<td>500</table>"
    )
    (table,) = parse_here(path).tables
    assert (table.title, next(table.cells).scale) == ("Sales", 1000)


def test_a_hidden_table_stays_a_table_of_marked_cells():
    table = "<table><tr><td><td>2024<tr><td>Pens<td>5<tr><td>Ink<td>6</table>"
    *_, grid = read(f"<div style='opacity:0'>{table}</div><p>Sales rose.").blocks
    assert [(c.text, c.marks) for row in grid.rows for c in row.cells] == [
        ("5", ("hidden",)),
        ("6", ("hidden",)),
    ]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("3<sup>&nbsp;1</sup>/<sub>4</sub>% notes", "3¼% notes"),
        ("3 <sup>7</sup>&frasl;<sub>16</sub>% notes", "3⁷⁄₁₆% notes"),
        ("3<sup>1/2</sup>% notes", "3½% notes"),
        ("700<sup>1</sup>/800", "700 (1)/800"),
        ("5 × 10<sup>6</sup> and 2<sup>-3</sup>", "5 × 10⁶ and 2⁻³"),
        ("2<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>%", "2½%"),
        ("<math><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></math>", "x²"),
        ("Debt <font face=Symbol>&#163;</font> 3.5", "Debt ≤ 3.5"),
        ("Yes <span style=\"font:9pt 'Wingdings',serif\">&#254;</span>", "Yes ☑"),
        ("<font face=Symbol>Sales were £5", "Sales were £5"),
    ],
)
def test_fractions_powers_and_symbols(html, text):
    assert shown(f"<p>{html}</p>") == [text]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It is $~~50~~75 million.", "It is $75 million."),
        ("It is ~~5%~~7%.", "It is 7%."),
        ("It is ~~**five**\nor six~~ seven.", "It is seven."),
        ("From ~5% to ~7%.", "From ~5% to ~7%."),
        ("From ~~5% to ~~7%.", "From ~~5% to ~~7%."),
        ("Type `~~this~~`.", "Type ~~this~~."),
        ("It is 5<!-- or 9 -->%.\n\n[//]: # (It was 9%.)", "It is 5%."),
        ('<div style="display:none">\n\nIt was 9%.\n\n</div>\n\nIt is 5%.', "It is 5%."),
        (r"It is 2$\frac{1}{2}$%.", "It is 2½%."),
    ],
)
def test_markdown(source, text):
    assert [block.text for block in markdown(source)] == [text]


def test_comments_and_strikes_leave_a_markdown_table_whole():
    table = (
        "| | 2024 | 2023 |\n|-|-|-|\n| Pens | ~~480~~ 530 <!-- a | b --> | 20 |\n"
        "<!--\n| Rent | 9 | 9 |\n-->\n| Ink | 7 | 8 |\n"
    )
    assert grid_cells(markdown(table)) == [
        ("Pens", "2024", "530"),
        ("Pens", "2023", "20"),
        ("Ink", "2024", "7"),
        ("Ink", "2023", "8"),
    ]


@pytest.mark.parametrize(
    "doubt", [PICTURE, "<link rel=stylesheet href=a.css>", "<body style='background:url(a.gif)'>"]
)
def test_white_digits_never_join_dark_ones(doubt):
    blocks = read(f"{doubt}<p>It was $<span style='color:#fff'>907</span>507.</p>").blocks
    assert (shown_texts(blocks), hidden_texts(blocks)) == (["It was $507."], ["907"])


@pytest.mark.parametrize("fill", ["navy", "var(--brand)", "url(a.png)"])
def test_a_badge_amid_dark_words_is_shown(fill):
    badge = f"<span style='color:#fff;background:{fill}'>907</span>"
    assert shown(f"<p>It was {badge} in all.</p>") == ["It was 907 in all."]
