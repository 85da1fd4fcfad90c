"""Inline XBRL: each tagged figure with its context and unit, and what a filing says it is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from lxml import etree

from tieout.domain.tag import Tag
from tieout.ingest.readers import Declared
from tieout.ingest.readers.html.appearance import is_unseen, strikes
from tieout.ingest.readers.html.css import StyleSheet
from tieout.ingest.readers.html.transforms import transformed
from tieout.ingest.readers.html.tree import Element, attribute, name_of, text_of
from tieout.text.clean import tidy
from tieout.text.names import share_symbols
from tieout.text.periods import read_parts

_DAYS_A_YEAR = range(351, 380)
# The concepts of the SEC's, the UK's, the European and the Dutch taxonomies, the best first.
_COMPANY = (
    "EntityRegistrantName",
    "EntityCurrentLegalOrRegisteredName",
    "NameOfReportingEntityOrOtherMeansOfIdentification",
    "LegalEntityName",
)
_PERIOD_END = (
    "DocumentPeriodEndDate",
    "EndDateForPeriodCoveredByReport",
    "BalanceSheetDate",
    "DateOfEndOfReportingPeriod2013",
    "DateOfEndOfReportingPeriod",
)
_NIL = ("{http://www.w3.org/2001/XMLSchema-instance}nil", "xsi:nil")


@dataclass(frozen=True, slots=True)
class _Context:
    start: date | None = None
    end: date | None = None
    members: tuple[str, ...] = ()


class FactReader:
    def __init__(self, root: Element, styles: StyleSheet) -> None:
        self._styles = styles
        self._misformatted = self._without_context = 0
        self._contexts: dict[str, _Context] = {}
        self._units: dict[str, str] = {}
        self._statements: dict[str, list[Element]] = defaultdict(list)
        self._continuations: dict[str, Element] = {}
        for element in root.iter():
            name = name_of(element)
            if name == "context":
                self._contexts[attribute(element, "id")] = _context(element)
            elif name == "unit":
                self._units[attribute(element, "id")] = _unit(element)
            elif name == "ix:nonnumeric":
                self._statements[_local(attribute(element, "name"))].append(element)
            elif name == "continuation":
                self._continuations[attribute(element, "id")] = element

    def warnings(self) -> Iterator[str]:
        """About the facts that have been read."""
        if count := self._misformatted:
            yield f"{count:,} of the XBRL tags hold text that their format does not explain"
        if count := self._without_context:
            yield (
                f"{count:,} of the XBRL tags name a context that the file lacks, "
                "and so give no period"
            )

    def fact(self, element: Element) -> Tag:
        value = None
        self._without_context += attribute(element, "contextRef") not in self._contexts
        if not any(element.get(name) in ("true", "1") for name in _NIL):
            value = transformed(self._text(element), attribute(element, "format"))
            self._misformatted += value is None
        if value and attribute(element, "sign") == "-":
            value = value.copy_negate()
        scale = attribute(element, "scale")
        context = self._context_of(element)
        return Tag(
            attribute(element, "name"),
            value,
            int(scale) if re.fullmatch(r"[-+]?\d\d?", scale) else 0,
            self._units.get(attribute(element, "unitRef")),
            context.start,
            context.end,
            context.members,
        )

    def declared(self) -> Declared:
        end = self._period_end()
        year = self._stated("DocumentFiscalYearFocus")
        quarter = re.fullmatch(r"Q([1-4])", self._stated("DocumentFiscalPeriodFocus"))
        return Declared(
            company=self._stated(*_COMPANY) or None,
            form=self._stated("DocumentType") or None,
            period_end=end,
            fiscal_year=int(year) if re.fullmatch(r"(?:19|20)\d\d", year) else None,
            quarter=int(quarter[1]) if quarter else None,
            tickers=share_symbols(self._all_stated("TradingSymbol")),
            former_names=tuple(self._all_stated("EntityInformationFormerLegalOrRegisteredName")),
        )

    def _all_stated(self, concept: str) -> Iterator[str]:
        """The texts of a concept's tags, but for those of another entity in the same filing."""
        for tag in self._statements.get(concept, ()):
            is_anothers = any("LegalEntityAxis" in m for m in self._context_of(tag).members)
            if not is_anothers and not self._is_struck(tag) and (text := self._text(tag)):
                yield text

    def _first(self, *concepts: str) -> Element | None:
        """A tag whose context has a member is of a subsidiary or a segment, and comes last."""
        tags = (tag for concept in concepts for tag in self._statements.get(concept, ()))
        live = (tag for tag in tags if not self._is_struck(tag) and self._text(tag))
        return min(live, key=lambda tag: bool(self._context_of(tag).members), default=None)

    def _stated(self, *concepts: str) -> str:
        """The best tag's text, with that of its continuations."""
        parts: list[Element] = []
        part = self._first(*concepts)
        while part is not None and part not in parts:
            parts.append(part)
            following = attribute(part, "continuedAt")
            part = self._continuations.get(following) if following else None
        text = ""
        for before, part in zip([None, *parts], parts, strict=False):
            # A word may be split between two tags that touch.
            touches = before is not None and before.getnext() is part and not before.tail
            if not self._is_struck(part):
                text += ("" if touches else " ") + "".join(self._pieces(part))
        return tidy(text)

    def _text(self, element: Element) -> str:
        return tidy("".join(self._pieces(element))) if len(element) else text_of(element)

    def _pieces(self, tag: Element) -> Iterator[str]:
        """A tag's text, less what is excluded from it, struck out or not displayed."""
        events = etree.iterwalk(tag, events=("start", "end"))
        for event, part in events:
            style = self._styles.declared(part, name := name_of(part))
            if name == "br" or style.get("display") == "block":
                yield " "
            if event == "end":
                yield "" if part is tag else part.tail or ""
            elif name == "exclude" or strikes(name, style) or is_unseen(part, name, style):
                events.skip_subtree()
            else:
                yield part.text or ""

    def _is_struck(self, element: Element) -> bool:
        names = ((outer, name_of(outer)) for outer in element.iterancestors())
        return any(strikes(name, self._styles.declared(outer, name)) for outer, name in names)

    def _context_of(self, element: Element | None) -> _Context:
        reference = "" if element is None else attribute(element, "contextRef")
        return self._contexts.get(reference, _Context())

    def _period_end(self) -> date | None:
        """The tag's context tells where its text does not, as with "01/02/24"."""
        printed = read_parts(self._stated(*_PERIOD_END)).end
        tagged = self._context_of(self._first(*_PERIOD_END, *_COMPANY)).end
        return printed or tagged or self._last_year_end()

    def _last_year_end(self) -> date | None:
        """Where no tag gives the period, an annual report's latest span is a whole year."""
        spans = [(c.end, c.end - c.start) for c in self._contexts.values() if c.start and c.end]
        end, length = max(spans, default=(None, timedelta()))
        return end if length.days in _DAYS_A_YEAR else None


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _context(element: Element) -> _Context:
    days: dict[str, date | None] = {}
    members = []
    for part in element.iter():
        name = name_of(part)
        if name in ("explicitmember", "typedmember"):
            members.append(f"{attribute(part, 'dimension')}={text_of(part)}")
        elif name in ("startdate", "enddate", "instant"):
            days[name] = _day(text_of(part), is_end=name != "startdate")
    return _Context(days.get("startdate"), days.get("enddate") or days.get("instant"), (*members,))


def _day(text: str, *, is_end: bool) -> date | None:
    """A period that ends at the first moment of a day ends with the day before."""
    try:
        return date.fromisoformat(text[:10]) - timedelta(is_end and text[10:19] == "T00:00:00")
    except (ValueError, OverflowError):
        return None


def _unit(element: Element) -> str:
    return "/".join(_local(text_of(part)) for part in element.iter() if name_of(part) == "measure")
