"""Tables that are of another entity than the group: its parent alone, a subsidiary, an investee."""

import re
from collections.abc import Sequence

from tieout.domain.document import Profile
from tieout.ingest.facts.scope.axes import PARENT
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.companies import is_issuer
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.wording import RESULT, bare, is_measure, is_whole, key
from tieout.ingest.profile.legal_names import mentions_in

_ACCOUNTS = (
    r"(?:\w+ ){0,2}(?:balance sheets?|statements?|accounts|cash flows?|financial (?:information"
    r"|results|position)|disclosures?|information)"
)
_PARENT_ONLY = re.compile(
    rf"\bparent(?: company| entity)?[- ]only|\(parent(?: company)?\)|financial information of "
    rf"(?:the )?(?:registrant|parent)|(?<!of the )(?<!of )\bparent (?:company |entity )?{_ACCOUNTS}"
    rf"|\b(?:stand-?alone|unconsolidated|non-consolidated|separate) (?:\w+ )?(?:financial )?"
    r"(?:balance sheet|statement|results|cash flow|income statement)"
    r"|^(?:notes to )?(?:the )?company (?:balance sheet|statements? of|cash flow|income statement"
    r"|financial statements|accounts)|(?:^|[-–—] )(?:(?:the )?parent(?: company)?|company)$"
    r"|\beinzelabschluss",
    re.I,
)
_CONSOLIDATED = re.compile(r"(?<!non-)\b(?:consolidated|group)\b|konzern", re.I)
_BOTH = re.compile(r"\b(?:group|consolidated) and (?:parent|company|separate|stand)", re.I)
_AFTER_THE_ACCOUNTS = re.compile(
    r"\b(?:five|ten|\d+)[- ]year|(?:share|stock)holder information|investor"
    r"|alternative performance"
    r"|glossary|(?:remuneration|compensation|governance) report|^item \d|^part [iv]+"
    r"|(?<!non-)consolidated",
    re.I,
)
_NOTES = re.compile(r"notes to\b", re.I)
_NOTE_NUMBER = re.compile(r"(?:note\s+)?(\d{1,2})\b[.:]?\s", re.I)
_SUMMARISED = re.compile(
    r"\b(?:summari[sz]ed|summary|condensed|combined)\b[^|]{0,40}\b(?:financial (?:information|data"
    r"|statements)|balance sheets?|statements? of|income statements?|results of)",
    re.I,
)
_OTHER_ENTITIES = {
    name: re.compile(words, re.I)
    for name, words in {
        "Guarantors": r"\bguarantor|\bobligor",
        "Equity-method investees": r"equity[- ](?:method|accounted|affiliate|compan)|\binvestees?\b"
        r"|\bassociates?\b|joint ventures?|unconsolidated (?:affiliate|entit)|\baffiliates\b",
        "Subsidiaries": r"\bsubsidiar(?:y|ies)\b|non-?controlling interests",
    }.items()
}
# Topics whose tables have the lines of a statement, but for something less than the company.
_OF_SOMETHING_ELSE = re.compile(
    r"discontinued op|held[- ]for[- ]sale|disposal group|variable interest|(?-i:\bVIEs?\b)"
    r"|purchase (?:price|consideration)|assets acquired|acquisition date|acquiree|consolidating"
    r"|\binvestees?\b|\bassociates\b|joint (?:ventures?|operations?)|deed of cross|closed group"
    r"|guarantor|business combination|\b(?:acquisition|disposal|sale) of (?-i:[A-Z])|\bpeers?\b",
    re.I,
)
_NEAR = 3


def entities_of(tables: Sequence[Placed], profile: Profile) -> dict[int, Clue]:
    """By table: the entity that it is of, if that is not the group."""
    found: dict[int, Clue] = {}
    statements = _statement_entities(tables, profile)
    # Whose accounts the notes belong to. `note` is the last one's number, `opening` that of the
    # note in which those accounts began, and `since` counts the tables since a statement.
    zone: str | None = None
    since, note, opening = _NEAR + 1, 0, 0
    for placed in tables:
        for heading in placed.new_headings:
            number = _NOTE_NUMBER.match(heading)
            note = int(number[1]) if number else note
            opening = 0 if note < opening or _NOTES.match(heading) else opening
            if 0 < opening < note or _AFTER_THE_ACCOUNTS.search(heading):
                zone = None
            if _NOTES.match(heading) and _PARENT_ONLY.search(heading):
                zone = PARENT
        if placed.table.statement:
            name = statements[placed.at]
            # Notes that follow the statements of both the group and the parent are the group's.
            zone = name if since > _NEAR or zone == name else None
            since, opening = 0, note
        else:
            since += 1
            name = _titled_entity(placed) or (None if _says_group(placed) else zone)
        if name:
            found[placed.at] = Clue("heading", members=(("entity", name),))
    return found


def _statement_entities(tables: Sequence[Placed], profile: Profile) -> dict[int, str | None]:
    statements = [placed for placed in tables if placed.table.statement]
    found: dict[int, str | None] = {}
    consolidated: set[str | None] = set()
    before: Placed | None = None
    for placed in statements:
        title = " ".join([*placed.titles[:2], *placed.table.headers[0]])
        heads = (head for path in placed.columns.values() for head in path)
        is_group = bool(_CONSOLIDATED.search(title)) or any(map(is_whole, heads))
        is_far = before is not None and placed.table.page - before.table.page > _NEAR
        names = [found.name for line in placed.titles for found in mentions_in(line)]
        if _is_parent_only(placed):
            name: str | None = PARENT
        elif names and profile.company and not _names_issuer(placed, names, profile):
            name = names[0] if found else None
        elif is_group or not before:
            name = None
        elif is_far:
            # A second set of accounts that does not say "consolidated", after one that does.
            name = PARENT if placed.table.statement in consolidated else None
        else:
            name = found[before.at]
        if is_group and not name:
            consolidated.add(placed.table.statement)
        found[placed.at], before = name, placed
    return found


def _names_issuer(placed: Placed, names: list[str], profile: Profile) -> bool:
    title = key(placed.table.title)
    return any(is_issuer(name, profile) for name in names) or key(profile.company or "") in title


def _is_parent_only(placed: Placed) -> bool:
    """The nearest line that says either "consolidated" or "parent company" decides."""
    above = (heading.text for heading in reversed(placed.headings))
    # Over names, a corner that says "Company" heads them.
    has_items = 2 * sum(is_measure(path[-1]) for path in placed.rows.values()) > len(placed.rows)
    corner = placed.table.headers[0] if has_items else ()
    corner = () if len(corner) > 1 and corner[0].lower() == "company" else corner
    for line in (*corner, *placed.titles, *above):
        if _BOTH.search(line):
            return False
        if _PARENT_ONLY.search(bare(line)):
            return True
        if _CONSOLIDATED.search(line) and (placed.table.statement or is_whole(bare(line))):
            return False
    return False


def _says_group(placed: Placed) -> bool:
    return any(_CONSOLIDATED.match(line) for line in placed.titles[:1])


def _titled_entity(placed: Placed) -> str | None:
    if _is_parent_only(placed) or _PARENT_ONLY.search(placed.caption):
        return PARENT
    has_lines = any(
        RESULT.search(p[-1]) or "current" in p[-1].lower() for p in placed.rows.values()
    )
    if has_lines and _SUMMARISED.search(placed.subject):
        for text in (placed.subject, placed.topic):
            if name := next(
                (n for n, words in _OTHER_ENTITIES.items() if words.search(text)), None
            ):
                return name
    return None


def is_of_other_entities(placed: Placed) -> bool:
    return any(words.search(placed.topic) for words in _OTHER_ENTITIES.values())


def is_summary_of_others(placed: Placed) -> bool:
    return bool(_SUMMARISED.search(placed.subject)) and is_of_other_entities(placed)


def is_of_something_else(placed: Placed) -> bool:
    """Whether it may be of less than the company, though none of its labels says so."""
    above = [*placed.titles, *(heading.text for heading in placed.headings[-1:])]
    if any(_BOTH.search(line) and not is_whole(line) for line in above):
        return True
    return not placed.table.statement and bool(_OF_SOMETHING_ELSE.search(placed.topic))
