"""The concepts of a cash flow statement's lines, which depend on their activity."""

import re
from collections.abc import Iterator, Sequence

from tieout.ingest.facts.concepts.lines import Line, Placed
from tieout.text.concepts.chart import concept_placed
from tieout.text.terms import Words

_ACTIVITIES = {
    "operating": re.compile(r"operati|betrieblich|geschäftstätigkeit", re.I),
    "investing": re.compile(r"investing|investment activities|investitionst", re.I),
    "financing": re.compile(r"financing|finanzierungst", re.I),
}
_NET_FLOWS = {
    f"{part}{activity}_cash_flow": activity
    for activity in _ACTIVITIES
    for part in ("", "continuing_")
}
_SUPPLEMENTAL = re.compile(r"supplement|non-?cash (?:invest|financ|activ|transact)", re.I)
_CHANGES = re.compile(
    r"\W*(?:net |cash flows? (?:from|due to) )?(?:changes?|(?:in|de)creases?|movements?)\b"
    r"(?!.*\bin cash\b(?!.*(?:changes|from)))"
    r"|.*(?:working capital|changes? in .*(?:assets|liabilities))|veränderung",
    re.I,
)
_OF_CASH = ("cash_in_cash_flow_statement", "change_in_cash", "restricted_cash")
_AMONG_CHANGES = ("other_operating_adjustments", "pension_contributions", "deferred_tax")
_SHORT_LABEL = 3


def placed(lines: Sequence[Line]) -> Iterator[Placed]:
    heading: tuple[str, ...] = ()
    for line, zone in zip(lines, zones(lines), strict=True):
        terms = line.full_terms
        heading = line.headings[-1:] or heading
        if found := concept_placed(terms, ("cash flow",)):
            yield Placed(line, zone, found)
        elif zone == "working capital":
            groups = () if "change" in terms else heading
            yield Placed(line, zone, _operating(terms, is_change=True), groups)
        elif zone == "operating":
            is_change = "change" in terms and "fair" not in terms
            yield Placed(line, zone, _operating(terms, is_change=is_change))
        else:
            yield _by_label_or_heading(line, zone)


def zones(lines: Sequence[Line]) -> Iterator[str]:
    """For each line: its activity, "working capital", "cash" or "supplemental"."""
    totals = list(map(activity_totalled, lines))
    headed: str | None = None
    is_change = False
    for at, line in enumerate(lines):
        for heading in line.headings:
            is_change = bool(_CHANGES.match(heading))
            if _SUPPLEMENTAL.search(heading) and any(totals[:at]):
                headed = "supplemental"
            elif headed != "supplemental" and not is_change:
                headed = _activity(heading) or headed
        closing = next(filter(None, totals[at:]), None)
        is_unclosed = headed in _ACTIVITIES and headed not in totals
        zone = (
            (headed if is_unclosed else closing) or (None if headed in totals else headed) or "cash"
        )
        if (at == 0 or not closing) and concept_placed(line.terms, ("cash",)) in _OF_CASH:
            zone = "cash"
        elif is_change and zone not in ("investing", "financing"):
            zone = "working capital"
        yield zone
        is_change = is_change and not totals[at]


def activity_totalled(line: Line) -> str | None:
    """The activity whose net cash flow it is, if it is one."""
    return _NET_FLOWS.get(concept_placed(line.full_terms, ("cash flow",)) or "")


def _activity(text: str) -> str | None:
    return next((name for name, pattern in _ACTIVITIES.items() if pattern.search(text)), None)


def _operating(terms: Words, *, is_change: bool) -> str | None:
    change = concept_placed(terms, ("working capital",))
    adjustment = concept_placed(terms, ("results", "operating", "adjustments"))
    if adjustment == "deferred_tax":
        return change if {"payable", "current"} & {*terms} else adjustment
    if is_change and adjustment != "cash_generated_from_operations":
        return change or (adjustment if adjustment in _AMONG_CHANGES else None)
    return adjustment or change


def _by_label_or_heading(line: Line, zone: str) -> Placed:
    """A short label may need its heading: "Cash paid for: Interest", "Investments: Purchases"."""
    places = ("cash", "supplemental") if zone == "cash" else (zone,)
    own = concept_placed(line.full_terms, places)
    if own or len(line.terms) > _SHORT_LABEL or zone in line.heading_terms:
        return Placed(line, zone, own)
    within = (*line.terms, *line.heading_terms)
    found = concept_placed(within, ("cash flow", *places))
    # The parts of cash that are listed under it are not all of it.
    return Placed(line, zone, None if found in _OF_CASH else found, line.groups[-1:], "group")
