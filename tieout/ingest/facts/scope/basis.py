"""The basis and the version that a label, a column's head or a title gives its figures."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tieout.domain.fact import Basis, Version
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.outline import Placed

_YEAR = r"(?:\b(?:19|20)\d\d|\b(?:FY|CY|[1-4]Q|Q[1-4]|H[12])[ '’-]?\d\d)"
# Words that give the basis wherever they stand. The first that fits wins.
_ANYWHERE: dict[Basis, str] = {
    "budget": r"\bbudget(?:ed|s)?\b(?! act)",
    "guidance": r"\b(?:guidance|outlook|forecasts?|prognose|ausblick)\b"
    r"(?! (?:transactions?|sales|purchases))",
    "pro forma": r"\bpro[- ]?forma\b",
    "constant currency": r"\bconstant[- ](?:currenc|exchange|fx|dollar|rates)|\bex[- ]fx\b"
    r"|\b(?:currency|fx)[- ](?:neutral|adjusted)|währungsbereinigt|\b(?-i:CER)\b"
    r"|\b(?:excluding|adjusted for) (?:foreign )?(?:currency|exchange|fx|f/x)\b",
    "adjusted": r"\bnon[- ]?(?:gaap|ifrs)\b|(?<!as )(?<!risk.)(?<!credit.)\badj(?:usted\b|\.)"
    r"(?! (?:cost|basis|balance|for|weighted|carrying))|\b(?:organic|like[- ]for[- ]like)\b"
    r"(?! (?:food|produce|chemical))|\bbereinigt|\bnormali[sz]ed\b"
    r"|\bunderlying\b(?! (?:assets?|shares?|securit|instrument|index|fund|invest|option|stock))"
    r"|\b(?:before|excluding|excl\.|pre)[- ](?:exceptional|special|adjusting|significant|certain"
    r"|non[- ]?recurring|one[- ]off|identified)|\bcore (?:eps|earnings|operating|net)",
    "actual": r"\b(?:gaap|ifrs)\b(?! \d)|\bas reported\b|^reported\b|\(reported\)|^statutory$",
}
# Words that give it only as all that a head or a sheet's name says beside a period.
_ALONE: dict[Basis, str] = {
    "budget": r"plan(?:ned)?|targets?|bud|aop|soll|(?:business|operating|annual|financial) plan",
    "guidance": r"est(?:imates?|imated)?|project(?:ed|ions?)|fcst|expected|consensus",
    "adjusted": r"core|comparable",
    "actual": r"act(?:uals?)?|ist|historicals?",
}
_SUFFIXES: dict[Basis, str] = {"budget": "B", "guidance": "[EFPe]", "actual": "A"}
_BESIDE = r"(?:\W|\d|\b(?:fy|cy|q|h|ytd|year|full|usd|eur|gbp|m|k)(?![a-z]))*"
_BASES = {basis: re.compile(words, re.I) for basis, words in _ANYWHERE.items()}
_HEAD_BASES = [
    *((b, re.compile(rf"^{_BESIDE}(?:{words}){_BESIDE}$", re.I)) for b, words in _ALONE.items()),
    *((b, re.compile(rf"{_YEAR} ?\(?{letter}\b(?![/&'’-])")) for b, letter in _SUFFIXES.items()),
]
_ACTUAL_TOO = re.compile(r"\b(?:actuals?|results and|reported|statutory|ist)\b", re.I)
_AWARDS = re.compile(
    r"\b(?:options?|awards?|grant\w*|vest\w+|incentive|pension|rights|share units|asset class)\b",
    re.I,
)
_MOST_HEADING_WORDS = 5
_COMPARES = re.compile(r"\b(?:vs|versus|variances?|against|reconcil\w+|bridge|überleitung)\b", re.I)

_FIRST = re.compile(
    r"\b(?:previously|originally|formerly|initially|first) (?:reported|stated|presented|published"
    r"|filed|disclosed)|\bbefore restatement|\bvor anpassung|wie (?:zuvor|bisher) berichtet",
    re.I,
)
_REPORTED = re.compile(r"\b(?:as (?:reported|published|filed)|reported)\b|berichtet", re.I)
_RESTATED = re.compile(
    r"\b(?:restated|recast|revised|corrected|re-?presented|reclassified$|angepasst)", re.I
)
_RESTATES = re.compile(
    r"\b(?:restate|recast|revision|errors?\b|adoption|accounting (?:polic|principle|change))", re.I
)
_ADJUSTMENT = re.compile(
    r"\b(?:adjustments?|restatements?|corrections?|revisions?|reclassifications?|anpassung\w*"
    r"|(?:effect|impact)s? of|increase\W+decrease)\b",
    re.I,
)
_PRIOR_ADJUSTMENT = re.compile(
    r"^(?:prior[- ](?:year|period) (?:adjustment|restatement)|(?:effect of )?restatement)s?\W*$",
    re.I,
)


@lru_cache(maxsize=16384)
def basis_of(label: str, is_head: bool = False) -> Basis | None:
    """A head may say it more briefly than a row: "Plan", "2025E"."""
    said = [basis for basis, words in _BASES.items() if words.search(label)]
    brief = [basis for basis, words in _HEAD_BASES if is_head and words.search(label)]
    return min(said + brief, key=list(_BASES).index, default=None)


def versions_of(heads: Sequence[str], title: str) -> list[Version | None]:
    """For each column. "As reported" is superseded only beside a column that restates it."""
    is_restated = any(map(_RESTATED.search, heads)) or any(map(_FIRST.search, heads))
    is_restated |= bool(_RESTATES.search(title)) and any("as adjusted" in h.lower() for h in heads)
    has_first = any(_FIRST.search(head) or _REPORTED.search(head) for head in heads)

    def version(head: str) -> Version | None:
        if _FIRST.search(head):
            return "as first reported"
        if _RESTATED.search(head) or "as adjusted" in head.lower():
            return "current"
        if is_restated and _REPORTED.search(head):
            return "as first reported"
        return "adjustment" if is_restated and has_first and _ADJUSTMENT.search(head) else None

    return [version(head) for head in heads]


def row_version(path: Sequence[str]) -> Version | None:
    if any(map(_FIRST.search, path)):
        return "as first reported"
    return "adjustment" if any(map(_PRIOR_ADJUSTMENT.match, path)) else None


def row_basis(path: Sequence[str]) -> Basis | None:
    """That of its label, or of the nearest group that gives one and reconciles nothing."""
    for depth, label in enumerate(reversed(path)):
        basis = basis_of(
            label, is_head=" " not in label and label.lower() not in ("core", "target")
        )
        if basis and not (depth and _COMPARES.search(label)):
            return basis
    return None


def column_bases(placed: Placed, versions: Sequence[Version | None]) -> Iterator[Clue]:
    """A difference between two bases has neither."""
    table = placed.table
    is_brief = not _is_of_awards(placed)
    bases = [
        next(filter(None, (basis_of(head, is_brief) for head in reversed(path))), None)
        for path in table.headers[1:]
    ]
    is_mixed = bool(set(bases) - {None, "actual"})
    for path, basis, version in zip(table.headers[1:], bases, versions, strict=True):
        head = " ".join(path)
        is_between = _COMPARES.search(head) or (_ADJUSTMENT.search(head) and not version)
        if is_mixed and is_between and basis in (None, "budget", "guidance", "actual"):
            yield Clue("column", doubts=("basis",))
        else:
            yield Clue("column", basis=basis)


def _is_of_awards(placed: Placed) -> bool:
    """There "2020 Plan" and "Target" are no budget."""
    heads = (head for path in placed.table.headers for head in path)
    return bool(_AWARDS.search(" ".join([placed.topic, *heads])))


def table_basis(placed: Placed) -> Clue:
    """What its corner, title, caption or sheet says. A reconciliation has figures of both bases."""
    table = placed.table
    is_brief = not _is_of_awards(placed)
    is_marked = any(basis_of(head, is_brief) for path in table.headers[1:] for head in path)
    brief = [*table.headers[0], *placed.titles, *(h.text for h in placed.headings[::-1])]
    near = len(table.headers[0]) + len(placed.titles)
    for at, line in enumerate([*brief[:near], placed.caption, *brief[near:]]):
        basis = basis_of(line, is_brief)
        if basis in (None, "actual") or (at > near and line.count(" ") > _MOST_HEADING_WORDS):
            continue
        if is_marked and basis in ("budget", "guidance"):
            break
        has_own = any(row_basis(path) for path in placed.rows.values())
        is_mixed = bool(_COMPARES.search(line) or _ACTUAL_TOO.search(line))
        is_sentence = at == near or line.count(" ") > 2 * _MOST_HEADING_WORDS
        if basis in ("adjusted", "constant currency"):
            is_mixed = is_mixed or has_own or is_marked or at > near or "measures" in line.lower()
        if (
            is_mixed
            or (is_sentence and basis != "pro forma")
            or (table.statement and at > near + 1)
        ):
            return Clue("caption", doubts=() if table.statement else ("basis",))
        return Clue("caption" if at <= near else "heading", basis=basis)
    return Clue("caption")
