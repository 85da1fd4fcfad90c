"""The companies that a question names: in full, in short, by ticker or as a file is named."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.search import Scope
from tieout.retrievers.auto.catalogue import Catalogue, Report, spellings_of
from tieout.retrievers.auto.phrasing import FILLER
from tieout.retrievers.layered import LayeredView
from tieout.text.glossary import Glossary
from tieout.text.names import length_of_suffix, located_words

_LONGEST_NAME = 8
_MOST_WORDS = 400
_MOST_TICKERS = 4
_TICKERS_KEPT = 10_000
# Many names start with one of these, and alone they name no one.
_COMMON_STARTS = frozenset(
    "american general united national international first best new global standard royal british "
    "deutsche european north south east west southern western bank capital home public state "
    "advanced applied digital energy financial air universal us "
    "foods products services resources partners trust insurance power motors express".split()
)
_NO_TICKERS = frozenset(
    "US USA UK EU USD EUR GBP FY SEC GAAP IFRS NYSE YOY QOQ YTD TTM LTM CAGR EMEA APAC AI".split()
)
_JOINED = re.compile(r"\W*(?:(?:and|or|vs|versus|than|with|to|und)\W+)?", re.I)
_ASKS_WHOSE = re.compile(r"\b(?:which|what|any) (?:compan|firms?\b|issuers?\b)", re.I)
_BEFORE_A_NOUN = re.compile(r"\b(?:its|their|our|an?) (?:[\w-]+ )?$", re.I)
_BESIDE_A_TICKER = ("symbol {}", "ticker {}", "nyse {}", "nasdaq {}", "{} nasdaq", "{} york stock")


class Mention(NamedTuple):
    """It is not `sure` where the same letters could be an ordinary word."""

    start: int
    end: int
    reports: frozenset[Report]
    sure: bool


class Named(NamedTuple):
    """Each company's reports, the names as they were written, and the question without them."""

    companies: list[frozenset[Report]]
    written: list[str]
    rest: str
    are_compared: bool
    is_sure: bool


def issuers_named(
    question: str,
    in_scope: Sequence[Report],
    catalogue: Catalogue,
    glossary: Glossary,
    view: LayeredView,
) -> Named:
    found = list(_mentions(question, catalogue, glossary))
    found += _tickers(question, found, catalogue, glossary, view)
    scoped = (m._replace(reports=m.reports.intersection(in_scope)) for m in found)
    mentions = _believed(question, sorted((m for m in scoped if m.reports), key=lambda m: m.start))
    starts = [*(mention.start for mention in mentions), len(question)]
    ends = [0, *(mention.end for mention in mentions)]
    gaps = [question[end:start] for end, start in zip(ends, starts, strict=True)]
    companies = list(dict.fromkeys(mention.reports for mention in mentions))
    return Named(
        companies=[own for own in companies if not any(other < own for other in companies)],
        written=[question[mention.start : mention.end] for mention in mentions],
        rest=" ".join(gaps),
        are_compared=any(_JOINED.fullmatch(gap) for gap in gaps[1:-1]),
        is_sure=any(mention.sure for mention in mentions),
    )


def _believed(question: str, mentions: list[Mention]) -> list[Mention]:
    """In lower case, "target" and "gap" are words, unless listed with a name or used as one."""
    sure = [mention for mention in mentions if mention.sure]

    def is_listed(one: Mention) -> bool:
        gaps = (question[min(one.end, s.end) : max(one.start, s.start)] for s in sure)
        return any(gap.strip() and _JOINED.fullmatch(gap) for gap in gaps)

    def is_the_subject(one: Mention) -> bool:
        before = question[max(0, one.start - 40) : one.start]
        return not (sure or _ASKS_WHOSE.search(question) or _BEFORE_A_NOUN.search(before))

    return [m for m in mentions if m.sure or is_listed(m) or is_the_subject(m)]


def _mentions(question: str, catalogue: Catalogue, glossary: Glossary) -> Iterator[Mention]:
    found, taken = located_words(question)[:_MOST_WORDS], 0
    for first, (_, (start, _)) in enumerate(found):
        for last in reversed(range(first, min(first + _LONGEST_NAME, len(found)))):
            stop, run = found[last][1][1], [word for word, _ in found[first : last + 1]]
            if start >= taken and (read := _read(question[start:stop], run, catalogue, glossary)):
                taken = stop + length_of_suffix(question[stop : stop + 80])
                is_possessive = question[stop : stop + 1] in ("'", "’")
                yield Mention(start, taken, read[0], read[1] or is_possessive)


def _read(
    written: str, run: list[str], catalogue: Catalogue, glossary: Glossary
) -> tuple[frozenset[Report], bool] | None:
    """The reports that some words name, and whether that is sure."""
    letters, has_capital = "".join(run), written != written.lower()
    if not written.isascii():
        spelled = ("".join(word for word, _ in located_words(own)) for own in spellings_of(written))
        letters = next((own for own in spelled if own in catalogue.names), letters)
    filed = catalogue.file_names.get(letters, set())
    is_ordinary = all(word in FILLER or word in _COMMON_STARTS for word in run)
    if letters in catalogue.companies:
        issuers, sure = {letters}, has_capital or len(run) > 1 or not letters.isalpha()
    elif is_ordinary or len(letters) < 2:
        return None
    elif letters in catalogue.names and len(letters) > 2:
        issuers, sure = catalogue.names[letters], has_capital or len(run) > 1
    elif filed and _is_a_files_name(letters, filed, catalogue) and not glossary.knows(written):
        if not (issuers := _wholly_filed(filed, catalogue)):
            return None
        sure = has_capital and bool(issuers & catalogue.companies.keys())
    elif has_capital and len(letters) > 4 and len(catalogue.name_parts.get(letters, ())) == 1:
        issuers, sure = catalogue.name_parts[letters], False
    elif len(letters) <= 8 and re.fullmatch(r"\w+|\w(?: ?(?:&|and) ?\w)+|\w(?:\.\w)+", written):
        issuers = {i for i, name in catalogue.companies.items() if _shortens(written, run, name)}
        sure = "&" in written or (has_capital and len(letters) > 2)
        if not issuers or glossary.knows(written) or written in _NO_TICKERS:
            return None
    else:
        return None
    return frozenset(filed).union(*(catalogue.by_issuer[issuer] for issuer in issuers)), sure


def _is_a_files_name(letters: str, filed: set[Report], catalogue: Catalogue) -> bool:
    """Files of several companies share a word that says what they are, not whose."""
    owners = {report.issuer for report in filed} & catalogue.companies.keys()
    is_whole = all("".join(report.file_words) == letters for report in filed)
    leads = all(report.file_words[0] == letters for report in filed)
    return len(letters) > 2 and (is_whole or (leads and len(owners) <= 1))


def _wholly_filed(filed: set[Report], catalogue: Catalogue) -> set[str]:
    """The issuers of whose files most have the word, which is then their name or ticker."""
    counts = Counter(report.issuer for report in filed)
    return {i for i, count in counts.items() if 2 * count > len(catalogue.by_issuer[i])}


def _shortens(written: str, run: list[str], name: tuple[str, ...]) -> bool:
    """As "J&J", "JnJ" and "AMD" do by initials, and "Amex" by the starts of the words."""
    letters = "".join(run)
    if len(name) < 2 or letters[0] != name[0][0]:
        return False
    initials = [word[0] for word in name if word != "of"]
    if letters == "".join(initials):
        return written.isupper() or "&" in written
    starts = "".join(f"(?:{word[:4]}|{word[:3]}|{word[:2]})" for word in name if word != "of")
    return letters == "n".join(initials) or bool(re.fullmatch(starts, letters))


def _tickers(
    question: str,
    others: Sequence[Mention],
    catalogue: Catalogue,
    glossary: Glossary,
    view: LayeredView,
) -> list[Mention]:
    """One in lower case is looked up only if nothing else names a company."""
    pattern = r"[A-Z]{2,5}" if others else r"[A-Z]{2,5}|[a-z]{3,4}"
    words = [
        found
        for found in re.finditer(rf"(?<![\w&])({pattern})(?![\w&])(?:['’]s)?", question)
        if found[1].upper() not in _NO_TICKERS
        and found[1] not in FILLER
        and not any(other.start <= found.start() < other.end for other in others)
        and (found[1].isupper() or _could_be_a_ticker(found[1], catalogue))
        and not glossary.knows(found[1])
    ][:_MOST_TICKERS]
    if len(catalogue.tickers) > _TICKERS_KEPT:
        catalogue.tickers = {}
    known, mentions = catalogue.tickers, []
    for word in words:
        if (ticker := word[1].upper()) not in known:
            known[ticker] = _reports_of(ticker, catalogue, view)
        if reports := known[ticker]:
            mentions.append(Mention(*word.span(), reports, word[1].isupper()))
    return mentions


def _could_be_a_ticker(word: str, catalogue: Catalogue) -> bool:
    """Whether it is some letters of a name, as "msft" is. "Cost" merely starts one."""
    spread = re.compile(".*".join(word))
    return any(spread.match(name) and not name.startswith(word) for name in catalogue.companies)


def _reports_of(ticker: str, catalogue: Catalogue, view: LayeredView) -> frozenset[Report]:
    """All those of the company that prints it most. A fund's ticker names only that fund's."""
    phrases = {phrase.format(ticker): 1.0 for phrase in _BESIDE_A_TICKER}
    [chunks] = view.reports.matches([(phrases, Scope())], 10)
    printed = re.compile(
        rf"(?i:symbols?|ticker|nyse|nasdaq)\W{{1,6}}{ticker}\b"
        rf"|\b{ticker}\W{{1,6}}(?i:(?:the )?(?:new york stock|nasdaq))"
    )
    passages = (p for p in view.reports.passages(chunks, []) if printed.search(p.text))
    printing = [catalogue.by_name[p.document] for p in passages if p.document in catalogue.by_name]
    if periodic := Counter(report.issuer for report in printing if report.is_periodic):
        return frozenset(catalogue.by_issuer[periodic.most_common(1)[0][0]])
    return frozenset(printing)
