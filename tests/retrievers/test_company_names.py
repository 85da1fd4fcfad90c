from types import SimpleNamespace

import pytest

from tieout.domain.document import Profile
from tieout.domain.errors import InputError
from tieout.retrievers.scoping import companies_of, select
from tieout.text.names import companies_named

PROFILES = {
    "tern-2023": Profile(company="Tern Mining Ltd"),
    "tern-2024": Profile(
        company="TERN MINING LIMITED", names=("Gull Gold Limited",), tickers=("TRNM", "0689")
    ),
    "kato": Profile(company="Kato Denki Corporation", names=("Denki",), tickers=("COST", "KD.A")),
    "growth": Profile(company="Osprey Growth ETF", tickers=("OSG", "EPS")),
    "income": Profile(company="Osprey Income ETF", tickers=("OSI",)),
}
DOCUMENTS = [SimpleNamespace(name=name, profile=profile) for name, profile in PROFILES.items()]


@pytest.mark.parametrize(
    ("company", "found"),
    [
        *((name, ["tern-2023", "tern-2024"]) for name in ("tern", "gull gold", "ASX:TRNM", "689")),
        *((name, ["kato"]) for name in ("denki", "cost", "KD", "kd.a")),
        *((name, ["income"]) for name in ("OSI", "Osprey Income")),
    ],
)
def test_a_filter_finds_a_company_by_any_of_its_names(company, found):
    assert [document.name for document in select(DOCUMENTS, company=company)] == found


def test_a_name_that_two_share_is_refused():
    with pytest.raises(InputError, match="could be any of: Osprey Growth ETF; Osprey Income ETF"):
        select(DOCUMENTS, company="Osprey")


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("trnm latest cash", ["Tern Mining Ltd"]),
        ("What was Gull Gold's revenue?", ["Tern Mining Ltd"]),
        ("Denki's revenue", ["Kato Denki Corporation"]),
        ("COST revenue", ["Kato Denki Corporation"]),
        ("Fees of OSG and OSI", ["Osprey Growth ETF", "Osprey Income ETF"]),
        ("What was the cost of sales?", []),
        ("TOTAL COST OF SALES", []),
        ("What was EPS?", []),
        ("Was revenue 689?", []),
        ("Osprey's fee", []),
    ],
)
def test_a_question_names_a_company_by_a_name_or_ticker_that_is_its_alone(question, named):
    assert companies_named(question, companies_of(DOCUMENTS))[0] == named
