import pytest

from tieout.text.concepts import chart, concept_named, concept_tagged
from tieout.text.concepts.chart import FILES
from tieout.text.concepts.wording import chart_terms, packaged


@pytest.mark.parametrize(
    ("phrase", "concept"),
    [
        ("Net operating revenues", "revenue"),
        ("total net sales", "revenue"),
        ("loss from operations", "operating_income"),
        ("diluted EPS", "eps_diluted"),
        ("profit for the year", "net_income_including_nci"),
        ("income tax expense", "income_tax"),
        ("cash provided by operating activities", "operating_cash_flow"),
        ("capex", "capital_expenditure"),
        ("total assets", "total_assets"),
        ("Umsatzerlöse", "revenue"),
        ("deferred revenue", "deferred_revenue"),
        ("cloud revenue", None),
        ("adjusted operating income", None),
        ("revenue excluding currency", None),
        ("other", None),
        ("expenses", None),
        ("total", None),
        ("", None),
    ],
)
def test_a_phrase_names_a_concept_only_with_no_word_left_over(phrase, concept):
    assert concept_named(phrase) == concept


@pytest.mark.parametrize(
    ("element", "concept"),
    [
        ("us-gaap:RevenueFromContractWithCustomerExcludingAssessedTax", "revenue"),
        ("ifrs-full:Revenue", "revenue"),
        ("us-gaap:IncreaseDecreaseInRetailRelatedInventories", "change_in_inventories"),
        ("us-gaap:RevenueRemainingPerformanceObligation", None),
        ("quill:Revenues", None),
    ],
)
def test_only_a_standard_element_means_a_concept(element, concept):
    assert concept_tagged(element) == concept


def entries():
    for name in FILES:
        for place in packaged(name).values():
            yield from (pair for pair in place.items() if pair[0] != "kind")


def test_an_element_means_one_concept():
    tags = [tag for _, entry in entries() for tag in entry.get("tags", "").split()]
    assert [tag for tag in set(tags) if tags.count(tag) > 1] == []


def test_entries_have_known_keys_and_name_known_concepts():
    keys = {"says", "like", "tags", "kind", "also", "without", "counted"}
    assert {key for _, entry in entries() for key in entry} <= keys
    for concept in chart().values():
        assert {*concept.needs, concept.otherwise, concept.counted} - {None} <= chart().keys()


def test_patterns_are_written_in_terms_that_a_label_can_have():
    patterns = " ".join(entry.get("like", "") for _, entry in entries())
    terms = set(patterns.translate(str.maketrans("-^|;", "    ")).split())
    assert [term for term in terms if chart_terms(f"x {term}")[1:] != (term,)] == []
