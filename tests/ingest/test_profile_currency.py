import pytest

from tests.support.parsing import parse_here
from tests.support.reports import write


def table(head, figure="410"):
    return f"\n\n| | 2024 {head} | 2023 {head} |\n|-|-|-|\n| Revenue | {figure} | 380 |\n\n"


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        (table("$'000") + "All amounts are presented in Australian dollars.", "AUD"),
        (table("$m") + "The Group's presentation currency is the New Zealand dollar.", "NZD"),
        ("(Expressed in Canadian dollars)" + table("$"), "CAD"),
        (table("$") + 'References to "$" are to Singapore dollars.', "SGD"),
        (
            table("$000") + "The functional currency is sterling. The consolidated financial "
            "statements are presented in US dollars. Listed on the London Stock Exchange.",
            "USD",
        ),
        (
            table("") + "The parent's financial statements are presented in Swiss francs.\n\n"
            "The consolidated financial statements are presented in euros.",
            "EUR",
        ),
        (
            table("£m") + "The financial statements of foreign operations are prepared in euros.",
            "GBP",
        ),
        (table("") + "Der Konzernabschluss wird in Euro aufgestellt.", "EUR"),
        (table("HK$'000") + "Sales are mainly denominated in Canadian dollars.", "HKD"),
        ("FORM 10-K" + table("", "$410"), "USD"),
        ("FORM 10-K" + table("", "$410") + "All amounts are in Canadian dollars.", "CAD"),
        ("ABN 12 345 678 901" + table("$"), "AUD"),
        ("Member FDIC" + table("", "$410"), "USD"),
        ("Its shares trade on the TSX and on the NYSE." + table("$"), None),
        (table("", "$410"), None),
        (table(""), None),
        (table("US$") + table("$") + "The accounts are expressed in Jamaican dollars.", "JMD"),
        (table("") + "The financial statements are presented in Egyptian pounds.", "EGP"),
        (table("Rs. '000") + "It is listed on the Pakistan Stock Exchange.", "PKR"),
        (table("Rs. '000"), "INR"),
        (table("¥") + "It is listed on the Shenzhen Stock Exchange.", "CNY"),
        (table("EUR m") + "Peers\n" + table("USD m"), None),
    ],
)
def test_the_currency_is_what_the_document_settles(tmp_path, text, currency):
    assert parse_here(write(tmp_path, "a.md", f"# Quill\n\n{text}")).profile.currency == currency
