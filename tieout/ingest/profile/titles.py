"""The names that a document's titles give without a legal form: a fund's, or a company's."""

import re
from collections.abc import Iterator

from tieout.ingest.profile.legal_names import PROPER, is_name, mentions_in
from tieout.ingest.profile.wording import Wording
from tieout.text.periods import without_periods

REPORT_TITLE = re.compile(
    r"\b(?:report|results|accounts|statements|review|quarter|Q[1-4]|FY|rapport)|bericht|abschluss",
    re.I,
)

# Of a whole document, and not of one of its parts such as "Results of operations".
_DOCUMENT_TITLE = re.compile(
    r"\b(?:report|(?:annual|interim) \w+|earnings (?:release|call|pres\w+)|rapport)\b"
    r"|bericht|abschluss|\b(?:Q[1-4]|H[12]|FY ?\d)"
    r"|(?:results|statements)\b.*\d{4}|\d{4}.*\b(?:results|statements)"
    r"|^[\w ]*financial statements$",
    re.I,
)
_REPORT_WORDS = re.compile(
    r"\b(?:(?:semi-?)?annual|interim|quarterly|monthly|consolidated|condensed|financials?|reports?"
    r"|results|accounts|statements?|review|summary|highlights|earnings|release|income statement"
    r"|balance sheets?|form 10-[KQ]|integrated|presentation|fact ?sheet|prospectus|announces"
    r"|key (?:investor )?information(?: document)?|full[- ]year|half[- ]year(?:ly)?|press"
    r"|\w*bericht|\w*abschluss|rapport|annuel)\b|\(.*?\)|[®™]",
    re.I,
)
_PARTS = re.compile(r"[|:•·]| [–—-] ")
_FUND = re.compile(
    r"(?:\S+ ){2,9}(?:Fund|FUND|ETF|ETC|Portfolio|SICAV|Fonds|Index Trust|Unit Trust)\b"
    r"(?: [IVX]+\b)?(?:,? (?:Inc\.?|plc|Ltd\.?|Limited|LIMITED|L\.?P\.?)(?!\w))?"
)
_SUB_FUND = re.compile(rf"({PROPER})(?: \([^()]{{1,40}}\))?(?:,| is|\n) ?[Aa] sub-fund of")
_MANAGER = re.compile(r"\b(?:management|managers|investments|investors|advis[eo]rs|capital)$", re.I)
_OF_A_FUND = re.compile(
    r"net asset value|\bnav\b|expense ratio|ongoing charge|management fee|\b(?:the|this) fund\b"
    r"|\bisin\b|laufende kosten"
)
# A bank's sheet on a fund that it offers is the bank's, like those on its accounts and cards.
_BANKS_PRODUCT = re.compile(r"\bBank(?: \S+)? product (?:sheet|information)")
_INSTITUTION = re.compile(
    r"\S .*\b(?:Bank|Bancorp|Group|Holdings?|Foundation|Trust|Association|Society|Union|REIT"
    r"|University|Authority|Partners)$|\w+ (?:Bank|Group|Holdings)$|^Bank of \w",
    re.I,
)
# No name is made of these alone: they head a page or a sheet.
_HEADING_WORDS = frozenset(
    "about and assets balance budget business cash chairman contents corporate cover data "
    "director directors draft equity executive expenses figures final first flow flows forecast "
    "fourth group income independent information introduction investor investors key letter loss "
    "management market notes operating operations overview page performance position profit "
    "quarter revenue revenues sales second segment segments selected sheet strategic supplemental "
    "sustainability table third total unaudited audited update auditor auditors s of the to for "
    "comparison peer peers analysis company companies trading call conference bank statement "
    "board project region regional department division team weekly status progress audit "
    "trial account cost costs tax net gross credit risk fund portfolio".split()
)
# A slogan speaks: it has a pronoun or an adverb, or starts with a verb.
_SLOGAN = re.compile(
    r"\b(?:our|your|we|you|together|forward|ahead|beyond|tomorrow|future|for|with|in|to|through"
    r"|better|stronger|more|every|what|that|is|are)\b|[.!?]$"
    r"|^(?:build|deliver|creat|driv|grow|power|shap|mak|invest|lead|connect|transform|mov|unlock"
    r"|enabl|accelerat|empower|focus|look|work|thriv|navigat|advanc|reimagin|improv)ing\b",
    re.I,
)
_FUND_PAPERS = ("fact sheet", "key information document", "prospectus")
_TITLE_LINES = 3
_FUND_LINES = 10
_LONGEST_NAME = 6
_SHORT_DOCUMENT = 60


def fund_in_title(wording: Wording, kind: str | None) -> str | None:
    """A fund's papers are its own, though they carry the name of its manager as well."""
    lines = [line for line in wording.opening[:_FUND_LINES] if len(line) < 120]
    if _BANKS_PRODUCT.search("\n".join(lines)):
        return None
    if kind != "fact sheet" and not _OF_A_FUND.search(wording.lowered):
        return None
    if kind in _FUND_PAPERS and (sub_fund := _SUB_FUND.search("\n".join(wording.opening))):
        return sub_fund[1]
    parts = [part for line in lines for part in _parts(line)]
    funds = [found[0] for part in parts if (found := _FUND.match(part)) and _is_title(found[0])]
    if not (funds := [fund for fund in funds if not _is_heading(fund)]):
        return _fund_without_the_word(lines, wording) if kind in _FUND_PAPERS else None
    # A manager's own report may list its funds, and so may a comparison.
    is_first = any(funds[0] in " ".join(_parts(line)) for line in lines[:_TITLE_LINES])
    is_alone = all(fund.lower() in funds[0].lower() for fund in funds)
    return funds[0] if is_alone and (is_first or kind in _FUND_PAPERS) else None


def _fund_without_the_word(lines: list[str], wording: Wording) -> str | None:
    """The title of a sheet about "the fund", such as "Osprey Global Equity"."""
    if not re.search(r"\b(?:the|this) fund\b", wording.lowered):
        return None
    titles = (part for line in lines[:2] if not any(mentions_in(line)) for part in _parts(line))
    names = (t for t in titles if " " in t and _is_title(t) and not _is_heading(t))
    return next((name for name in names if not _MANAGER.search(name)), None)


def names_in_titles(wording: Wording) -> Iterator[tuple[str, int]]:
    """What may be a name in "Fjord Marine: Annual Report 2024", and how much speaks for it."""
    lines = [line for line in wording.opening[:_TITLE_LINES] if len(line) < 120]
    is_report = any(map(_DOCUMENT_TITLE.search, lines))
    for at, line in enumerate(lines[:2]):
        name = next(iter(_parts(line)), "")
        if not name or len(name.split()) > _LONGEST_NAME or any(mentions_in(line)):
            continue
        if not _is_title(name) or _is_heading(name) or _SLOGAN.search(name):
            continue
        if _INSTITUTION.search(name):
            yield name, 4
        elif not is_report or _is_of_common_words(name, wording):
            continue
        elif re.search(rf"{re.escape(name)}(?:['’]s)? [a-z]", wording.text):
            yield name, 4
        else:
            is_plain = _HEADING_WORDS.isdisjoint(name.lower().split())
            is_in_title = at == 0 and is_plain and _DOCUMENT_TITLE.search(line)
            yield name, 3 if is_in_title and len(wording.lines) < _SHORT_DOCUMENT else 2


def _is_of_common_words(name: str, wording: Wording) -> bool:
    """The words of a heading or a slogan come again in lower case, and a name's do not."""
    words = re.findall(r"[^\W\d]{3,}", name.lower())
    return all(re.search(rf"\b{word}\b", wording.text) for word in words) and len(words) > 0


def _parts(line: str) -> list[str]:
    """The pieces of a title, less its period and the words for a kind of report."""
    pieces = (_REPORT_WORDS.sub("|", piece) for piece in _PARTS.split(line))
    cut = (" ".join(_undated(part).split()) for piece in pieces for part in piece.split("|"))
    parts = (
        re.sub(r"(?i)^(?:and|of|&) |(?:^| )(?:and|of|&)$", "", part).strip(" ,–—-") for part in cut
    )
    return [part for part in parts if re.search(r"[^\W\d]", part)]


def _undated(text: str) -> str:
    """The year in "Target Retirement 2040 Fund" is part of the name."""
    fund = _FUND.match(text.strip())
    has_period = re.search(r"\d|quarter|year|month", text, re.I)
    return fund[0] if fund else without_periods(text) if has_period else text


def _is_title(words: str) -> bool:
    """Its words have capitals, as "iShares" has, but for a first such as "abrdn" and for "of"."""
    own = [word for word in words.split() if word not in ("of", "and", "de", "du", "ex")]
    capitals = [word != word.lower() or not word[0].isalpha() for word in own]
    return bool(own) and all(capitals[1:] if len(own) > 3 else capitals) and is_name(words)


def _is_heading(words: str) -> bool:
    is_numbered = re.match(
        r"(?:notes?|item|part|section|schedule|appendix)\b|\w{1,2}\. ", words, re.I
    )
    return bool(is_numbered) or set(re.findall(r"[^\W\d]+", words.lower())) <= _HEADING_WORDS
