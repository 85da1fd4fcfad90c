"""Alder Bay Bank AG: retail product sheets, in euros."""

from collections.abc import Iterator
from decimal import Decimal

from accounts import Figures, rounded
from blocks import Document, Heading
from prose import fill

BANK = "Alder Bay Bank AG"


def documents() -> Iterator[Document]:
    sheets = (
        ("savings-account", "pdf", _savings_account()),
        ("mortgage", "pdf", _mortgage()),
        ("credit-card", "md", _credit_card()),
        ("bond-fund", "md", _bond_fund()),
    )
    for product, suffix, terms in sheets:
        name = f"alder-bay-{product}"
        blocks = fill(name, terms, {})
        title = next(block.text for block in blocks if isinstance(block, Heading))
        yield Document(f"{name}.{suffix}", BANK, title, blocks)


def _terms(**values: str) -> Figures:
    return {name: Decimal(value) for name, value in values.items()}


def _savings_account() -> Figures:
    t = _terms(
        rate="2.65",
        upper_rate="1.40",
        tier="50000",
        minimum="500",
        withdrawal_fee="4.50",
        statement_fee="1.80",
        early_charge="0.75",
        allowance="2000",
        protection="100000",
        example="60000",
    )
    above_tier = t["example"] - t["tier"]
    t["example_interest"] = (t["tier"] * t["rate"] + above_tier * t["upper_rate"]) / 100
    return t


def _mortgage() -> Figures:
    t = _terms(
        rate="3.85",
        minimum="75000",
        maximum="1200000",
        loan_to_value="80",
        arrangement_fee="950",
        valuation_fee="420",
        overpayment="5",
        early_charge="2.5",
        income_share="35",
        example="300000",
        years="25",
    )
    monthly = t["rate"] / 1200
    t["payment"] = rounded(t["example"] * monthly / (1 - (1 + monthly) ** (-12 * t["years"])), 2)
    t["example_overpayment"] = t["example"] * t["overpayment"] / 100
    return t


def _credit_card() -> Figures:
    t = _terms(
        annual_fee="79",
        extra_card_fee="25",
        rate="16.90",
        cash_rate="21.40",
        cash_fee="3",
        cash_fee_floor="6",
        foreign_fee="1.25",
        late_fee="12",
        limit="15000",
        waiver_spend="12000",
        income="28000",
        example="400",
    )
    t["example_fee"] = max(t["cash_fee_floor"], t["example"] * t["cash_fee"] / 100)
    return t


def _bond_fund() -> Figures:
    t = _terms(
        entry_charge="1.50",
        management_fee="0.48",
        other_costs="0.14",
        minimum="2500",
        duration="4.3",
        issuer_limit="5",
        example="10000",
    )
    t["ongoing_charges"] = t["management_fee"] + t["other_costs"]
    t["example_charges"] = t["example"] * t["ongoing_charges"] / 100
    return t
