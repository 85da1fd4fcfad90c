import pytest

from tieout.text.names import companies_named, legal_names
from tieout.text.terms import terms
from tieout.text.unit_rules import general_rule
from tieout.text.units import BARE_DOLLAR, Units, is_unit_note, read_units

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
        ("Mill", Units()),
        ("NOK mill.", Units("NOK", 10**6)),
        ("We serve millions of customers", Units()),
        ("Anleihe über 500 Mio. €", Units("EUR")),
        ("M&A in the EUROPE region", Units()),
        ("(Dollars and shares in millions, except per share)", Units(BARE_DOLLAR, 10**6, 10**6)),
        ("(Dollars & Shares in Millions)", Units(BARE_DOLLAR, 10**6, 10**6)),
        ("S$ Mil", Units("SGD", 10**6)),
        ("R$ mil", Units("BRL", 1000)),
        ("$US'000", Units("USD", 1000)),
        ("(Shares in thousands)", Units(None, 1, 1000, is_of_shares=True)),
        ("USD ($) shares in Thousands, $ in Millions", Units("USD", 10**6, 1000)),
        ("USD ($) $ / shares in Units, $ in Thousands", Units("USD", 1000, 1)),
        ("USD ($) $ in Millions", Units("USD", 10**6, 1)),
    ],
)
def test_declared_units(text, units):
    assert read_units(text) == units


@pytest.mark.parametrize(
    ("currency", "scale", "notes"),
    [
        ("EUR", 10**3, "TEUR|T€|in Tsd. €|Tsd. EUR|in Tausend Euro|K€|en milliers d'euros"),
        ("EUR", 10**3, "x € 1.000|in 1.000 €|miles de euros|migliaia di euro|€ 000s|EUR '000"),
        ("EUR", 10**6, "Mio. €|in Mio €|in Millionen €|EUR Mio.|Mio. Euro|M€|EURm|€ mln"),
        ("EUR", 10**6, "x € 1 miljoen|en millones de euros|(Alle Angaben in Mio. EUR)|MEUR"),
        ("EUR", 10**9, "Mrd. €|in Milliarden Euro|Md€|€bn|miles de millones de euros"),
        ("INR", 10**7, "Rs. in crore|(₹ in Crores)|Rs. crore|₹ Cr|INR Cr."),
        ("INR", 10**5, "(Rs. in Lakhs)|₹ in lacs"),
        ("GBP", 10**3, "£000|£’000|£000s|£k"),
        ("USD", 10**6, "US$m|US$ million|USD, millions|(in millions of U.S. dollars)|US$'m"),
        ("SEK", 10**6, "MSEK|SEKm|SEK M|Belopp i MSEK"),
        ("CNY", 10**3, "RMB'000"),
        (None, 10**3, "tkr|(000s omitted)|in Tsd.|(000's)"),
    ],
)
def test_the_ways_of_writing_a_unit_note(currency, scale, notes):
    for note in notes.split("|"):
        assert read_units(note) == Units(currency, scale), note
        assert is_unit_note(note), note


def test_a_sentence_sets_the_units_of_a_report():
    rule = "Alle Beträge werden, soweit nicht anders vermerkt, in Mio. € angegeben."
    assert general_rule(rule) == Units("EUR", 10**6)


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
