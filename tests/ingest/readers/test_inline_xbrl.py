from collections import Counter
from datetime import date
from decimal import Decimal

import pytest
from lxml import etree

from tests.support.parsing import parse_here
from tieout.domain.tag import Tag
from tieout.ingest.readers import Declared
from tieout.ingest.readers.html import HtmlReader
from tieout.ingest.readers.html.transforms import transformed

HEADER = """<div style="display:none"><i:header><i:hidden>{hidden}</i:hidden><i:resources>
<x:context id="year"><x:entity><x:segment>
<x:explicitMember dimension="q:Axis">q:Pens</x:explicitMember></x:segment></x:entity>
<x:period><x:startDate>2023-04-01</x:startDate><x:endDate>2024-03-31</x:endDate></x:period>
</x:context><x:unit id="eur"><x:measure>iso4217:EUR</x:measure></x:unit>
<x:unit id="each"><x:divide><x:unitNumerator><x:measure>iso4217:EUR</x:measure></x:unitNumerator>
<x:unitDenominator><x:measure>x:shares</x:measure></x:unitDenominator></x:divide></x:unit>
</i:resources></i:header></div>"""


def filing(body, hidden=""):
    return (
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:i="http://www.xbrl.org/2013/inlineXBRL" '
        'xmlns:x="http://www.xbrl.org/2003/instance" '
        'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
        f"<body>{HEADER.format(hidden=hidden)}{body}</body></html>"
    ).encode()


def tag(text, more="", name="q:Sales", unit="eur"):
    return (
        f'<i:nonFraction name="{name}" contextRef="year" unitRef="{unit}" {more}>{text}'
        "</i:nonFraction>"
    )


def table(label, *cells):
    row = "".join(f"<td>{cell}</td>" for cell in (label, *cells))
    return f'<table><tr><td/><td colspan="3">2024</td></tr><tr>{row}</tr></table>'


@pytest.mark.parametrize("flaw", ["", "<br>"], ids=["xhtml", "tag soup"])
def test_a_cell_keeps_its_fact_and_the_digits_that_the_tag_settles(tmp_path, flaw):
    loss = tag("1.234", 'format="ixt:num-comma-decimal" scale="3" sign="-"')
    path = tmp_path / "report.xhtml"
    path.write_bytes(filing(flaw + table("Loss", "(", loss, ")")))
    (cell,) = parse_here(path).tables[0].cells
    year = (date(2023, 4, 1), date(2024, 3, 31))
    assert cell.xbrl == Tag("q:Sales", Decimal(-1234), 3, "EUR", *year, ("q:Axis=q:Pens",))
    assert (cell.text, cell.value) == ("(1.234)", -1234)


def test_facts_in_prose_have_exact_offsets():
    nested = tag(tag("0.50", name="q:Diluted", unit="each"), name="q:Basic", unit="each")
    body = f"<p>\n  We&#160; sold<sup>1</sup>  €{tag(' <b>1</b>2 ')}million, or €{nested}.</p>"
    (paragraph,) = HtmlReader().read(filing(body)).blocks
    assert [
        (paragraph.text[s.start : s.end], s.xbrl.concept, s.xbrl.unit) for s in paragraph.tagged
    ] == [
        ("12", "q:Sales", "EUR"),
        ("0.50", "q:Basic", "EUR/shares"),
        ("0.50", "q:Diluted", "EUR/shares"),
    ]


def test_a_fact_in_a_label_is_quoted_after_the_table():
    body = table(f"Debtors, net of {tag('7', name='q:Allowance')}", tag("90"))
    grid, paragraph = HtmlReader().read(filing(body)).blocks
    assert [(row.label, row.cells[0].text) for row in grid.rows] == [("Debtors, net of 7", "90")]
    assert [span.xbrl.concept for span in paragraph.tagged] == ["q:Allowance"]


def test_a_dash_and_a_nil_stay_without_a_value_and_a_misfit_is_reported():
    cells = tag("—", 'format="ixt:fixed-zero"'), tag("–", 'xsi:nil="true"'), tag("1x", "")
    reading = HtmlReader().read(filing(table("Sales", *cells)))
    found = [(cell.xbrl.value, cell.stored) for cell in reading.blocks[0].rows[0].cells]
    assert found == [(0, None), (None, None), (None, None)]
    assert reading.warnings[0].startswith("1 of the XBRL tags")


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("1,234.50", "ixt:num-dot-decimal", "1234.50"),
        ("1 234,5", "ixt2:numcommadecimal", "1234.5"),
        ("1'234.5", "ixt:num-dot-decimal-apos", "1234.5"),
        ("1.234,5", "ixt:numdotcomma", "1234.5"),
        ("1,234.5", "ixt:numcommadot", "1234.5"),
        ("5 Euro 7 Cent", "ixt:num-unit-decimal", "5.07"),
        ("-", "ixt:zerodash", "0"),
        ("No", "ixt-sec:numwordsen", "0"),
        ("two thousand one hundred and forty-two", "ixt-sec:numwordsen", "2142"),
        ("several", "ixt-sec:numwordsen", None),
        ("12", "ixt:unheard-of", None),
    ],
)
def test_formats(text, name, value):
    assert transformed(text, name) == (value and Decimal(value))


@pytest.mark.parametrize(
    ("stated", "more"),
    [
        (
            {
                "dei:EntityRegistrantName": "Quill Ltd",
                "dei:DocumentType": "10-Q",
                "dei:DocumentPeriodEndDate": "March&#160;31, 2024",
                "dei:DocumentFiscalYearFocus": "2024",
                "dei:DocumentFiscalPeriodFocus": "Q1",
            },
            {"form": "10-Q", "fiscal_year": 2024, "quarter": 1},
        ),
        (
            {
                "bus:EntityCurrentLegalOrRegisteredName": "Quill Ltd",
                "bus:EndDateForPeriodCoveredByReport": "31.3.24",
            },
            {},
        ),
        (
            {"ifrs-full:NameOfReportingEntityOrOtherMeansOfIdentification": "Quill Ltd"},
            {},
        ),
    ],
)
def test_what_a_filing_declares(stated, more):
    hidden = "".join(
        f'<i:nonNumeric name="{name}" contextRef="year">{text}</i:nonNumeric>'
        for name, text in stated.items()
    )
    declared = HtmlReader().read(filing("<p>Accounts</p>", hidden)).declared
    assert declared == Declared("Quill Ltd", period_end=date(2024, 3, 31), **more)


def test_every_visible_fact_of_a_real_filing_is_kept(shared_data):
    path = shared_data / "documents/ixbrl/nvidia-10q-2025-07-27.html"
    visible = (
        "//*[local-name()='nonFraction'][text() or *][not(ancestor::*[local-name()='header'])]"
    )
    document = parse_here(path)
    cells = [cell for table in document.tables for cell in table.cells if cell.xbrl]
    spans = [span for block in document.blocks for span in getattr(block, "tagged", ())]
    kept = Counter(holder.xbrl.concept for holder in cells + spans)
    assert kept == Counter(element.get("name") for element in etree.parse(path).xpath(visible))
    first = cells[0]
    assert (first.page, first.row_label, first.column_label, first.value) == (
        3,
        "Revenue",
        "Three Months Ended / Jul 27, 2025",
        46743,
    )


def test_the_latest_tagged_year_ends_the_fiscal_year_if_no_tag_says_when(tmp_path):
    path = tmp_path / "report.xhtml"
    path.write_bytes(filing(table("Sales", tag("1200", 'scale="3"'))))
    assert next(parse_here(path).tables[0].cells).period.name == "FY2024"


def test_a_fact_comes_back_from_the_store_with_its_citation(corpus, tmp_path):
    path = tmp_path / "report.xhtml"
    path.write_bytes(filing(table("Sales", tag("1200", 'scale="3"'))))
    corpus.ingest(path)
    (cited,) = corpus.ask("What were sales in 2024?").citations
    assert cited.xbrl == next(parse_here(path).tables[0].cells).xbrl
    assert corpus.cypher("MATCH (c:Cell) RETURN c.concept AS concept") == [{"concept": "q:Sales"}]


def name_tag(text, more="", concept="dei:EntityRegistrantName", context="whole"):
    return f'<i:nonNumeric name="{concept}" contextRef="{context}" {more}>{text}</i:nonNumeric>'


@pytest.mark.parametrize("flaw", ["", "<br>"], ids=["xhtml", "tag soup"])
@pytest.mark.parametrize(
    "cover",
    [
        name_tag("Quill", 'continuedAt="a"')
        + '<p><i:continuation id="a" continuedAt="b">Pa</i:continuation>'
        + '<i:continuation id="b" continuedAt="a">per Inc.</i:continuation></p>',
        name_tag("Quill <i:exclude>(Exact name) </i:exclude>Paper<br/>Inc."),
        name_tag("Quill <s>Pens</s>Paper Inc."),
        f"<del>{name_tag('Quill Pens Inc.')}</del>{name_tag('Quill Paper Inc.')}",
        name_tag("Quill Pens LLC", context="year") + name_tag("Quill Paper Inc."),
        name_tag("Quill Paper Inc.", concept="jenv-bw2-i:LegalEntityName"),
    ],
    ids=["continued", "excluded", "edited", "replaced", "subsidiary first", "Dutch"],
)
def test_the_registrants_name(cover, flaw):
    page = filing(f'{flaw}<x:context id="whole"></x:context><div>{cover}</div>')
    assert HtmlReader().read(page).declared.company == "Quill Paper Inc."


def test_a_struck_fact_gives_way_to_its_replacement():
    body = table("Sales", f"<s>{tag('480')}</s>{tag('530')}") + f"<p>{tag('<s>4</s>5')} shops</p>"
    grid, paragraph = HtmlReader().read(filing(body)).blocks
    (cell,) = grid.rows[0].cells
    assert (cell.text, cell.xbrl.value, paragraph.tagged[0].xbrl.value) == ("530", 530, 5)


def test_a_tag_whose_context_is_missing_is_reported():
    reading = HtmlReader().read(filing(table("Sales", tag("90").replace('"year"', '"gone"'))))
    assert reading.warnings == (
        "1 of the XBRL tags name a context that the file lacks, and so give no period",
    )
