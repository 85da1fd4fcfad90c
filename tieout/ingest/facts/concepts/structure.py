"""What the words of a statement's lines leave open, and their order and their sums settle."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise

from tieout.ingest.facts.concepts.lines import Placed
from tieout.text.terms import Words

Lines = Sequence[Placed]

# The whole, the share of non-controlling interests, and the owners' share.
_SHARED = (
    ("net_income_including_nci", "net_income_of_nci", "net_income"),
    ("comprehensive_income_including_nci", "comprehensive_income_of_nci", "comprehensive_income"),
    ("total_equity", "noncontrolling_interests", "shareholders_equity"),
)
_OCI_TOPICS = ("oci_pensions", "oci_hedges", "oci_translation", "oci_securities")
# A bank's or an insurer's revenue is made of these, which are no parts of one line.
_NO_SALES = ("noninterest_income", "net_premiums_earned", "net_fee_income")
# Words such as "other" and "professional services" name a part of revenue as well as an expense.
_SOLD_TOO = (None, "other_operating_expenses", "professional_fees", "selling_and_marketing")
_BEFORE_DEDUCTION = {"accumulated_depreciation": "ppe_gross", "receivables_allowance": None}
# With the concept, if any, of a line that only leads up to it.
_TOTALS = dict.fromkeys(
    "operating_income pretax_income total_assets current_assets noncurrent_assets "
    "total_liabilities current_liabilities noncurrent_liabilities liabilities_and_equity "
    "shareholders_equity".split()
) | {"operating_cash_flow": "cash_generated_from_operations"}
_TOO_SMALL_TO_ROUND = 20


def settle(statements: Sequence[Lines]) -> None:
    """Corrects the concepts of one set of statements in place."""
    for lines in filter(None, statements):
        for rule in _RULES:
            rule(lines)
    every = [line for lines in statements for line in lines]
    for whole, _, owners in _SHARED:
        _owners_share_repeated(every, whole, owners)
    for lines in filter(None, statements):
        _comprehensive_income_of_owners(lines)


def _of(lines: Lines, *concepts: str | None) -> list[Placed]:
    return [line for line in lines if line.concept in concepts]


def _is_near(amount: Decimal, other: Decimal) -> bool:
    """In size, to one in the last printed place."""
    place = Decimal(1).scaleb(int(amount.as_tuple().exponent))
    return abs(abs(amount) - abs(other)) <= (place if abs(amount) > _TOO_SMALL_TO_ROUND else 0)


def _is_sum(total: Placed, parts: Lines) -> bool:
    """In any column, so that one misprint does not change what a line is."""
    amounts = [part.line.amounts for part in parts]
    return any(
        _is_near(amount, Decimal(sum(part.get(column, 0) for part in amounts)))
        for column, amount in total.line.amounts.items()
    )


def _is_difference(result: Placed, whole: Placed, part: Placed) -> bool:
    """Whichever sign the part is printed with."""
    results, wholes = result.line.amounts, whole.line.amounts
    return any(
        _is_near(amount, wholes.get(column, Decimal()) - results.get(column, 0))
        for column, amount in part.line.amounts.items()
    )


def _addends(lines: Lines, at: int) -> Lines:
    """The two or more lines right above one that add up to it, if any do."""
    runs = (lines[start:at] for start in reversed(range(at - 1)))
    return next((run for run in runs if _is_sum(lines[at], run)), [])


def _parts_of_revenue(lines: Lines) -> None:
    """The lines that add up to revenue are revenue, and likewise for its cost."""
    if _of(lines, *_NO_SALES):
        return
    for at, total in enumerate(lines):
        if total.zone != "income" or total.concept == "operating_income":
            break
        is_cost = "cost" in total.line.full_terms and total.concept in (None, "total_expenses")
        if total.concept not in ("revenue", "cost_of_revenue") and not is_cost:
            continue
        parts = _addends(lines, at)
        is_above_margin = bool(_of(lines[at + 1 : at + 2], "gross_profit"))
        if is_cost and parts and (is_above_margin or parts == _of(parts, "cost_of_revenue")):
            total.concept = "cost_of_revenue"
        if total.concept in ("revenue", "cost_of_revenue"):
            for part in _of(parts, total.concept, "revenue", *_SOLD_TOO):
                part.concept, part.source, part.groups = total.concept, "tie", part.line.groups[-1:]


def _costs_named_as_revenue(lines: Lines) -> None:
    """An expense that is named after a part of revenue is the cost of that part."""
    sold = {_goods(line) for line in _of(lines, "revenue") if line.source == "tie"} - {()}
    for line in lines:
        if line.zone == "income" and not line.concept and _goods(line) in sold:
            line.concept, line.source = "cost_of_revenue", "group"
            line.groups = line.line.groups[-1:]


def _goods(line: Placed) -> Words:
    return tuple(term for term in line.line.terms if term not in ("cost", "revenue", "sale"))


def _subtotals(lines: Lines) -> None:
    """Those that have no label, or one that fits two of them."""
    steps = ("revenue", "cost_of_revenue", "gross_profit", "operating_income", "pretax_income")
    revenue, cost, margin, operating, pretax = (
        next(reversed(_of(lines, concept)), None) for concept in steps
    )
    for line in lines:
        is_costed = revenue and cost and line.zone == "income"
        if revenue and cost and is_costed and not line.line.label and not line.concept:
            if _is_difference(line, revenue, cost):
                line.concept, line.source = "gross_profit", "tie"
        elif line.concept == "operating_expenses" and revenue and cost and operating:
            if _is_difference(operating, revenue, line):
                line.concept = "total_expenses"
        elif line.concept == "total_expenses" and margin and operating:
            if lines.index(margin) < lines.index(line) and _is_difference(operating, margin, line):
                line.concept = "operating_expenses"
        elif line.concept == "other_nonoperating_income" and operating and pretax:
            is_all = _is_difference(pretax, operating, line)
            line.concept = "nonoperating_income" if is_all else line.concept


def _lines_worded_as_totals(lines: Lines) -> None:
    """ "Long-term liabilities" is their total only if it adds up lines beside it."""
    for at, line in enumerate(lines):
        if line.concept == "noncurrent_liabilities" and "total" not in line.line.full_terms:
            backwards = lines[::-1]
            if not _addends(lines, at) and not _addends(backwards, backwards.index(line)):
                line.concept = None


def _before_deductions(lines: Lines) -> None:
    for at, (above, line) in enumerate(pairwise(lines)):
        if line.concept not in _BEFORE_DEDUCTION:
            continue
        if above.concept in ("ppe", "receivables") or not above.line.label:
            above.concept = _BEFORE_DEDUCTION[line.concept]
        for below in lines[at + 2 : at + 3]:
            if above.concept == "ppe_gross" and _is_difference(below, above, line):
                below.concept = "ppe"


def _arising_and_reclassified(lines: Lines) -> None:
    """Beside a reclassification, a topic's lines are what arose in the period, and their total."""
    for topic in _OCI_TOPICS:
        own = _of(lines, topic, f"{topic}_reclassified", f"{topic}_tax")
        if not _of(own, f"{topic}_reclassified") or own[0].zone != "comprehensive":
            continue
        for at, line in enumerate(own):
            is_worded = not line.line.terms or bool(
                {"total", "subtotal", "change"} & {*line.line.terms}
            )
            is_total = (at and line is own[-1] and is_worded) or (
                at > 1 and _is_sum(line, own[:at])
            )
            if line.concept == topic and not is_total:
                line.concept = f"{topic}_arising"


def _owners_share(lines: Lines) -> None:
    """A line worded as the whole is the owners' share if it is on their side of the others'."""
    for whole, others, owners in _SHARED:
        worded, shares = _of(lines, whole), _of(lines, others)
        if not worded or not shares or worded[0].zone in ("balances", "movements"):
            continue
        first, share = lines.index(worded[0]), lines.index(shares[-1])
        for line in worded:
            if whole == "total_equity":
                is_owners = lines.index(line) < share
            else:
                is_new = line.line.amounts != worded[0].line.amounts
                is_owners = first < share < lines.index(line) and is_new
            if is_owners and "including" not in line.line.terms:
                line.concept = owners


def _one_line_to_a_total(lines: Lines) -> None:
    """Of lines that are worded as one total and differ, the last is it. Others lead up to it."""
    for concept, instead in _TOTALS.items():
        *earlier, last = _of(lines, concept) or lines[:1]
        for line in earlier:
            if (
                line.line.amounts != last.line.amounts
                and line.zone not in ("balances", "movements")
                and line.line.label != last.line.label
            ):
                line.concept = instead if line.line.terms == ("cashflow", "operating") else None


def _only_revenue(lines: Lines) -> None:
    """A statement that opens with its one kind of revenue, such as "Rental revenue"."""
    sold = [
        line for line in lines if {"revenue", "sale"} & {*line.line.terms[-1:]} and not line.concept
    ]
    if (
        sold == list(lines[:1])
        and lines[0].zone == "income"
        and not _of(lines, "revenue", "revenue_and_other_income")
    ):
        lines[0].concept, lines[0].source = "revenue", "statement"


def _closing_cash(lines: Lines) -> None:
    """Beside lines of cash with restricted cash, one without it is the balance sheet's cash."""
    worded = _of(lines, "cash_in_cash_flow_statement")
    if _of(lines, "restricted_cash") and any("restricted" in line.line.terms for line in worded):
        for line in worded:
            if "cash" in line.line.terms and not {"restricted", "total"} & {*line.line.terms}:
                line.concept = "cash"


def _owners_share_repeated(lines: Lines, whole: str, owners: str) -> None:
    """A statement may open with "Net income", and mean the owners' share."""
    stated = [line for line in lines if line.zone not in ("balances", "movements")]
    theirs = {amount for line in _of(stated, owners) for amount in line.line.amounts.values()}
    worded = [line for line in _of(stated, whole) if line.line.amounts]
    alike = [line for line in worded if {*line.line.amounts.values()} <= theirs]
    if len(alike) < len(worded):
        wholes = {a for line in worded if line not in alike for a in line.line.amounts.values()}
        for line in _of(lines, whole):
            amounts = {*line.line.amounts.values()}
            if line.zone == "movements" and len(amounts) == 1 and amounts <= theirs - wholes:
                alike.append(line)
        for line in alike:
            line.concept = owners


def _comprehensive_income_of_owners(lines: Lines) -> None:
    """A statement that starts from the owners' share of the profit ends with their share."""
    if lines[0].concept == "net_income" and not _of(lines, "comprehensive_income_of_nci"):
        for line in _of(lines, "comprehensive_income_including_nci"):
            line.concept = "comprehensive_income"


_RULES: tuple[Callable[[Lines], None], ...] = (
    _parts_of_revenue,
    _costs_named_as_revenue,
    _subtotals,
    _lines_worded_as_totals,
    _before_deductions,
    _arising_and_reclassified,
    _owners_share,
    _one_line_to_a_total,
    _only_revenue,
    _closing_cash,
)
