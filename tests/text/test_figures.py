import pytest

from tieout.text.figures import figures_in


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("It was highest in 2023 ($1.8 billion).", ["$1.8 billion"]),
        ("It grew in 2023 (5%).", ["5%"]),
        ("It was highest in 2023 (1), as in 2021 (2022).", []),
    ],
)
def test_a_figure_in_brackets_after_a_year_is_one(text, figures):
    assert [text[amount.start : amount.end] for amount in figures_in(text)] == figures
