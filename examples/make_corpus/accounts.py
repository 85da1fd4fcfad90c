"""Roll a company's inputs forward into accounts that balance."""

import csv
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

Figures = dict[str, Decimal]

INPUTS = Path(__file__).parent / "inputs"
WORKING_ASSETS = ("receivables", "inventories", "prepaid")
WORKING_LIABILITIES = ("payables", "accrued", "deferred_revenue")
EXPENSES = ("research", "selling", "administrative", "exceptional")


def rounded(value: Decimal, places: int = 0) -> Decimal:
    """Round half up, as accountants do."""
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def load_accounts(company: str, *, per_share_scale: int = 1) -> dict[int, Figures]:
    """Return each year's figures. A `per_share_scale` of 100 quotes shares in pence."""
    inputs = _read_inputs(INPUTS / f"{company}.csv")
    years = sorted(inputs)
    # The first column is only the opening balance sheet.
    for year in years[1:]:
        now, prior = inputs[year], inputs[year - 1]
        _add_income(now, per_share_scale)
        _add_cash_flows(now, prior, per_share_scale)
        _add_balance_sheet(now, prior)
        _check(now, f"{company} {year}")
    return {year: dict(inputs[year]) for year in years[1:]}


def _read_inputs(path: Path) -> dict[int, Figures]:
    # An item that a company does not have counts as zero.
    years: dict[int, Figures] = defaultdict(lambda: defaultdict(Decimal))
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        item = row.pop("item")
        for year, text in row.items():
            if text:
                years[int(year)][item] = Decimal(text)
    return years


def _sum(figures: Figures, *items: str) -> Decimal:
    return sum((figures[item] for item in items), Decimal())


def _add_income(f: Figures, per_share_scale: int) -> None:
    segments = [item.removesuffix("_profit") for item in f if item.endswith("_profit")]
    f["revenue"] = _sum(f, *(f"{segment}_revenue" for segment in segments))
    f["gross_profit"] = f["revenue"] - f["cost_of_sales"]
    f["expenses"] = _sum(f, *EXPENSES)
    f["operating_profit"] = f["gross_profit"] - f["expenses"]
    f["segment_profit"] = _sum(f, *(f"{segment}_profit" for segment in segments))
    f["central_costs"] = f["segment_profit"] - f["exceptional"] - f["operating_profit"]
    f["pretax"] = f["operating_profit"] + f["interest_income"] - f["interest_expense"]
    f["net_income"] = f["pretax"] - f["tax"]
    f["eps"] = per_share_scale * f["net_income"] / f["shares"]
    f["diluted_eps"] = per_share_scale * f["net_income"] / (f["diluted_shares"] or f["shares"])
    f["gross_margin"] = 100 * f["gross_profit"] / f["revenue"]
    f["operating_margin"] = 100 * f["operating_profit"] / f["revenue"]
    f["tax_rate"] = 100 * f["tax"] / f["pretax"]


def _add_cash_flows(f: Figures, prior: Figures, per_share_scale: int) -> None:
    for item in WORKING_ASSETS:
        f[f"{item}_flow"] = prior[item] - f[item]
    for item in WORKING_LIABILITIES:
        f[f"{item}_flow"] = f[item] - prior[item]
    working = (f"{item}_flow" for item in WORKING_ASSETS + WORKING_LIABILITIES)
    f["operating_cash"] = _sum(
        f, "net_income", "depreciation", "amortization", "share_pay", *working
    )
    f["acquisitions"] = _sum(f, "acquired_goodwill", "acquired_intangibles")
    f["investing_cash"] = -_sum(f, "capex", "acquisitions")
    f["dividends"] = rounded(f["dividend_per_share"] * f["shares"] / per_share_scale)
    f["financing_cash"] = f["borrowed"] - _sum(f, "repaid", "buybacks", "dividends")
    f["cash_change"] = _sum(f, "operating_cash", "investing_cash", "financing_cash")
    f["opening_cash"] = prior["cash"]
    f["free_cash_flow"] = f["operating_cash"] - f["capex"]


def _add_balance_sheet(f: Figures, prior: Figures) -> None:
    f["property"] = prior["property"] + f["capex"] - f["depreciation"]
    f["goodwill"] = prior["goodwill"] + f["acquired_goodwill"]
    f["intangibles"] = prior["intangibles"] + f["acquired_intangibles"] - f["amortization"]
    f["current_assets"] = _sum(f, "cash", *WORKING_ASSETS)
    f["fixed_assets"] = _sum(f, "property", "goodwill", "intangibles")
    f["assets"] = _sum(f, "current_assets", "fixed_assets")

    f["debt"] = prior["debt"] + f["borrowed"] - f["repaid"]
    f["long_term_debt"] = f["debt"] - f["current_debt"]
    f["net_debt"] = f["debt"] - f["cash"]
    f["current_liabilities"] = _sum(f, "current_debt", *WORKING_LIABILITIES)
    f["liabilities"] = _sum(f, "current_liabilities", "long_term_debt")
    f["net_assets"] = f["assets"] - f["liabilities"]

    f["capital"] = prior["capital"] + f["share_pay"]
    f["treasury"] = prior["treasury"] + f["buybacks"]
    f["retained"] = prior["retained"] + f["net_income"] - f["dividends"]
    f["equity"] = f["capital"] + f["retained"] - f["treasury"]
    f["liabilities_and_equity"] = _sum(f, "liabilities", "equity")


def _check(f: Figures, where: str) -> None:
    # Closing cash is an input, not a plug, so that these checks can fail.
    closing_cash = f["opening_cash"] + f["cash_change"]
    if closing_cash != f["cash"]:
        raise ValueError(f"{where}: cash does not tie: flows give {closing_cash}, not {f['cash']}")
    if gap := f["assets"] - f["liabilities_and_equity"]:
        raise ValueError(f"{where}: the balance sheet does not balance: assets are off by {gap}")
