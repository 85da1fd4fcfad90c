"""The concepts of the lines of an income statement, of a statement of comprehensive income, or of
the two in one."""

from collections.abc import Iterator, Sequence

from tieout.ingest.facts.concepts.comprehensive import Topics
from tieout.ingest.facts.concepts.lines import Line, Placed
from tieout.text.concepts.chart import concept_placed
from tieout.text.concepts.wording import chart_terms
from tieout.text.terms import Words

_DILUTION = frozenset({"basic", "diluted"})
_SHARE_SUBHEADINGS = _DILUTION | {"continuing", "discontinued", "class"}
_COUNTS = frozenset({"weighted", "average", "number", "used", "outstanding", "dilutive"})
_OWNERS = frozenset({"nci", "shareholder", "parent", "company", "member", "controlling"})
_OPERATING_ENDS = ("operating_income", "ebit", "operating_expenses", "total_expenses")
_RESULTS = frozenset({"income", "comprehensive", "oci"})


def placed(lines: Sequence[Line], *, is_comprehensive: bool = False) -> Iterator[Placed]:
    named = [concept_placed(line.terms, ("income",)) for line in lines]
    # Lacking operating income, the total of expenses shows where the operating lines end.
    ends = (at for end in _OPERATING_ENDS for at in reversed(range(len(lines))) if named[at] == end)
    operating = next(ends, None)
    topics, shares, attribution = Topics(), _ShareHeadings(), _Attribution()
    is_after_profit = False
    for at, line in enumerate(lines):
        is_comprehensive = is_comprehensive or any(
            {"oci", "recyclable"} & {*chart_terms(heading)} for heading in line.headings
        )
        terms, groups = attribution.read(line)
        result = concept_placed(terms, ("results", "comprehensive"))
        if per_share := shares.place(line):
            yield per_share
        elif (not line.label and "attributable" in terms) or (groups and result == "oci"):
            # The shares' total repeats a line above. The owners' share of OCI has no concept.
            yield Placed(line, "results", None, groups)
        elif result and result != "oci_tax":
            is_after_profit = is_after_profit or result == "net_income_including_nci"
            yield Placed(line, "results", result, groups)
        elif is_comprehensive or (is_after_profit and topics.names_one(line)):
            yield topics.place(line)
        elif operating is None:
            yield _placed(line, ("income", "other income"))
        elif at < operating:
            yield _placed(line, ("income", "above operating income"))
        else:
            yield _placed(line, ("income", "below operating income", "other income"))


def _placed(line: Line, places: tuple[str, ...]) -> Placed:
    terms = line.full_terms
    if "tax" in line.heading_terms and {"current", "deferred"} & {*terms}:
        terms = (*terms, "tax")
    found = concept_placed(terms, places)
    if found == "other_operating_expenses" and "total" in terms and "operating" not in terms:
        found = None
    if found == "other_nonoperating_income" and "total" in terms:
        found = "nonoperating_income" if "below operating income" in places else None
    return Placed(line, "income", found)


class _Attribution:
    """Reads "Owners of the parent" as their share of the result above, or of its heading's."""

    def __init__(self) -> None:
        self._result: Words = ()
        self._heading: tuple[str, ...] = ()

    def read(self, line: Line) -> tuple[Words, tuple[str, ...]]:
        for heading in line.headings:
            self._heading = (heading,) if "attributable" in chart_terms(heading) else ()
        terms = line.full_terms
        if _RESULTS & {*terms}:
            self._result = self._result if "attributable" in terms else terms
            return terms, ()
        is_share = self._heading or terms == ("nci",) or terms[:1] == ("attributable",)
        if not is_share or not _OWNERS & {*terms}:
            return terms, ()
        said = chart_terms(self._heading[0]) if self._heading else ()
        whole = said if _RESULTS & {*said} else self._result
        stem = (term for term in whole if term not in ("including", "before", "nci"))
        return (*stem, "attributable", *terms), self._heading


class _ShareHeadings:
    """Follows the heading that speaks of shares, and one under it such as "Diluted"."""

    def __init__(self) -> None:
        self._headings: tuple[str, ...] = ()

    def place(self, line: Line) -> Placed | None:
        """The line, if it is an amount per share or a count of shares."""
        for heading in line.headings:
            said = {*chart_terms(heading)}
            if _speaks_of_shares(said):
                self._headings = (heading,)
            else:
                is_under = self._headings and said & _SHARE_SUBHEADINGS
                self._headings = (self._headings[0], heading) if is_under else ()
        own = {*line.terms}
        above = [term for heading in self._headings for term in chart_terms(heading)]
        if _speaks_of_shares(own):
            above = [term for term in above if term in _DILUTION]
        elif not (self._headings and _is_under_shares(line)):
            # "Earnings per share" may itself have been read as a line, or be no row at all.
            if not own or not own <= _DILUTION:
                self._headings = ()
                return None
            above = list(line.heading_terms)
        if own & {*_DILUTION, "dividend", "dilutive"}:
            above = [term for term in above if term not in _DILUTION]
        terms = (*line.terms, *above)
        zone = "share counts" if _COUNTS & {*terms} else "per share"
        is_said = {"share", "dilutive"} & {*terms}
        found = concept_placed(terms, (zone,)) if is_said else None
        return Placed(line, zone, found, self._headings if above else ())


def _speaks_of_shares(terms: set[str]) -> bool:
    return {"per", "share"} <= terms or bool(terms & _COUNTS and terms & {"share", "dilutive"})


def _is_under_shares(line: Line) -> bool:
    """Under such a heading, even "Net income" is per share if it is printed as cents are."""
    has_cents = all(amount.as_tuple().exponent in (-2, -3, -4) for amount in line.amounts.values())
    return has_cents or bool(line.headings) or bool({*line.terms} & _SHARE_SUBHEADINGS)
