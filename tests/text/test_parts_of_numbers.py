import pytest

from tieout.text.amounts import amounts_in
from tieout.text.figures import figures_in


@pytest.mark.parametrize(
    "number", ["3 1/4%", "13-7/8%", "$2 ½ million", "3 1⁄4%", "10^6", "1.05^n", "5 × 10⁻³", "√2"]
)
def test_no_part_of_a_mixed_number_or_a_power_is_an_amount(number):
    text = f"It was {number} on 400 notes."
    assert [amount.figure.value for amount in amounts_in(text, ".")] == [400]
    assert [amount.figure.value for amount in figures_in(text)] == [400]


def test_a_date_after_a_figure_is_no_fraction():
    assert [amount.figure.value for amount in amounts_in("It was 400 1/4/2024.", ".")] == [400]
