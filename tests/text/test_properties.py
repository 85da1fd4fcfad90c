"""Whatever is typed or printed, the parsers neither fail nor make anything up."""

import re
from datetime import date
from decimal import Decimal

from hypothesis import example, given
from hypothesis import strategies as st

from tieout.domain.period import FiscalCalendar
from tieout.text.numbers import looks_like_figure, read_figure
from tieout.text.periods import is_period, mentioned_periods, read_parts, without_periods
from tieout.text.units import SCALE_WORDS, is_unit_note, read_units, without_units

GERMAN_MONTHS = (
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split()
)
CONVENTIONS = [
    (",", "."),
    (".", ","),
    ("'", "."),
    ("’", "."),
    (" ", ","),
    ("\u202f", ","),
    ("", ","),
]
POSITIVE = [
    "{}",
    "+{}",
    "${}",
    "{} €",
    "EUR {}",
    "{}%",
    "{} (a)",
    "{}*",
    "{} bn",
    "{}p",
    "{} DR",
    "{} CR",
]
NEGATIVE = ["({})", "-{}", "−{}", "– {}", "{}-", "$({})", "({})%", "(€{}m)", "-£{}"]


def soup(pieces):
    pieces = st.sampled_from([*pieces.split("|"), " ", " "]) | st.characters()
    return st.lists(pieces, max_size=10).map("".join)


FIGURES = soup("0|1|25|345|,|.|'|(|)|-|−|%|$|€|Rs.|m|bn|CR|p|x|,-|*|１")
PERIODS = soup("0|1|12|31|30|2023|1999|.|/|-|,|Q4|H1|FY|9M|Feb|Dez|ſep|ended| to |weeks|52|Quartal")
UNITS = soup("in|millions|thousands|Mio.|T|€|$|EUR|000|'|(|)|shares|except|1|x|m|mıllion|euroſ")


@given(
    st.integers(1, 10**13),
    st.integers(0, 4),
    st.sampled_from(CONVENTIONS),
    st.sampled_from(POSITIVE + NEGATIVE),
)
def test_an_amount_reads_back_in_every_convention(digits, places, convention, form):
    amount, (group, mark) = Decimal(digits).scaleb(-places), convention
    printed = f"{amount:,f}".translate({ord(","): group, ord("."): mark})
    value = read_figure(form.format(printed), mark).value
    assert str(value) == str(-amount if form in NEGATIVE else amount)


@given(st.integers(1000, 10**12))
def test_an_amount_reads_back_in_lakhs(amount):
    lakhs = re.sub(r"(?<=\d)(?=(?:\d\d)+$)", ",", str(amount // 1000))
    assert read_figure(f"{lakhs},{amount % 1000:03}").value == amount


@given(FIGURES, st.sampled_from(".,"))
def test_a_figure_has_the_printed_digits_and_no_others(text, mark):
    if figure := read_figure(text, mark):
        unmarked = re.sub(r"(?<=[^\s(])(?:\s*\(\d\d?(?:, ?\d\d?)*\)|\s+\d\))(?!.*\d\d\d)", "", text)
        read = re.sub(r"\D", "", f"{figure.value:f}")
        assert int(read) in {int(re.sub(r"\D", "", form) or 0) for form in (text, unmarked)}
        assert looks_like_figure(text)


@given(
    st.dates(date(1990, 1, 1), date(2060, 12, 31)),
    st.sampled_from(
        "%B %d, %Y|%b. %d, %Y|%d %B %Y|%d-%b-%y|%Y-%m-%d|%d.%m.%Y|%d.%m.%y|%d. {} %Y".split("|")
    ),
)
def test_a_day_reads_back_in_every_notation(day, form):
    text = day.strftime(form).format(GERMAN_MONTHS[day.month - 1])
    assert read_parts(text).end == day
    assert is_period(text)


@example("ſep 1, fırst quarter 2023", 12)
@given(PERIODS, st.integers(1, 12))
def test_any_text_gives_a_real_period_or_none(text, end_month):
    for parts in (read_parts(text), *mentioned_periods(text)):
        if period := parts.period(without_periods(text), FiscalCalendar(end_month)):
            assert period.quarter in (None, 1, 2, 3, 4)
            assert 1899 <= period.fiscal_year <= 2101
            assert period.start is None or period.start <= period.end


@given(UNITS)
def test_any_text_gives_a_real_scale_or_none(text):
    scale = read_units(text).scale
    assert scale in (None, 1, *SCALE_WORDS.values())
    assert scale or not is_unit_note(text)
    assert len(without_units(text)) <= len(text)
