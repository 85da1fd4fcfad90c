"""The concepts of the lines of a statement of changes in equity.

As in XBRL, a component's balance is equity, and the component is one of its dimensions.
"""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.document import Cell
from tieout.ingest.facts.concepts.comprehensive import PARTS
from tieout.ingest.facts.concepts.lines import Line, Placed
from tieout.text.concepts import chart
from tieout.text.concepts.chart import concept_placed
from tieout.text.concepts.wording import chart_terms
from tieout.text.line_labels import is_only_period

_AT_A_DAY = frozenset({"balance", "beginning", "end"})
_WHOLES = ("total_equity", "shareholders_equity", "noncontrolling_interests", "temporary_equity")
_OF_OCI = frozenset({"translation", "unrealized", "actuarial", "derivative", "pension"})
_BEFORE_A_DAY = re.compile(r"^(?:(?:as )?(?:at|of)|stand(?: am| zum)?|(?:total )?equity)\W+", re.I)
_COUNTS_SHARES = re.compile(
    r"^shares$|^(?:number|no\.)(?: of|$)|\bnumber of|shares outstanding|outstanding shares", re.I
)
_NOT_OUTSTANDING = re.compile(r"treasury|preferred|issued|warrant|eigene", re.I)


def placed(lines: Sequence[Line]) -> Iterator[Placed]:
    heading: tuple[str, ...] = ()
    component: str | None = None
    for line in lines:
        # A heading over a balance names a component, in a statement that takes them one by one.
        if line.headings and _is_balance(line):
            component = concept_placed(chart_terms(line.headings[-1]), ("equity",))
            heading = line.headings[-1:] if component else ()
        own = concept_placed(tuple(t for t in line.terms if t not in _AT_A_DAY), ("equity",))
        if "per" in line.terms and "dividend" in line.terms and not re.search(r"\d", line.label):
            yield Placed(line, "per share", concept_placed(line.terms, ("per share",)))
        elif own in _WHOLES and "equity" in line.terms and _is_balance(line):
            heading, component = (), None
            yield Placed(line, "balances", own)
        elif (
            own == "share_capital"
            and line.terms == ("common", "share")
            and "dividend" not in line.heading_terms
        ):
            # A component that did not move has one line.
            yield Placed(line, "balances", "shareholders_equity", component=line.label)
        elif _is_balance(line) and component and component not in _WHOLES:
            yield Placed(line, "balances", "shareholders_equity", heading, component=heading[0])
        elif _is_balance(line):
            yield Placed(line, "balances", component or "total_equity", heading)
        else:
            yield Placed(line, "movements", _movement(line, component), heading)


def counts_shares(cell: Cell) -> bool:
    heads = (*cell.column_path[-1:], *cell.row_path[:-1])
    return cell.unit == "shares" or any(map(_COUNTS_SHARES.search, heads))


def counted(concept: str, cell: Cell) -> str | None:
    """The concept of a line's figure in a column of shares."""
    if (entry := chart()[concept]).kind != "balance":
        return entry.counted
    is_other = _NOT_OUTSTANDING.search(f"{cell.column_label} {cell.row_label}")
    return None if is_other else "shares_outstanding"


def _movement(line: Line, component: str | None) -> str | None:
    terms = line.full_terms
    if component == "noncontrolling_interests" and not (_OF_OCI | {"other"}) & {*terms}:
        terms = (*terms, "nci")
    elif "dividend" in line.heading_terms and len(terms) < 3:
        terms = (*terms, "dividend")
    found = concept_placed(terms, ("results", "comprehensive", "movements"))
    if not found and _OF_OCI & {*terms}:
        return concept_placed(terms, PARTS)
    return None if found == "oci_tax" else found


def _is_balance(line: Line) -> bool:
    terms = line.terms
    if _AT_A_DAY & {*terms}:
        return not {"adjustment", "effect", "adoption"} & {*terms}
    if "equity" in terms and terms[0] in ("total", "equity", "shareholder"):
        return concept_placed(terms, ("equity",)) in _WHOLES or _is_a_day(line.label)
    return _is_a_day(line.label)


def _is_a_day(label: str) -> bool:
    return bool(re.search(r"\d", label)) and is_only_period(_BEFORE_A_DAY.sub("", label))
