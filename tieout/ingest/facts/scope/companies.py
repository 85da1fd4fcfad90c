"""Tables of several companies, and long tables whose key columns say whose each row is."""

import re
from functools import lru_cache

from tieout.domain.document import Profile, Row, Table
from tieout.ingest.facts.concepts.lines import is_figure
from tieout.ingest.facts.scope.axes import entity_of
from tieout.ingest.facts.scope.basis import basis_of
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.wording import bare, is_date, is_measure, is_total, is_whole
from tieout.ingest.profile.legal_names import has_legal_form, key_of
from tieout.ingest.profile.legal_names import is_name as names_someone
from tieout.text.units import is_unit_note

_KEYS = {
    aspect: re.compile(rf"(?:{words})(?:[ _]name)?", re.I)
    for aspect, words in {
        "company": r"company|issuer|registrant|firm|peers?|competitor|ticker|symbol|unternehmen",
        "entity": r"(?:legal[ _])?entity|subsidiary|gesellschaft",
        "segment": r"(?:(?:business|operating|reportable)[ _])?segment|division"
        r"|business(?:[ _](?:unit|line|area))?",
        "geography": r"region|country|geography|territory|land",
        "product": r"product(?:[ _](?:line|group|category|family))?|brand",
        "department": r"department|cost[ _]cent(?:er|re)",
        "customer": r"customer|client",
        "basis": r"scenario|basis|version",
    }.items()
}
# A list of holdings names companies, but its figures are the holder's.
_HELD = re.compile(r"\b(?:holdings?|held|weight|portfolio|ownership|voting)\b", re.I)
_OWNED = re.compile(
    r"\b(?:investments?|fair value|market value|valuation|carrying|interest|subsidiar\w+"
    r"|associates?|bonds?|net assets)\b",
    re.I,
)
# Any other column of text may part the figures in a way that is not known.
_NO_KEY = re.compile(
    r"item|account|metric|measure|line|name|label|description|concept|kpi|indicator"
    r"|unit|currency|scale|note|comment|source|sector|industry|isin|\bid\b"
    r"|illions|thousands|position|konto",
    re.I,
)
_DATES = re.compile(r"year|quarter|qtr|month|date|period|\bfy|jahr|quartal|monat|datum", re.I)
_UNKNOWN = "unknown"
_ABOUT_A_COMPANY = re.compile(
    r"\b(?:to|from|in|by|for|with|attributable|(?:share|stock)(?:hold|own)ers)\b", re.I
)
_NO_COMPANY = re.compile(r"\b(?:total|average|mean|median|sum|peers?|others?|index)\b", re.I)


_key = lru_cache(maxsize=16384)(key_of)


@lru_cache(maxsize=16384)
def is_legal_name(label: str) -> bool:
    is_named = len(label) < 90 and has_legal_form(label) and names_someone(label)
    return is_named and not _ABOUT_A_COMPANY.search(label)


def is_issuer(name: str, profile: Profile) -> bool:
    own = (profile.company or "", *profile.names, *profile.tickers)
    return bool(_key(name)) and _key(name) in map(_key, own)


def company_clue(name: str, profile: Profile) -> Clue:
    """An average of peers is nobody's figure."""
    if _NO_COMPANY.search(name) and not is_legal_name(name):
        return Clue("row", doubts=("company", "dimensions"))
    return Clue("row", profile.company if is_issuer(name, profile) else name)


class KeyColumns:
    """The columns whose heads are "Company", "Segment", "Scenario" and the like."""

    def __init__(self, table: Table, profile: Profile, is_in_report: bool) -> None:
        self._profile = profile
        heads = " ".join(head for path in table.headers for head in path)
        is_of_holdings = _HELD.search(heads) or (
            is_in_report and _OWNED.search(f"{table.title} {heads}")
        )
        # A report's own tables are read by their labels, as those have groups and totals.
        wanted = {"company"} if is_in_report else _KEYS.keys()
        wanted = wanted - {"company"} if is_of_holdings else wanted

        def aspect(head: str) -> str | None:
            said = bare(head) or head
            found = (name for name in _KEYS if name in wanted and _KEYS[name].fullmatch(said))
            is_idle = not head or _NO_KEY.search(head) or _DATES.search(head) or is_measure(said)
            return next(found, None if is_idle else _UNKNOWN)

        corner = (head for head in table.headers[0] if not _DATES.search(head))
        others = ((at, aspect(path[-1])) for at, path in enumerate(table.headers) if at and path)
        self._levels = [aspect(head) for head in corner if not is_unit_note(head)]
        self._columns = {at: name for at, name in others if name and not is_in_report}
        if {*self._levels, *self._columns.values()} <= {None, _UNKNOWN}:
            self._levels, self._columns = [], {}

    def __bool__(self) -> bool:
        return bool(self._levels or self._columns)

    def values(self, row: Row) -> tuple[tuple[str, str], ...]:
        """Each aspect with its text. Dates are passed over, as several may be joined in one."""
        path = [label for label in row.cells[0].row_path if not is_date(label)]
        if len(path) >= len(self._levels):
            labels = zip(self._levels, path[len(path) - len(self._levels) :], strict=True)
            found = [(aspect, label) for aspect, label in labels if aspect]
        else:
            found = [(aspect, "") for aspect in self._levels if aspect]
        texts = (cell for cell in row.cells if cell.column in self._columns and not is_figure(cell))
        return (*found, *((self._columns[cell.column], cell.text) for cell in texts))

    def clue(self, values: tuple[tuple[str, str], ...]) -> Clue:
        clue, members = Clue("row"), {}
        # A company's name is preferred to its ticker.
        for aspect, text in sorted(values, key=lambda pair: len(pair[1])):
            if aspect == "company" and text:
                said = company_clue(text, self._profile)
                clue = clue._replace(company=said.company, doubts=clue.doubts + said.doubts)
            elif aspect == _UNKNOWN or not text:
                doubted = aspect if aspect in ("company", "basis") else "dimensions"
                clue = clue._replace(doubts=(*clue.doubts, doubted))
            elif aspect == "basis" and (basis := basis_of(text, is_head=True)):
                clue = clue._replace(basis=basis)
            elif aspect == "basis":
                clue = clue._replace(doubts=(*clue.doubts, "basis"))
                members["scenario"] = text
            elif not (is_total(text) or is_whole(text) or text.lower() == "all"):
                members[aspect] = (aspect == "entity" and entity_of(text)) or text
        return clue._replace(members=tuple(members.items()))
