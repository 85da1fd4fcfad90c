"""From one sentence to what each of its figures asserts."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.answer.memo import phrases
from tieout.answer.memo.assertion import Assertion, Movement, Role
from tieout.answer.memo.movements import with_movements
from tieout.answer.rounding import Hedge
from tieout.text.amounts import Amount
from tieout.text.causes import JUDGEMENT, MOVEMENT, direction
from tieout.text.dating import When, located_periods, periods_of
from tieout.text.figures import figures_in
from tieout.text.names import companies_named
from tieout.text.numbers import DecimalMark, Figure
from tieout.text.periods import PeriodParts

_BEFORE_A_LEVEL = re.compile(r"\b(?:to|from|at|than|with|versus|vs|against|reach\w*)\W*$", re.I)
_HEDGING = re.compile(
    r"(?:\b(?:about|approximately|around|roughly|some|nearly|almost|just|only"
    r"|over|under|between|(?:more|less) than|an?|record|the)\b|[\s~])+$",
    re.I,
)
_CHANGE_AFTER = re.compile(
    rf"\s*(?:(?:year[- ]o(?:ver|n)[- ]year|yoy|annual) )?"
    rf"(?:{MOVEMENT.pattern}|(?P<more>more)|less|fewer)",
    re.I,
)
_UNDIRECTED = re.compile(r"\b(?:changed?|moved|difference)\b", re.I)
_COMPOUND = re.compile(r"\b(?:CAGR|compound(?:ed)?(?: annual)?(?: growth)?(?: rate)?)\b", re.I)
_IN_A_NAME = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]+ $")
_NEGATIVE = re.compile(r"(?:\b(?:negative|minus)|(?<=was )a (?:loss|deficit) of) $")
_CITATION = re.compile(r"\[[^\[\]]{1,40}\]")
_MOVED_AFTER = re.compile(
    r"[^,;]*?,? (?:slightly |well )?(?:(up|higher|above)|down|lower|below)"
    r" (?:on|than|from|versus)\b[^\d]*\.$"
)
_FLAT = re.compile(r"\b(?:flat|unchanged)\b")
_PER_SHARE = re.compile(r" (?:per|a) (?:(basic|diluted) )?(?:common |ordinary )?share\b")
_RATES = ("%", "ppt", "bps")


@dataclass(frozen=True, slots=True)
class Setting:
    """The companies that a text may name, and whom and when it has been speaking of."""

    known: tuple[str, ...] = ()
    company: str | None = None
    period: PeriodParts | None = None
    mark: DecimalMark = "."


def assertions_in(sentence: str, setting: Setting) -> list[Assertion]:
    amounts = _figures(sentence, setting)
    plain = _without_periods(sentence)
    found: list[Assertion] = []
    read_to = 0
    for index, (amount, when) in enumerate(
        zip(amounts, periods_of(sentence, amounts), strict=True)
    ):
        limit = amounts[index + 1].start if index + 1 < len(amounts) else len(sentence)
        tail = phrases.tail_of(plain[amount.end : limit])
        words = _Words(sentence, plain[read_to : amount.start], tail, plain[amount.end : limit])
        found.append(_assertion(amount, when, words, setting, found[-1] if found else None))
        read_to = amount.end + len(tail)
    return with_movements(_respectively(found, sentence), setting.period)


@dataclass(frozen=True, slots=True)
class _Words:
    """Those before a figure, those after it that belong to it, and all up to the next figure."""

    sentence: str
    lead: str
    tail: str
    rest: str


def _figures(sentence: str, setting: Setting) -> list[Amount]:
    def is_a_name(amount: Amount) -> bool:
        written = sentence[amount.start : amount.end]
        if written.isdigit() and len(written) < 4:
            return bool(_IN_A_NAME.search(sentence[: amount.start]))
        return written[0].isdigit() and bool(companies_named(written, setting.known)[0])

    found = [amount for amount in figures_in(sentence, setting.mark) if not is_a_name(amount)]
    for index, (low, high) in enumerate(pairwise(found)):
        if sentence[low.end : high.start] in ("-", "–"):  # In "9-10%", both are percentages.
            own = low.figure
            kind = own.unit or high.figure.unit, own.scale or high.figure.scale
            found[index] = replace(low, figure=Figure(own.value, *kind))
    return found


def _without_periods(sentence: str) -> str:
    """And without marks of citation. All else keeps its place."""
    sentence = _CITATION.sub(lambda found: " " * len(found[0]), sentence)
    for dated in located_periods(sentence):
        sentence = sentence[: dated.start].ljust(dated.end) + sentence[dated.end :]
    return sentence


def _assertion(
    amount: Amount, when: When, words: _Words, setting: Setting, last: Assertion | None
) -> Assertion:
    before, lead = companies_named(words.lead, setting.known)
    after, tail = companies_named(words.tail, setting.known)
    lead, is_negative = _NEGATIVE.subn(" ", lead)
    lead, is_compound = _COMPOUND.subn(" ", lead)
    tail = _COMPOUND.sub(" ", tail)
    is_leaning = last is not None and phrases.leans_on_the_last(lead)
    whole = phrases.core(tail) if _is_a_share(amount, tail) else None
    longer = companies_named(phrases.tail_of(words.rest, True), setting.known)[1]
    own = "" if is_leaning else lead
    items = (
        _items(own, "")
        if whole
        else tuple(
            dict.fromkeys(_items(own, longer) * bool(phrases.core(tail)) + _items(own, tail))
        )
    )
    if last and last.items and not before:
        items = _after(last, items, lead, tail if is_leaning else "")
    carriers = phrases.carriers(re.split(r"[,(—](?=.*\w)", lead)[-1] if is_leaning else lead)
    role, movement = _role(amount, carriers, words, last if is_leaning and not items else None)
    if is_compound or _COMPOUND.search(words.rest[:30]):
        role = "cagr"
    return Assertion(
        amount.start,
        amount.end,
        words.sentence,
        replace(amount.figure, value=-amount.figure.value) if is_negative else amount.figure,
        items or (last.items if last and is_leaning else ()),
        next(iter(after or before[-1:]), last.company if last else setting.company),
        when.given(setting.period),
        "level" if whole and role == "change" and not movement else role,
        movement,
        whole
        or (last.whole if last and not items and last.figure.unit == amount.figure.unit else None),
        _hedge(words, last),
        f"{words.lead} {words.rest.partition(',')[0]}",
    )


def _after(last: Assertion, items: tuple[str, ...], lead: str, tail: str) -> tuple[str, ...]:
    """What a figure takes from the one before it: "or $2 per share", or a segment's name."""
    if (per_share := _PER_SHARE.match(tail)) and re.search(
        "income|earnings|loss|profit", last.items[-1]
    ):
        result = "loss" if "loss" in last.items[-1] else "earnings"
        kinds = [per_share[1]] if per_share[1] else ["diluted", "basic", ""]
        return tuple(f"{kind} {result} per share".strip() for kind in kinds)
    names = [
        w for w in last.items[-1].split()[:-1] if w.istitle() and not last.sentence.startswith(w)
    ]
    if not items or not names or any(word.istitle() for word in items[-1].split()):
        return items
    return (" ".join([*names, items[-1]]), *(() if re.search(r"\bits\b", lead) else items))


def _hedge(words: _Words, last: Assertion | None) -> Hedge | None:
    """The ends of a range are bounds."""
    if (
        last
        and last.hedge == "over"
        and words.sentence[last.end :].startswith(("-", "–", " and "))
        and words.lead.strip() in ("-", "–", "and", "")
    ):
        return "under"
    return "over" if words.rest in ("-", "–") else phrases.hedge_of(words.lead)


def _is_a_share(amount: Amount, tail: str) -> bool:
    unit = amount.figure.unit
    return bool(phrases.core(tail)) and (unit == "x" or (unit == "%" and tail.startswith(" of ")))


def _items(lead: str, tail: str) -> tuple[str, ...]:
    subjects, after = list(phrases.subjects(lead)), phrases.core(tail)
    if not after:
        return tuple(subjects)
    if not subjects or phrases.has_no_subject(lead):
        return (after,)
    # "$5 million on strong demand" is all of the item, and "$5 million in Europe" is not.
    is_a_remark = tail.startswith(" on ") and after.islower()
    return (*(f"{subject} {after}" for subject in subjects), *(subjects if is_a_remark else ()))


def _role(
    amount: Amount, carriers: str, words: _Words, leant_on: Assertion | None
) -> tuple[Role, Movement | None]:
    moves = list(MOVEMENT.finditer(re.sub(r"\b(?:ma[dk]es?|making) up\b", "", carriers)))
    movement = _moving(direction(moves[-1]), moves[-1][0]) if moves else None
    if _FLAT.search(carriers):
        return "level", Movement(0, None, None, is_flat=True)
    after = _CHANGE_AFTER.match(words.rest)
    if after and not re.match(r"\s*(?:up|down) from\b", words.rest):
        return "change", _moving(1 if after["up"] or after["more"] else -1, after[0])
    if _BEFORE_A_LEVEL.search(_HEDGING.sub("", carriers)):
        repeats = leant_on and leant_on.role == "change" and not movement
        is_compared = re.search(r"\b(?:with|versus|vs|against|compared)\b", carriers)
        if (
            leant_on
            and repeats
            and is_compared
            and amount.figure.unit == leant_on.figure.unit == "%"
        ):
            return "change", leant_on.movement
        return "level", movement
    written = words.sentence[amount.start : amount.end]
    sign = 1 if written.startswith("+") else -1 if amount.figure.value < 0 else 0
    if movement or _UNDIRECTED.search(carriers):
        return "change", movement or _moving(sign, "")
    if re.search(r"\baveraged?\b", carriers, re.I) and len(located_periods(words.sentence)) > 1:
        return "average", None
    if leant_on and leant_on.role == "change" and not re.search(r"\b(?:was|were)\b", carriers):
        return "change", leant_on.movement
    is_a_rate = amount.figure.unit in _RATES
    if sign > 0 or (sign and is_a_rate and leant_on and leant_on.figure.unit not in _RATES):
        return "change", _moving(sign, "")
    remark = _MOVED_AFTER.match(words.rest)
    return "level", _moving(1 if remark[1] else -1, "") if remark else None


def _moving(sign: int, word: str) -> Movement:
    return Movement(sign, None, None, bool(JUDGEMENT.search(word)))


def _respectively(found: list[Assertion], sentence: str) -> list[Assertion]:
    """As in "Revenue and net income were $5 and $2, respectively"."""
    if len(found) < 2 or not found[0].items or "respectively" not in sentence:
        return found
    listed = re.split(r",? and |, ", found[0].items[-1])
    alike = [a for a in found if (a.items, a.period) == (found[0].items, found[0].period)]
    if len(listed) != len(alike) or len(listed) < 2:
        return found
    own = {assertion.start: item for assertion, item in zip(alike, listed, strict=True)}
    return [replace(a, items=(own[a.start],)) if a.start in own else a for a in found]
