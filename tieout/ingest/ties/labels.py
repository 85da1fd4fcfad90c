"""What the label of a row or column says about its place in a sum."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache


class Role(Enum):
    ITEM = "an ordinary line"
    RESULT = "often a subtotal, though not called one: gross profit"
    TOTAL = "called a total"
    OPENING = "the balance that a roll-forward starts from"
    BALANCE = "a balance that may close a roll-forward, and open the next"


def _rule(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.I)


_TOTAL_WORD = (
    r"(?:sub[- ]?|grand |sous-)?totals?|totaal|totale|totalt|totaux|(?:zwischen|bilanz)?summe"
    r"|summa|sum|i alt|yhteensä|(?:ins)?gesamt"
)
_BARE_TOTAL = _rule(rf"\W*(?:{_TOTAL_WORD})\W*")
_TOTAL = _rule(
    rf"\b(?:{_TOTAL_WORD})\b",
    r"^(?:net )?cash\b.*\b(?:operating|investing|financing) activities",
)
_OPENING = _rule(
    r"\b(?:beginning|opening|start of|brought forward|b/f|anfang\w*|ouverture)\b",
    r"\b(?:at|of|on|stand) (?:1 |1st |1\. )(?:jan|apr|jul|oct|okt)",
    r"\b(?:january|april|july|october) 1\b",
)
_BALANCE = _rule(
    r"\b(?:end of|ending|closing|(?:year|period)[- ]end|carried forward|c/f|ende|clôture)\b",
    r"^(?:balances?|stand|solde|saldo)\b",
    r"^(?:as )?(?:at|of) .*\d",
    r"\b(?:march|june|september|december) 3[01]\b|\b3[01] (?:march|june|september|december)\b",
)
_RESULT = _rule(
    r"^\W*(?:net|gross|operating|adjusted|underlying|consolidated|comprehensive|free cash)\b",
    r"^\W*(?:\w+\W+){0,2}(?:profit|loss|income|earnings|results?|surplus|deficit|margin)\b",
    r"\bnet\W*$|\bebit|\bbefore\b|\battributable\b|\bcomprehensive\b|\bequity\W*$|\bfunds$",
    r"^(?:\W*(?:increase|decrease|change)\W*)+in cash|^cash (?:flows? )?(?:gen|prov|used|from)",
    r"ergebnis|überschuss|gewinn|r[ée]sulta|\bmarge|\butile|\bbeneficio|\bwinst",
)
_EARNINGS = r"\W*(?:(?:income|earnings|profit|loss|result|surplus|deficit)\W*)+"
_SUBTOTAL = _rule(
    r"^gross\W+(?:profit|margin|loss)",
    rf"^(?:consolidated )?(?:net|operating|comprehensive)\b{_EARNINGS}(?:$|includ|for the|before)",
    rf"^(?:net )?{_EARNINGS}(?:from (?:continuing )?operations|before|after|for the)",
    r"^(?:net|comprehensive) .*attributable to (?!.*(?:non-?controlling|minority))",
    r"^(?:net )?(?:\W*(?:increase|decrease|change)\W*)+in cash",
    r"^other comprehensive \w+\W*(?:\w+\W*)?(?:net of tax\w*)?$",
    r"^net (?:current )?(?:assets|liabilities)$|^ebit(?:da)?$",
    r"^(?:brutto|betriebs|konzern)ergebnis|^ergebnis (?:vor|nach)|^jahresüberschuss",
)
_WHOLE_COLUMN = _rule(
    r"\b(?:consolidated|group|konzern|combined|net|full year|year|fy ?\d*|ytd|restated|adjusted"
    r"|revised|fair value|carrying|outstanding)\b"
)
_CHANGE = _rule(
    r"\b(?:change|variance|var|increase|decrease|inc|difference|diff|movement|vs|versus"
    r"|veränderung|abweichung|variation|écart)\b|[Δ∆±]|\+/-"
)
_NET_OF = _rule(r"\W+(?:net of|after) .*")
_DEDUCTED = _rule(r"^\W*(?:less|deduct\w*|minus|abzüglich|moins)\b")
_EXPENSE = _rule(
    r"\b(?:expenses?|expenditures?|costs?|charges?|tax(?:es|ation)?|provisions?|depreciation"
    r"|amorti[sz]ation|impairments?|allowances?|liabilities|non-?controlling|minority|treasury"
    r"|research|marketing|administrative|dividends|repayments?|disposals)\b|aufw[ae]nd|kosten"
)
_OF_WHICH = _rule(r"^\W*(?:of ?which|o/w|thereof|davon|darunter|dont|di cui|waarvan|including)\b")
_NOT_ADDITIVE = _rule(
    r"\b(?:average|avg|per|price|rates?|life|term|yield|ratio|margin|notes?|anhang|percent\w*"
    r"|eps|maximum|minimum|high|low|days)\b|%"
)


@lru_cache(maxsize=8192)
def role_of(label: str) -> Role:
    if _OPENING.search(label):
        return Role.OPENING
    if _TOTAL.search(label):
        return Role.TOTAL
    if _BALANCE.search(label):
        return Role.BALANCE
    return Role.RESULT if _RESULT.search(label) else Role.ITEM


def role_of_column(heading: str) -> Role:
    role = role_of(heading)
    if role is Role.TOTAL:
        return role
    return Role.RESULT if is_whole(heading) else role


def is_whole(heading: str) -> bool:
    """Whether a column or a group may be what its neighbours add up to."""
    return bool(_WHOLE_COLUMN.search(heading))


def is_total(label: str) -> bool:
    return bool(_TOTAL.search(label))


@lru_cache(maxsize=8192)
def is_subtotal(label: str) -> bool:
    """Whether a statement's line is a subtotal wherever it is printed, as gross profit is."""
    return bool(_SUBTOTAL.search(label))


def is_profit(label: str) -> bool:
    return bool(re.search(r"(?i)\b(?:operating|gross) (?:profit|income)|before tax", label))


def is_bare_total(label: str) -> bool:
    """ "Total" can only be that of the lines beside it. "Total assets" may be a key figure."""
    return bool(_BARE_TOTAL.fullmatch(label))


def is_bare_net(label: str) -> bool:
    return bool(re.fullmatch(r"(?i)net(?: change| movement| amount)?", label))


def is_net_of(label: str, above: Iterable[str]) -> bool:
    """Whether it is one of the labels above, with "net of tax" or the like after it."""
    gross, found = _NET_OF.subn("", label)
    return bool(found) and gross in above


def is_change(heading: str) -> bool:
    return bool(_CHANGE.search(heading))


def names_group(label: str, group: str) -> bool:
    """Whether a total has a word of its group: "Total current assets" under "Current assets"."""
    own, others = (set(re.findall(r"\b\w{4}", text.lower())) for text in (label, group))
    return bool(own & others - {"tota"})


@lru_cache(maxsize=8192)
def is_deducted(label: str) -> bool:
    return bool(_DEDUCTED.match(label))


@lru_cache(maxsize=8192)
def is_expense(label: str) -> bool:
    """Whether a line is of a kind that is often printed without a sign, and taken off."""
    return bool(_EXPENSE.search(label)) and not re.search(r"(?i)\b(?:before|after)\b", label)


@lru_cache(maxsize=8192)
def is_of_which(label: str) -> bool:
    return bool(_OF_WHICH.match(label))


@lru_cache(maxsize=8192)
def may_not_add_up(label: str) -> bool:
    return bool(_NOT_ADDITIVE.search(label))
