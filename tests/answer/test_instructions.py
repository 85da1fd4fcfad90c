import pytest


@pytest.mark.parametrize("item", ["revenue", "gross margin"])
@pytest.mark.parametrize(
    "question",
    [
        "What was Halden's {} in 2023? Use the Europe segment only.",
        "What was Halden's {} in 2023? Use constant currency.",
        "What was Halden's {} in 2023? Answer for EMEA.",
        "What was Halden's {} in 2023? Use services only.",
        "Using the parent company accounts, what was Halden's {} in 2023?",
    ],
)
def test_an_instruction_that_narrows_is_not_dropped(demo, question, item):
    answer = demo.ask(question.format(item))
    assert answer.status != "verified"


@pytest.mark.parametrize(
    "instruction",
    [
        "Answer in USD millions. Round to one decimal place.",
        "Use only the information in the income statement.",
        "Respond with the number only.",
        "Use the GAAP figure.",
    ],
)
def test_an_instruction_on_form_or_sources_is_no_doubt(demo, instruction):
    assert demo.ask(f"What was Halden's revenue in 2023? {instruction}").status == "verified"


@pytest.mark.parametrize(("year", "years"), [(2022, {2022, 2024}), (2024, {2023, 2024})])
def test_growth_over_a_year_is_the_same_under_either_name_of_a_row(demo, year, years):
    names = "operating income", "EBIT"
    one, other = (demo.ask(f"What was Halden's {name} growth over {year}?") for name in names)
    assert one.value == other.value
    assert {cell.period.fiscal_year for cell in other.citations} == years
