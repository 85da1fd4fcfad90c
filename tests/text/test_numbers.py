from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.text.numbers import Figure, looks_like_figure, read_figure
from tieout.text.units import BARE_DOLLAR


@pytest.mark.parametrize(
    ("text", "value", "unit", "scale"),
    [
        ("(1,577)", "-1577", None, None),
        ("$ (1,577 )", "-1577", BARE_DOLLAR, None),
        ("($5,053)", "-5053", BARE_DOLLAR, None),
        ("−1,234", "-1234", None, None),
        ("1,234-", "-1234", None, None),
        ("4.5%", "4.5", "%", None),
        ("(0.6)%", "-0.6", "%", None),
        ("1.50", "1.50", None, None),
        ("1231486.34", "1231486.34", None, None),
        ("0", "0", None, None),
        ("€2.8 bn", "2.8", "EUR", 10**9),
        ("CHF 1'234.56", "1234.56", "CHF", None),
        ("1,23,456", "123456", None, None),
        ("25 bps", "25", "bps", None),
        ("1,234 (a)", "1234", None, None),
        ("2.25% p.a.", "2.25", "%", None),
        ("2.25 p.a.", "2.25", None, None),
        ("1 234 1)", "1234", None, None),
        ("1,234¹⁾", "1234", None, None),
        ("(87)[2]", "-87", None, None),
        ("CHF 1’250.–", "1250", "CHF", None),
        ("Rs. 1,23,456.50", "123456.50", "INR", None),
        ("Yen 118.78", "118.78", "JPY", None),
        ("HK(0.89) cent", "-0.89", "cents", None),
        ("₹ 4,512 Cr", "4512", "INR", 10**7),
        ("Rs 12.5 lakhs", "12.5", "INR", 10**5),
        ("5.00- EUR", "-5.00", "EUR", None),
        ("1,250.00 CR", "1250.00", None, None),
        ("1,250.00 DR", "1250.00", None, None),
        ("12.4p", "12.4", "pence", None),
        ("(3.1)p", "-3.1", "pence", None),
        ("45¢", "45", "cents", None),
        ("4.5 per cent", "4.5", "%", None),
        ("(40) basis points", "-40", "bps", None),
        ("+1.2 pp", "1.2", "ppt", None),
        ("2.1x", "2.1", "x", None),
        ("1.23E+06", "1230000", None, None),
        ("-4.5e-03", "-0.0045", None, None),
        ("（１，２３４）", "-1234", None, None),
        ("△1,234", "-1234", None, None),
        ("US$ 5m", "5", "USD", 10**6),
        ("12 MSEK", "12", "SEK", 10**6),
        ("12 SEK", "12", "SEK", None),
        ("12 Rp", "12", "IDR", None),
    ],
)
def test_a_figure_keeps_its_sign_digits_and_unit(text, value, unit, scale):
    figure = read_figure(text)
    assert (str(figure.value), figure.unit, figure.scale) == (value, unit, scale)


@pytest.mark.parametrize(
    ("text", "value", "unit", "scale"),
    [
        ("1.234,56", "1234.56", None, None),
        ("1\u202f234,56 €", "1234.56", "EUR", None),
        ("1.234,-", "1234", None, None),
        ("1.234,50-", "-1234.50", None, None),
        ("–41,4 Mrd. €", "-41.4", "EUR", 10**9),
        ("TEUR 1.250", "1250", "EUR", 1000),
        ("1.250 T€", "1250", "EUR", 1000),
        ("0,4 %-Punkte", "0.4", "ppt", None),
        ("1,5E+03", "1500", None, None),
        ("kr 1 250,00", "1250.00", None, None),
    ],
)
def test_a_figure_with_a_decimal_comma(text, value, unit, scale):
    figure = read_figure(text, ",")
    assert (str(figure.value), figure.unit, figure.scale) == (value, unit, scale)


@pytest.mark.parametrize("text", ["<0.1%", "~5", "0042", "12.50 Cr", "1.234,-"])
def test_a_figure_that_is_not_exact_or_not_certain_keeps_its_place_and_has_no_value(text):
    assert looks_like_figure(text)
    assert read_figure(text) is None


@pytest.mark.parametrize(
    "text", ["", "—", "NM", "1-3", "12,34", "1.2.3", "(12", "Note 4", "5 years"]
)
def test_other_text_has_no_value(text):
    assert read_figure(text) is None


def test_a_dash_holds_a_figures_place():
    assert looks_like_figure("$ —")
    assert not looks_like_figure("Monthly")


def test_a_decimal_comma_changes_what_the_separators_mean():
    assert read_figure("1.234", ",") == Figure(Decimal(1234))
    assert read_figure("1 234,56", ",") == Figure(Decimal("1234.56"))


@given(st.decimals(0, 10**12, places=2), st.sampled_from(["{}", "({})", "-{}", "$({})", "−{}"]))
def test_any_amount_reads_back_as_printed(amount, form):
    assert read_figure(form.format(f"{amount:,}")).value == (amount if form == "{}" else -amount)


@given(st.text("0123456789,.()%$-− '€mbx"))
def test_no_digit_is_ever_lost_or_invented(text):
    if (figure := read_figure(text)) and text.count("(") < 2 and "(" not in text[1:]:
        printed = "".join(filter(str.isdigit, text))
        assert int("".join(filter(str.isdigit, f"{figure.value:f}"))) == int(printed)
