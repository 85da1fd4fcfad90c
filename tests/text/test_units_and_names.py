import pytest

from tieout.text.names import companies_named, legal_names
from tieout.text.terms import terms
from tieout.text.units import BARE_DOLLAR, Units, read_units

COMPANIES = [
    "THE COCA-COLA COMPANY",
    "Costco Wholesale Corporation",
    "General Mills, Inc.",
    "Smith & Jones plc",
]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("(Millions)", Units(None, 10**6)),
        ("(Dollars in millions, except per share data)", Units(BARE_DOLLAR, 10**6)),
        ("(In thousands, except share and per share data)", Units(None, 1000, 1)),
        ("(In millions, except shares, which are in thousands)", Units(None, 10**6, 1000)),
        ("(Shares in thousands, dollars in millions)", Units(BARE_DOLLAR, 10**6, 1000)),
        ("£'000", Units("GBP", 1000)),
        ("€m", Units("EUR", 10**6)),
        ("in millions of Canadian dollars", Units("CAD", 10**6)),
        ("We borrowed $500 million", Units(BARE_DOLLAR)),
        ("10,000 employees", Units()),
    ],
)
def test_declared_units(text, units):
    assert read_units(text) == units


@pytest.mark.parametrize(
    ("question", "named", "rest"),
    [
        ("coca cola's revenue", [COMPANIES[0]], "revenue"),
        ("Costco revenue", [COMPANIES[1]], "revenue"),
        ("S&J's revenue", [COMPANIES[3]], "revenue"),
        ("Costco's General and administrative", [COMPANIES[1]], "General and administrative"),
        ("general and administrative", [], "general and administrative"),
    ],
)
def test_a_company_is_known_by_its_everyday_name(question, named, rest):
    found, left = companies_named(question, COMPANIES)
    assert (found, left.strip()) == (named, rest)


def test_a_legal_name_is_found_in_prose():
    assert legal_names("The Company buys from Marlowe Foods plc today.") == ["Marlowe Foods plc"]


def test_synonyms_have_the_same_terms_and_other_items_do_not():
    assert terms("capex") == terms("Purchases of property, plant and equipment")
    assert terms("Net sales") == terms("turnover") != terms("Deferred revenue")
    assert terms("operating cash flow") == terms("Net cash provided by operations")
