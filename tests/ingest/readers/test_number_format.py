from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.ingest.readers.workbook.date_format import show_date
from tieout.ingest.readers.workbook.format_code import sections
from tieout.ingest.readers.workbook.number_format import show_number, stored_number
from tieout.text.numbers import read_figure

ACCOUNTING = r'_("€"* #,##0_);_("€"* \(#,##0\);_("€"* "-"_);_(@_)'
BY_SIZE = '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0'
EPOCH = datetime(1899, 12, 30)


@pytest.mark.parametrize(
    ("stored", "code", "text", "value", "unit", "scale"),
    [
        ("0.30000000000000004", "General", "0.3", "0.3", None, None),
        ("1231486.3400000001", "General", "1231486.34", "1231486.34", None, None),
        ("2.5", "0", "3", "2.5", None, None),
        ("2", "0.00", "2.00", "2.00", None, None),
        ("-1234.5", "#,##0_);[Red](#,##0)", "(1,235)", "-1234.5", None, None),
        ("-1234", "#,##0;[Red]#,##0", "1,234", "-1234", None, None),
        ("-1234", "(#,##0);#,##0", "1,234", "1234", None, None),
        ("-1234", ACCOUNTING, "€(1,234)", "-1234", "EUR", None),
        ("0", ACCOUNTING, "€-", "0", "EUR", None),
        ("1.1368683772161603E-13", "#,##0", "0", "0", None, None),
        ("4.4999999999999998E-2", "0.0%", "4.5%", "4.5", "%", None),
        ("0", '0.0%;(0.0%);"–"', "–", "0.0", "%", None),
        ("4.5", '0.0"%"', "4.5%", "4.5", "%", None),
        ("1234567", "#,##0,", "1,235", "1234.567", None, 1000),
        ("1234567", '[$£-809]0.0,,"m"', "£1.2m", "1.234567", "GBP", 10**6),
        ("1234", '0.0,"m"', "1.2m", "1.234", None, 10**6),
        ("1234.5", r"#,##0.00\ [$€-407]", "1,234.50 €", "1234.50", "EUR", None),
        ("12", "[$$-C09]0", "$12", "12", "AUD", None),
        ("2.14", "0.0x", "2.1x", "2.14", "x", None),
        ("25", '0" bps"', "25 bps", "25", "bps", None),
        ("45", '0" days"', "45 days", "45", "days", None),
        ("-45", '0" Dr";0" Cr"', "45 Cr", "-45", None, None),
        ("1500000", "0.00E+00", "1.50E+06", "1500000", None, None),
        ("2500", BY_SIZE, "2.5K", "2.5", None, 1000),
        ("-25", BY_SIZE, "-25", "-25", None, None),
        ("1234567", r"##\,##\,##0", "12,34,567", "1234567", None, None),
        ("2.5", "# ?/?", "2.5", "2.5", None, None),
        ("7", "@", "7", "7", None, None),
    ],
)
def test_a_number_shows_as_in_excel_and_keeps_its_digits(stored, code, text, value, unit, scale):
    shown, figure = show_number(stored_number(stored), code)
    assert (shown, f"{figure.value:f}", figure.unit, figure.scale) == (text, value, unit, scale)


@given(
    st.decimals(-(10**11), 10**11, places=3),
    st.sampled_from(["#,##0", "0.00", "#,##0.0_);(#,##0.0)", "0%", "#,##0.0,,", "$#,##0,"]),
)
def test_the_text_is_the_figure_rounded(number, code):
    text, figure = show_number(number, code)
    printed = read_figure(text).value
    assert abs(printed - figure.value) <= Decimal("0.5").scaleb(printed.as_tuple().exponent)


@given(st.floats(allow_nan=False, allow_infinity=False), st.text('0#?,.;%"\\_*[]<>=$E+-/@dx 1'))
def test_no_code_changes_a_numbers_digits(number, code):
    stored = stored_number(repr(number))
    value = show_number(stored, code)[1].value
    assert not value or value.normalize().as_tuple().digits == stored.normalize().as_tuple().digits


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("mmmm d, yyyy", "February 1, 2024"),
        ("[$-809]d mmm yyyy;@", "1 Feb 2024"),
        ("mmm-yy", "Feb-24"),
        ('"FY"yyyy', "FY2024"),
        ("dd/mm/yyyy", "2024-02-01"),
        ("m/d/yy", "2024-02-01"),
        ('[$-411]ggge"年"m"月"d"日"', "2024-02-01"),
        ("[$-411]ge.m", "Feb 2024"),
        ('[$-411]ggge"年度"', "2024年度"),
        ("dd.mm", "1 Feb"),
        ("h:mm AM/PM", "6:05 PM"),
    ],
)
def test_a_date_shows_as_in_excel_unless_it_could_be_misread(code, text):
    assert show_date(Decimal("45323.75347222"), sections(code)[0], EPOCH) == text
