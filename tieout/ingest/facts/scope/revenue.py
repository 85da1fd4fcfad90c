"""The rows that add up to revenue, and which of them name what was sold."""

import re

from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.statement_lines import StatementLines, is_revenue
from tieout.ingest.facts.scope.wording import RESULT, REVENUE, bare, is_measure, is_total, is_whole

_MOST_WORDS = 10
# Terms of revenue that are no product.
_NO_PRODUCT = re.compile(
    r"\b(?:income|interest|gains?|loss(?:es)?|gross|discounts?|returns|rebates?|incentives?"
    r"|allowances?|external|inter-?\s?(?:segment|company)|contracts? with|hedg\w+"
    r"|tax(?:es)?|dut(?:y|ies)|adjust\w+|related part\w+|segments?|share of|dividends?|effects?"
    r"|impact|currency|acquisitions?|\w*erträge|expenses?|costs?|grants|recoveries|volume|price"
    r"|mix|scope|sources|amorti[sz]\w+|depreciation|items|assets|chargebacks|deferred|premiums"
    r"|increase|decrease)\b",
    re.I,
)
_BESIDES_REVENUE = re.compile(
    r"cost|profit|income|deferred|unearned|obligation|margin|assets|statistics|volume", re.I
)
_PLAIN_REVENUE = re.compile(
    r"(?:\W|\b(?:total|net|operating|consolidated|group|other|and|from|operations|to|segment"
    r"|customers|third|part(?:y|ies)|revenues?|sales|turnover|umsatz(?:erlöse)?)\b)*",
    re.I,
)
_COST_OF = re.compile(
    r"costs? of (?:(?:sales|revenues?)(?: of|\W+) ?)?(.+?)(?: (?:sold|sales|revenues?))?"
    r"(?:,? \(?exclu.*)?",
    re.I,
)


def products_costed(placed: Placed) -> dict[str, tuple[str, str]]:
    """By label, where an income statement has several: "Cost of products", "Cost of services"."""
    rows = placed.rows.items() if placed.table.statement == "income" else ()
    costs = (
        _COST_OF.fullmatch(path[-1])
        for row, path in rows
        if placed.figures[row][0].fact.concept in (None, "cost_of_revenue")
    )
    names = {cost[0]: cost[1] for cost in costs if cost and is_product(cost[1])}
    if len(names) < 2:
        return {}
    return {label: ("product", name[:1].upper() + name[1:]) for label, name in names.items()}


def is_product(label: str) -> bool:
    """Whether a term of revenue names what was sold."""
    is_plain = _PLAIN_REVENUE.fullmatch(label) or is_total(label) or is_whole(label)
    return not (is_plain or _NO_PRODUCT.search(label) or label.count(" ") > _MOST_WORDS)


def is_plain_revenue(label: str) -> bool:
    return bool(REVENUE.search(label) and _PLAIN_REVENUE.fullmatch(label))


def parts_of_revenue(placed: Placed, lines: StatementLines) -> dict[int, int]:
    """Each row that adds up to revenue, at once or through a subtotal, with that row."""
    found: dict[int, int] = {}
    is_eligible = placed.table.statement in (None, "income") and not placed.is_by_return
    if not is_eligible or re.search(r"(?i)reconcil", placed.caption):
        return found
    for total in sorted(placed.sums.keys() & placed.rows.keys(), reverse=True):
        if total in found or _totals_revenue(placed, total, lines):
            terms = (row for row in placed.sums[total] if row in placed.rows)
            terms = (
                row for row in terms if placed.figures[row][0].fact.concept in (None, "revenue")
            )
            found |= dict.fromkeys(terms, found.get(total, total))
    return found


def _totals_revenue(placed: Placed, row: int, lines: StatementLines) -> bool:
    *groups, label = placed.rows[row]
    cells = placed.figures[row]
    if is_plain_revenue(label) or cells[0].fact.concept == "revenue":
        return is_revenue(cells[0]) or not cells[0].fact.concept
    if is_measure(label):
        return (
            not placed.table.statement and bool(REVENUE.search(label)) and lines.has_revenue(cells)
        )
    said = next(filter(is_measure, groups[::-1]), None)
    return is_plain_revenue(said) if said else lines.has_revenue(cells) or is_of_revenue(placed)


def is_of_revenue(placed: Placed) -> bool:
    """Whether its heads, its caption or its title say that all of it is revenue."""
    heads = {h for path in placed.columns.values() for h in path if RESULT.search(h)}
    if heads:
        return all(map(is_plain_revenue, heads)) and not placed.is_by_return
    # A sentence that introduces it outweighs a title, which may be of a whole section.
    is_introduced = ":" in placed.caption
    texts = [bare(placed.caption), *([] if is_introduced else placed.titles[:2])]
    said = next(filter(is_measure, texts), "")
    return bool(REVENUE.search(said)) and not _BESIDES_REVENUE.search(said)
