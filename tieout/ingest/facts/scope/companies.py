"""Tables of several companies, and long tables whose key columns say whose each row is."""

import re
from functools import lru_cache

from tieout.domain.document import Profile, Row, Table
from tieout.ingest.facts.scope.axes import entity_of
from tieout.ingest.facts.scope.basis import basis_of
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.wording import bare, is_total, is_whole
from tieout.ingest.profile.legal_names import has_legal_form, key_of
from tieout.ingest.profile.legal_names import is_name as names_someone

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
_HOLDINGS = re.compile(
    r"\b(?:holdings?|held|portfolio|investments?|weight|fair value|market value|valuation|carrying"
    r"|ownership|voting|interest|subsidiar\w+|associates?|bonds?|net assets)\b",
    re.I,
)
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
        self._profile, self._depth = profile, len(table.headers[0])
        heads = " ".join([table.title, *(head for path in table.headers for head in path)])
        left_out = ["company"] if _HOLDINGS.search(heads) and is_in_report else []
        if re.search(
            r"(?i)\b(?:holdings?|held|weight|portfolio)\b", heads.replace(table.title, "")
        ):
            left_out = ["company"]

        def aspect(head: str) -> str | None:
            found = (name for name, words in _KEYS.items() if words.fullmatch(bare(head) or head))
            return next((name for name in found if name not in left_out), None)

        corner = [aspect(head) for head in table.headers[0]]
        self._levels = {level: name for level, name in enumerate(corner) if name}
        others = ((at, aspect(path[-1])) for at, path in enumerate(table.headers) if at and path)
        self._columns = {} if is_in_report else {at: name for at, name in others if name}
        if is_in_report:
            self._levels = {at: name for at, name in self._levels.items() if name == "company"}

    def __bool__(self) -> bool:
        return bool(self._levels or self._columns)

    def values(self, row: Row) -> tuple[tuple[str, str], ...]:
        path = row.cells[0].row_path[-self._depth :]
        levels = self._levels.items() if len(path) == self._depth else ()
        texts = (cell for cell in row.cells if cell.column in self._columns and cell.value is None)
        return (
            *((name, path[level]) for level, name in levels),
            *((self._columns[cell.column], cell.text) for cell in texts),
        )

    def clue(self, values: tuple[tuple[str, str], ...]) -> Clue:
        clue, members = Clue("row"), {}
        # A company's name is preferred to its ticker.
        for aspect, text in sorted(values, key=lambda pair: len(pair[1])):
            if aspect == "company":
                said = company_clue(text, self._profile)
                clue = clue._replace(company=said.company, doubts=said.doubts)
            elif aspect == "basis" and (basis := basis_of(text, is_head=True)):
                clue = clue._replace(basis=basis)
            elif aspect == "basis":
                clue = clue._replace(doubts=(*clue.doubts, "basis"))
                members["scenario"] = text
            elif text and not (is_total(text) or is_whole(text) or text.lower() == "all"):
                members[aspect] = (aspect == "entity" and entity_of(text)) or text
        return clue._replace(members=tuple(members.items()))
