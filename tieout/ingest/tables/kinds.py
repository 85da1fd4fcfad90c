"""What kind of figure a label announces. Only amounts take a table's scale and currency."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from tieout.domain.document import PATH_SEPARATOR
from tieout.text.periods import without_periods
from tieout.text.units import SCALE_WORDS, currency_named, currency_of, read_units

# "stock" is an amount of money under a label that also speaks of shares. "people" are counted,
# unless they are what money is spent on or owed by.
Kind = Literal[
    "stock", "percent", "basis_points", "shares", "per_share", "count", "people", "amount"
]

_PHYSICAL = (
    r"(?:(?:metric )?ton(?:ne)?[sn]?|k?t|Mt|kg|barrels|M*bbls?|M*boe|ounces|k?oz|[kMGT]Wh?"
    r"|square \w+|sq\.? ?\w+|m[²³]|km|hectares|acres|hours|units|M*BTUs?|[MB]+cfe?|gallons|bushels)"
)
_EACH = (
    r"(?:employee|head|FTE|mitarbeiter|customer|subscriber|user|share|tonne|ton|barrel|bbl|boe|mcf"
    r"|ounce|oz|lb|kg|[kMG]Wh|square \w+|sq\.? ?\w+|m²)"
)
_MINOR_UNIT = (
    r"(?:\(|^|\bin |20\d\d |[,–-] )"
    r"(?:(?:HK|US|RMB|NZ|euro|\w+ian|singapore|\w+ (?:kong|zealand)) ?)?"
    r"(?:cents?|pence|¢|p|cps|sen|øre|öre|fils)(?: (?:per|a) (?:\w+ )?\w+)?(?:\)|$)"
)
_MINOR_WORD = re.compile(
    r"(?<!per )\b(?P<cents>cents?|cps)\b|(?P<sign>¢)|\bpence\b|\(p\)|^p$|(?<=\d )p$"
    r"|\b(?P<other>sen|øre|öre|fils)\b",
    re.I,
)
_SHARES = (
    r"\(in shares\)|(?:^|20\d\d )shares$|^shares (?:as )?at\b",
    r"^denominator$|\bdilutive\b|\bstock equivalents\b",
    r"^(?:[\w.-]+ ){0,5}?(?<!treasury )shares(?: of common stock)? (?:used|outstanding|in issue)",
    r"^(?:total |ordinary |common )?shares (?:held|of common stock\b)(?! in (?:treasury|trust))",
    r"^(?:(?:less|add|plus)\W+)?(?:potential|incremental|anti-?dilutive)\b.*\bshares\b",
    r"^(?:(?!price|value|cost).)*\bnumber of (?:[\w-]+ ){0,2}shares\b",
    r"\bWANOS\b|^shareholding$|^number (?:outstanding|exercisable|vested|granted)\b",
    r"^(?!.*\bprice\b).*?\b(?:average|number of|no\. of|diluted|basic)\b(?=.*\bshares\b)",
    r"(?<!and )\bshares in (?:thousands|millions)\)?$|\bshare count\b",
    r"\b(?:number|no\.) of (?:[\w-]+ ){0,3}(?:[RP]SUs|options|awards|warrants)",
    r"\bshares (?:number|no\.)$|\bnumber of (?:\w+ )?(?:stock|share) units|zahl der .*\baktien\b",
)
_PER_SHARE = (
    r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ADS|ADR|RSU|option)\b|\b(?:[ED]PS|ARPU)\b",
    r"\b(?:exercise|share|stock|market|closing|strike|issue|subscription) price(?! return)",
    r"\baverage (?:grant[ -]date fair value|(?:fair )?value at (?:the )?(?:date of )?grant)",
    _MINOR_UNIT,
    rf"(?:\b(?:per|je|pro) |/ ?){_EACH}\b",
    r"\b(?:je|pro) \w*aktie\b|\bpar action\b|\bpor acción\b|\bper (?:azione|aandeel|aktie|aksje)\b",
)
_COUNT = (
    r"\b(?:number of|no\. of|headcount|ratio|FTEs?|anzahl|stück|nombre d[e']|aantal|antal)\b",
    r"\b(?:CUSIP|SEDOL|WKN|(?:zip|postal|area|sort) code|(?:firm|fund|tax) ID|year focus)$",
    r"(?:^\W*|\d )number(?: held)?$|(?:^| )no\.$|^(?:#|count|age|quantit\w+)$|# of\b|\bnumber \(",
    r"\b(?:contractual|remaining) (?:lease )?(?:life|term)(?:$| \(| in\b)|\btons$|^dwt$",
    r"^(?:(?:weighted|average|closing|spot|year[ -]end)[ -])*exchange rates?$",
    r"^(?:closing|average) rates?$|^(?:total )?square (?:feet|footage|met\w+)\b",
    r"^days\b|\bdays (?:sales|payables?|inventory)|\beffectifs?\b",
    r"\bP/[EB]\b|\bEV ?/|/ ?(?:adj\w*\.? )?EBITDA$|\b(?:dividend|interest) cover\b",
    r"(?:\(|^|\bin )(?:years|days|months|times|x|persons?|people|number|jahren?|tagen?)(?:\)|$)",
    r"(?:\(|^|\bin )(?:in )?(?:(?:thousand|million|billion|'?000|Mio\.|Tsd\.)s? (?:of )?)?"
    rf"{_PHYSICAL}(?:\)|$| in )",
)
_PEOPLE = (
    r"^(?:(?!to |from |for |an )[\w-]+ ){0,2}"
    r"(?:employees|mitarbeiter(?:innen)?|mitarbeitende|beschäftigte)\b(?![’'])",
    r"^(?:(?:total|active|average) )?(?:customers|subscribers|members|stores|branches|staff)"
    r"\s*(?:$|\(|at\b)",
)
# The first that matches wins.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("amount", r"\b(?:numerator|proceeds|aggregate intrinsic value|dollar value)\b|^amounts?$"),
    # The profit "used in calculating earnings per share" is not per share.
    (
        "amount",
        r"^(?=.*\b(?:profit|loss|earnings|income)\b)"
        r"(?:(?!per |shares\b|dilutive|number|denominator).)* "
        r"(?:(?:for|in|to) (?:the )?(?:purposes? of )?(?:calculat|comput)|for (?:basic|diluted))",
    ),
    ("shares", r"\(in shares\)"),
    ("shares", r"^(?:common |ordinary )?shares (?:issued and outstanding|authori[sz]ed)(?!.*\d)"),
    (
        "per_share",
        r"\(in \w+ per share\)|/ shares$|(?:dividends?|earnings) per [a-z ]*share \((?:par|face)",
    ),
    ("shares", r"^(?:authori[sz]ed|issued|outstanding) shares$"),
    ("stock", r"par value|authori[sz]ed|stock,|at cost"),
    # "Dividends ($1.20 per share)" has given the rate already, so its figures are what was paid.
    ("amount", r"\d(?:p|c| cents| pence)?\)? per (?:\w+ )?share|per (?:\w+ )?share\W{1,5}\d?\.\d"),
    ("percent", r"(?<![\d\s])\s*+%|^%|\b(?:per ?cent(?:ages?)?|prozent|pct)\b"),
    ("basis_points", r"\b(?:bps|basis points)\W*$|^basis points\b"),
    ("shares", "|".join(_SHARES)),
    ("per_share", "|".join(_PER_SHARE)),
    ("count", "|".join(_COUNT)),
    ("people", "|".join(_PEOPLE)),
)
_PATTERNS = [(kind, re.compile(pattern, re.I)) for kind, pattern in _KINDS]
_RATE = re.compile(
    r"^return on\b(?! (?:plan|scheme|pension))"
    r"|\b(?:(?:operating|net|profit|interest|EBIT(?:D?A)?) margin|yield"
    r"|(?:tax|interest|discount|growth) rate)$|(?:marge|quote|rendite)$"
    r"|^(?:yoy|qoq|y/y|(?:revenue |sales )?growth|margin)$|\b(?:RO(?:E|A|I|CE|IC|TE)|CAGR)\b",
    re.I,
)
_AT_A_RATE = re.compile(r"\b(?:at|using|based on|changes? in|effects? of|impact of)\b", re.I)
# Unlike "Tax at the statutory rate" or "Return on plan assets", these are never amounts.
_ALWAYS_RATE = re.compile(
    r"(?:effective )?(?:income )?tax rate"
    r"|return on (?:\w+ )?(?:equity|sales|capital(?: employed)?)",
    re.I,
)
_IN_PERCENT = re.compile(r"\bas (?:a )?(?:percent(?:ages?)?|%) of\b|\(in (?:%|percent)\)", re.I)
_OF_SHARES = re.compile(
    r"\b(?:changes? in|number of) (?:[\w’']+ ){0,3}shares\b|\bshares (?:of \w+ stock )?outstanding"
    r"|\bshare (?:information|activity)\b|\bshares\b.{0,40}\breserved|reserved\b.{0,40}\bshares\b",
    re.I,
)
_DILUTIVE = re.compile(r"\b(?:anti-?|potentially )dilutive\b", re.I)
_COUNTED = re.compile(r"\b(?:number of|headcount|(?:an)?zahl der)\b", re.I)
_MEASURED = re.compile(
    rf"(?:\(|^){_PHYSICAL} \(?in \w+\)|\b(?:thousand|million)s of {_PHYSICAL}\b", re.I
)
_AWARDS = re.compile(
    r"\b(?:options?|warrants?|[RPD]SUs?|RSAs?|awards?|restricted (?:stock|shares?)"
    r"|(?:stock|share) units?|performance (?:rights|shares))\b",
    re.I,
)
_GRANTED = re.compile(r"^(?:[\w-]+ ){0,3}(?:granted|awarded|grants)\b", re.I | re.M)
_SETTLED = re.compile(r"\b(?:vested|exercised|forfeit\w+|cancell?ed|lapsed|released)\b", re.I)
_VESTING = re.compile(r"scheduled vesting|(?:unit|option|award) activity", re.I)
_MONEY_WORDS = re.compile(
    r"\b(?:assets?\b|liabilit|equity|revenue|sales|turnover|income|expen[sd]|costs?\b|profit|loss"
    r"|cash|debt|loans?\b|borrow|tax|receivable|payable|capital|amounts?\b|values?\b|fees?\b"
    r"|salar|wages|remunerat|compensat|emolument|earnings|EBIT|dividend|invest|provision|goodwill"
    r"|inventor|depreci|amorti|impair|leases?\b|premium|payment|obligation|charges?\b|reserves?\b"
    r"|deposit|budget|backlog|financ|accru|creditors|debtors|gains?\b|exposure|securities|bonds?\b"
    r"|interest (?:income|expense|paid|rec)|derivative|contribution|benefits?\b|commitment|surplus)"
    r"|umsatz|ertr[aä]g|aufw[ae]nd|kosten|ergebnis|verbindlich|forderung|kapital|vermögen|steuer"
    r"|rückstell|anlagen|vorräte|abschreib|zins|betrag|buchwert",
    re.I,
)
_LONGEST_CORNER = 60
_LONGEST_LABEL = 400


@lru_cache(maxsize=8192)
def kind_of(label: str) -> Kind | None:
    label = re.sub(r"(?:\(?\bexcept|\(see)\b.*", "", plain_label(label), flags=re.I).strip()
    label = without_periods(label).strip() if label.endswith("%") else label
    return next((kind for kind, pattern in _PATTERNS if pattern.search(label)), None)


@lru_cache(maxsize=8192)
def names_a_rate(label: str, has_decimals: bool) -> bool:
    """Whether small figures under a label are percentages, with or without the sign."""
    may_be_one = has_decimals and _RATE.search(label) and not _AT_A_RATE.search(label)
    return bool(may_be_one or _ALWAYS_RATE.fullmatch(label))


@lru_cache(maxsize=8192)
def minor_unit(label: str) -> str | None:
    """The hundredth of a currency that a label names: "pence", "cents", "sen"."""
    if not (found := _MINOR_WORD.search(label)):
        return None
    return "cents" if found["cents"] or found["sign"] else (found["other"] or "pence").lower()


def speaks_of_money(label: str) -> bool:
    return bool(_MONEY_WORDS.search(label[:_LONGEST_LABEL]))


def is_of_awards(labels: Iterable[str], subject: str) -> bool:
    """Whether a table follows options or share units from grant to vesting."""
    text = "\n".join(labels)
    is_roll_forward = _GRANTED.search(text) and _SETTLED.search(text)
    is_about_awards = _AWARDS.search(f"{subject} {text}")
    return bool(is_about_awards and (is_roll_forward or _VESTING.search(subject)))


def kind_of_table(corner: str, caption: str, title: str) -> Kind | None:
    """What a table's figures are where nothing nearer says, and no currency is in sight."""
    said = f"{corner} {title.rpartition(PATH_SEPARATOR)[2]} {caption}"
    if currency_named(said):
        return None
    if (units := read_units(corner)).is_of_shares and not units.currency:
        return "shares"
    if _DILUTIVE.search(said):
        return "shares"
    if _MEASURED.search(said):
        return "count"
    in_corner = kind_of(corner) if len(corner) < _LONGEST_CORNER else None
    in_corner = "count" if in_corner == "people" else in_corner
    if in_corner == "shares" or (_OF_SHARES.search(said) and "per share" not in said.lower()):
        return "shares"
    if read_units(said).scale:
        return None
    in_caption: Kind | None = "count" if _COUNTED.search(said) else None
    return in_corner or ("percent" if _IN_PERCENT.search(said) else in_caption)


def plain_label(label: str) -> str:
    """An export's "revenue_usd_m" as "revenue (USD m)"."""
    if "_" not in label or " " in label:
        return label[:_LONGEST_LABEL]
    name = label[:_LONGEST_LABEL].split("_")
    units: list[str] = []
    while name and (name[-1].lower().rstrip("s") in SCALE_WORDS or currency_of(name[-1].upper())):
        word = name.pop()
        units = [word.upper(), *units] if currency_of(word.upper()) else [*units, word]
    return " ".join(name) + (f" ({' '.join(units)})" if units else "")
