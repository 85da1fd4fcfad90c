"""The concepts of the lines of other comprehensive income, of which many name no topic."""

from tieout.ingest.facts.concepts.lines import Line, Placed
from tieout.text.concepts.chart import concept_placed
from tieout.text.concepts.wording import chart_terms
from tieout.text.terms import Words

PARTS = ("other comprehensive income",)

# Each topic's concept, and a term that names it.
_TOPICS = {
    "oci_pensions": "pension",
    "oci_net_investment_hedges": "nih",
    "oci_hedges": "derivative",
    "oci_translation": "translation",
    "oci_securities": "security",
}
# A line with one of these, and no topic of its own, goes on with that of the line above.
_GOES_ON = frozenset({"reclassification", "change", "amortization", "tax"})


class Topics:
    """Takes the lines in order."""

    def __init__(self) -> None:
        self._heading: tuple[str, ...] = ()
        self._topic: str | None = None

    def names_one(self, line: Line) -> bool:
        return _topic_of(line.terms) is not None

    def place(self, line: Line) -> Placed:
        for heading in line.headings:
            self._topic = _topic_of(chart_terms(heading))
            self._heading = (heading,) if self._topic else ()
        terms, own = line.terms, _topic_of(line.terms)
        is_headed = bool(line.headings) or any(heading in line.groups for heading in self._heading)
        # What exchange rates did to the plans is no translation of foreign operations.
        is_of_plans = self._topic == "oci_pensions" and is_headed and self._heading
        if own == "oci_translation" and is_of_plans and "translation" not in terms:
            return Placed(line, "comprehensive", None, self._heading)
        if own and own != self._topic:
            self._topic, self._heading = own, ()
        is_tax = _is_tax(terms) or _is_tax(line.heading_terms)
        if "recyclable" in terms or (is_tax and not own and {"oci", "item", "total"} & {*terms}):
            found = concept_placed(terms, ("comprehensive",)) if is_tax else None
            return Placed(line, "comprehensive", found)
        goes_on = own or (is_headed and self._heading) or _GOES_ON & {*terms}
        is_other = not own and "other" in (*terms[:1], *terms[-1:])
        if not self._topic or not goes_on or is_other:
            return Placed(line, "comprehensive", concept_placed(terms, ("comprehensive", *PARTS)))
        is_recycled = line.heading_terms[:1] == ("reclassification",)
        within = (
            *(("tax",) if is_tax else ()),
            *terms,
            _TOPICS[self._topic],
            *(("reclassification",) if is_recycled else ()),
        )
        groups = line.groups[-1:] if is_recycled else () if own else self._heading
        return Placed(line, "comprehensive", concept_placed(within, PARTS), groups)


def _is_tax(terms: Words) -> bool:
    return "tax" in terms and terms[0] in ("tax", "provision", "benefit", "related", "deferred")


def _topic_of(terms: Words) -> str | None:
    found = concept_placed(tuple(term for term in terms if term != "tax"), PARTS) or ""
    return next((topic for topic in _TOPICS if found.startswith(topic)), None)
