"""Whose each document is and what it reports on, by its profile and by its file's name.

Either may be wrong or silent, so both are kept.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath

from tieout.domain.inventory import StoredDocument
from tieout.domain.period import Period
from tieout.domain.search import Scope
from tieout.retrievers.auto.report_types import ANNUAL, INTERIM, PERIODIC, types_named
from tieout.retrievers.layered import LayeredView
from tieout.text.keywords import fold, with_digraphs
from tieout.text.names import located_words, name_words
from tieout.text.periods import read_parts, without_periods

_CATALOGUES_KEPT = 4
_SAY_NOTHING = frozenset(
    "annual report reports accounts financial statements results quarterly interim dated final "
    "draft copy scan document doc file extract form the of en de pdf".split()
)


@dataclass(frozen=True, slots=True, eq=False)
class Report:
    """`filed_as` is the period in its file's name. `file_words` are the other words there."""

    document: StoredDocument
    issuer: str
    types: frozenset[str]
    filed_as: Period | None
    file_words: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def periods(self) -> list[Period]:
        return [period for period in (self.document.profile.period, self.filed_as) if period]

    @property
    def is_periodic(self) -> bool:
        """Whether its company and period say what it is. A product sheet's title does."""
        return bool(self.types & PERIODIC)

    @property
    def is_described(self) -> bool:
        return bool(self.types or self.periods or self.document.profile.company)

    @property
    def until(self) -> date:
        """The last day that it reports on, as nearly as that is known."""
        if ends := [period.end for period in self.periods if period.end]:
            return max(ends)
        if not self.periods:
            return date.min
        return self.document.profile.calendar.last_day(self.periods[0])


class Catalogue:
    """A collection of passages has no issuer or period, and is left out."""

    def __init__(self, documents: Iterable[StoredDocument]) -> None:
        found = _adopted([_report(d) for d in documents if d.profile.type != "collection"])
        self.reports = sorted(found, key=lambda report: report.until, reverse=True)
        self.by_name = {report.name: report for report in found}
        self.by_id = {report.document.id: report for report in found}
        self.by_issuer: dict[str, list[Report]] = defaultdict(list)
        # Each way of naming an issuer, folded and without its spaces.
        self.names: dict[str, set[str]] = defaultdict(set)
        self.file_names: dict[str, set[Report]] = defaultdict(set)
        self.companies: dict[str, tuple[str, ...]] = {}
        # "Disney" for Walt Disney and "Pepsi" for PepsiCo.
        self.name_parts: dict[str, set[str]] = defaultdict(set)
        self.tickers: dict[str, frozenset[Report]] = {}  # Filled in as questions ask.
        for report in self.reports:
            self.by_issuer[report.issuer].append(report)
            for run in _runs(report.file_words):
                self.file_names[run].add(report)
            if name := name_words(company := report.document.profile.company or ""):
                self.companies[report.issuer] = name
                for spelled in map(name_words, spellings_of(company)):
                    for length in range(1, len(spelled) + 1):
                        self.names["".join(spelled[:length])].add(report.issuer)
                for part in (*name[1:], name[0].removesuffix("co"), name[0].removesuffix("corp")):
                    self.name_parts[part].add(report.issuer)

    def within(self, scope: Scope) -> list[Report]:
        """The latest first."""
        names = None if scope.documents is None else set(scope.documents)
        return [report for report in self.reports if names is None or report.name in names]


_kept: dict[frozenset[str], Catalogue] = {}
_keeping = threading.Lock()


def catalogue_of(view: LayeredView) -> Catalogue:
    """An id changes with its document's name and profile, so the ids tell if one is current."""
    documents = view.documents(Scope())
    ids = frozenset(document.id for document in documents)
    if catalogue := _kept.get(ids):
        return catalogue
    catalogue = Catalogue(documents)
    with _keeping:
        _kept[ids] = catalogue
        while len(_kept) > _CATALOGUES_KEPT:
            del _kept[next(iter(_kept))]
    return catalogue


def spellings_of(name: str) -> list[str]:
    """As it is written, and as it is typed without its letters: Ørsted, Orsted and Oersted."""
    return [name] if name.isascii() else [name, fold(name), with_digraphs(name)]


def _report(document: StoredDocument) -> Report:
    profile, path = document.profile, PurePosixPath(document.name)
    spaced = re.sub(r"[_/]|(?<!\d)-|-(?!\d)", " ", str(path.with_suffix("")))
    spaced = re.sub(r"(?<=[a-z]{3})(?=\d)", " ", spaced, flags=re.I)
    types, rest = types_named(
        re.sub(r"\bearnings\b(?! re)", "earnings release", spaced, flags=re.I)
    )
    if profile.type == "financial statements":
        types |= {INTERIM if profile.period and profile.period.is_interim else ANNUAL}
    day = re.search(r"\d{4}-\d\d-\d\d", rest)
    parts = read_parts(day[0] if day else rest)
    own = (word for word, _ in located_words(without_periods(rest)))
    return Report(
        document=document,
        issuer="".join(name_words(profile.company or "")) or document.id,
        types=types | types_named(profile.type or "")[0],
        filed_as=parts.period("", profile.calendar),
        file_words=tuple(w for w in own if w not in _SAY_NOTHING and not w.isdigit()),
    )


def _adopted(reports: Sequence[Report]) -> list[Report]:
    """One that names no company goes with the only company whose files are named as its own is."""
    owners = defaultdict(set)
    for report in reports:
        if report.document.profile.company and report.file_words:
            owners[report.file_words].add(report.issuer)
    only = {words: min(issuers) for words, issuers in owners.items() if len(issuers) == 1}
    return [
        replace(report, issuer=only.get(report.file_words, report.issuer)) for report in reports
    ]


def _runs(words: Sequence[str]) -> Iterator[str]:
    for start in range(len(words)):
        yield from ("".join(words[start:end]) for end in range(start + 1, len(words) + 1))
