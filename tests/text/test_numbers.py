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
    ],
)
def test_a_figure_keeps_its_sign_digits_and_unit(text, value, unit, scale):
    figure = read_figure(text)
    assert (str(figure.value), figure.unit, figure.scale) == (value, unit, scale)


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
