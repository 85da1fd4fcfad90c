"""What a question asks to have worked out, and the definitions that it gives for that."""

import re
from dataclasses import dataclass, replace

from tieout.answer.formulas.definitions import Definitions, take_definitions
from tieout.answer.formulas.grammar import OPERATOR, FormulaError, parse, phrase
from tieout.answer.formulas.tree import Tree
from tieout.answer.instructions import narrowing_doubt
from tieout.answer.lines import phrasing
from tieout.text.dating import located_periods
from tieout.text.periods import PeriodParts, mentioned_periods
from tieout.text.sentences import sentences
from tieout.text.statements import statements_named
from tieout.text.units import currency_named

_ASKS = re.compile(
    r"\b(?:what|how (?:much|many|large|high|did|has)|which|by (?:what|how much))\b"
    r"|^\W*(?:please )?(?:calculate|compute|work out|find|give me|tell me|show me|compare)\b",
    re.I,
)
_ON_SOURCES = re.compile(
    r",? \b(?:using|based on|basing|according to|if we|when|by (?:\w+ing)|as (?:\w+ed|shown))\b"
    r"(?=.*(?:\b(?:statements?|sheets?|information|details|data|reports?|filings?)\b)).*",
    re.I,
)
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_YEARS = re.compile(
    r"\b(?:(?:over|in|for) the (?:last|past|latest) )?"
    rf"(\d\d?|(?a:{'|'.join(_NUMBERS)}))[- ](?:fiscal )?years?\b",
    re.I,
)
_TRAILING = re.compile(
    r"\b(?:TTM|LTM|(?:trailing|last|rolling|past)[- ](?:(?:twelve|12)[- ]months?|four quarters))\b",
    re.I,
)
_OVER_ALL = {
    "cagr": r"CAGR|compound(?:ed)? (?:annual )?growth(?: rate)?|annuali[sz]ed growth(?: rate)?",
    "average": r"(?<!weighted.)(?:average|mean)",
    "max": r"highest|largest|biggest|greatest|maximum|peak",
    "min": r"lowest|smallest|minimum",
    "add": r"sum|combined|cumulative|together|altogether|in total|aggregate",
}
_WHICH = re.compile(r"\b(?:in )?which (?:company|year|quarter|one|of)\b|\bwho\b|\bcompare\b", re.I)
_RANGE = re.compile(r" ?[-–] ?| (?:to|through|until) ", re.I)
_COMPARING = phrasing.any_of(r"differ\w*|gap|delta|between|higher|lower|more|less|than|versus|vs")
_LESS_A_YEAR = re.compile(r"(?:\bminus|\bless|[−-]) (?:19|20)\d\d$", re.I)
_MOST_PERIODS = 24
CHANGES = ("subtract", "percent_change", "cagr")


@dataclass(frozen=True, slots=True)
class Wanted:
    """`over_all` makes one figure of several periods' or companies'. Without it, each is a claim.

    `years` is the n of "n-year average". `doubt` is about words that were taken for instructions.
    Where it `is_open`, as "since 2022" is, its one period is the first and the latest is the last.
    It `may_be_within` that period, as "growth over 2022" is while there is no later one.
    """

    tree: Tree
    definitions: Definitions
    periods: tuple[PeriodParts, ...]
    over_all: str | None
    years: int | None = None
    is_trailing: bool = False
    in_percent: bool = False
    currency: str | None = None
    statements: tuple[str, ...] = ()
    doubt: str | None = None
    is_open: bool = False
    may_be_within: bool = False


def understand(question: str, companies: int, default: PeriodParts | None) -> Wanted:
    """`question` has no company's name left in it, and `companies` is how many it had."""
    question = re.sub(
        r"(?<=\d{4}) ?[-–] ?(?=(?:FY ?)?(?:19|20)\d\d)", " to ", " ".join(question.split())
    )
    definitions, rest = take_definitions(question)
    clause, aside = _main_clause(rest)
    if phrasing.EXPLANATION.match(clause):
        raise FormulaError("it asks for an explanation")
    if phrasing.COUNT.search(clause) and not re.search(
        r"how many (?:times|days|percent)", clause, re.I
    ):
        raise FormulaError("it asks for a count")
    statements = tuple(statements_named(question)[0])
    clause = phrasing.FORMAT.sub(" ", statements_named(_ON_SOURCES.sub("", clause))[1])
    clause = re.sub(r"\([^()]*\b(?:from|in|on)(?: the)?\s*\)", " ", clause)
    clause, is_trailing = _TRAILING.subn(" ", clause)
    years = _YEARS.search(clause)
    clause = _YEARS.sub(" ", clause)
    periods = _periods(clause) or _periods(aside) or list(filter(None, [default]))
    base = _base_word(clause) if len(periods) == 1 and companies < 2 and not years else None
    is_comparing = _COMPARING.search(clause)
    are_several = max(len(periods), companies) > 1 or bool(years) or base == "since"
    over_all, clause = _over_all(clause, are_several)
    if companies > 1 and over_all in CHANGES and not is_comparing:
        raise FormulaError("it asks for each company's own change")
    if over_all in (None, *_OVER_ALL) and over_all != "cagr":
        periods = _with_those_between(periods, question)
    count = years and (_NUMBERS.get(years[1].lower()) or int(years[1]))
    return Wanted(
        tree=_tree(clause, keeps_periods=over_all is None and len(periods) > 1),
        definitions=definitions,
        periods=tuple(periods),
        over_all=over_all,
        years=count or None,
        is_trailing=bool(is_trailing),
        in_percent=bool(
            re.search(r"\b(?:in (?:units of )?|as a )percent\w*\b(?! of)|\(%\)", question, re.I)
        ),
        currency=currency_named(question),
        statements=statements,
        doubt=narrowing_doubt(aside),
        is_open=bool(base and over_all) and (base != "over" or over_all in CHANGES),
        may_be_within=base == "over",
    )


def _base_word(clause: str) -> str | None:
    """The word that makes a period the one to count from."""
    found = phrasing.BASE_PERIOD.search(clause)
    return found[0].split()[0].lower() if found else None


def _main_clause(text: str) -> tuple[str, str]:
    """The words that ask, and all the others."""
    parts = sentences(text)
    asking = [s for s in parts if s.rstrip().endswith("?") and _ASKS.search(s)]
    if len(asking) > 1:
        raise FormulaError("it asks several things")
    main = next(iter(asking or [s for s in parts if _ASKS.match(s)] or parts), "")
    start = found.start() if (found := _ASKS.search(main)) else 0
    # "In 2023, what was…" and "Revenue grew by how much?" begin before their asking word.
    is_a_preamble = main[:start].rstrip().endswith((",", ":"))
    lead, clause = (main[:start], main[start:]) if is_a_preamble else ("", main)
    return clause, " ".join([lead, *(s for s in parts if s is not main)])


def _periods(text: str) -> list[PeriodParts]:
    periods = mentioned_periods(text)
    if not all(period.years for period in periods):
        raise FormulaError("it names a part of a year, but not the year")
    return sorted(periods, key=lambda p: p.order)


def _with_those_between(periods: list[PeriodParts], question: str) -> list[PeriodParts]:
    dated = located_periods(question)
    if len(periods) != 2 or len(dated) < 2:
        return periods
    is_a_range = _RANGE.fullmatch(question, dated[0].end, dated[1].start)
    if not (is_a_range or question[: dated[0].start].endswith("between ")):
        return periods
    if len(found := periods_from(*periods)) > _MOST_PERIODS:
        raise FormulaError(f"it asks for more than {_MOST_PERIODS} periods")
    return found


def periods_from(first: PeriodParts, last: PeriodParts) -> list[PeriodParts]:
    if first.quarter and last.quarter:
        ends = [4 * p.years[0] + (p.quarter or 1) - 1 for p in (first, last)]
        return [PeriodParts((n // 4,), None, n % 4 + 1) for n in range(ends[0], ends[1] + 1)]
    return [replace(last, years=(year,)) for year in range(first.years[0], last.years[0] + 1)]


def _over_all(clause: str, are_several: bool) -> tuple[str | None, str]:
    for function, wording in _OVER_ALL.items():
        rest, found = re.subn(rf"\b(?:{wording})\b(?: of| in)?", " ", clause, count=1, flags=re.I)
        if found and (are_several or function == "cagr"):
            return function, rest
    if not phrasing.CHANGE.search(clause):
        return None, clause
    if not are_several and re.search(r"\b(?:difference|gap) between\b", clause):
        return None, clause
    # In "the change in gross margin %", the percentage is the item's and not the change's.
    asked = re.sub(r"(?:%|percent\w*) (?:margin|of)\b|margin %", "", clause)
    is_relative = phrasing.RELATIVE.search(asked) and not phrasing.ABSOLUTE.search(asked)
    kept = re.sub(r"\bas an? (?:%|percent\w*) of\b", "as a share of", clause)
    return "percent_change" if is_relative else "subtract", phrasing.without_change(kept)


def _tree(clause: str, keeps_periods: bool) -> Tree:
    clause = _WHICH.sub(" ", clause)
    clause = re.sub(
        r"^\W*(?:what|how much)(?:['’]s| is| was| were| are)?\b", "", clause, flags=re.I
    )
    if not (keeps_periods and OPERATOR.search(clause)):
        for dated in reversed(located_periods(clause)):
            clause = f"{clause[: dated.start]} {clause[dated.end :]}"
    ends = r"(?:[\s?.,:]|\b(?:in|from|to|and|by|on|for|of|at|as|the|between|during|over|end)\b)+"
    clause = re.sub(rf"^{ends}|{ends}$", "", " ".join(clause.split()), flags=re.I)
    if _LESS_A_YEAR.search(clause):
        raise FormulaError("a year is no figure to subtract")
    return parse(clause) if OPERATOR.search(clause) else phrase(clause)
