"""The currency of a document's accounts: as tagged, as declared, or as its tables print it."""

import re
from collections import Counter
from collections.abc import Iterator

from tieout.ingest.profile.country import home_dollar, home_namesake
from tieout.ingest.profile.wording import Wording
from tieout.ingest.tables.grid import Grid
from tieout.text.units import BARE_DOLLAR, DOLLARS, currency_named, currency_of, is_currency

_CUES = (
    "presentation(?:al)? currenc",
    "reporting currenc",
    *(f"{verb} in " for verb in "presented expressed stated reported prepared shown".split()),
    " are in ",
    "references? (?:to|in|herein)",
    "währung",
    "aufgestellt",
    "présentés en",
    "de présentation",
)
_MONEY = r"(?P<money>(?:U\.S\.|Rs\.|[^.;,]){1,60})"
_ROLE = r"(?:presentation(?:al)?|reporting)(?: and (?:the )?functional)? currency"
# Each way to declare the currency, with its weight.
_DECLARATIONS = [
    (re.compile(pattern, re.I), weight)
    for pattern, weight in (
        # The Group's presentation currency is the Swiss franc.
        (rf"{_ROLE}(?: (?:of|for) [^.;,]{{1,60}}?)?(?: is| are|:) (?!different|not){_MONEY}", 3),
        # ... in euros, which is the Company's functional and presentation currency.
        (
            r"(?P<money>(?:\S+ ){0,2}\S+(?: \([^)]{1,30}\))?),? (?:which is|being|is|as) "
            rf"(?:[\w’',]+ ){{1,7}}{_ROLE}",
            3,
        ),
        # The financial statements are presented in thousands of Canadian dollars.
        (
            r"\b(?:statements|accounts|financial (?:report|information)|results)\b[^.;]{0,260}?"
            rf"\b(?:presented|expressed|stated|reported|prepared|are) in {_MONEY}",
            2,
        ),
        # All amounts are in Australian dollars. (Expressed in Canadian dollars)
        (
            r"(?:\ball (?:\w+ ){0,2}(?:amounts|figures|values)\b[^.;]{0,60}? (?:are|\w+ed|shown)"
            rf"|(?:^|\()(?:(?:amounts|figures) (?:are )?)?(?:expressed|stated|presented))"
            rf" in {_MONEY}",
            2,
        ),
        # References to "$" are to United States dollars.
        (rf"\breferences?\b[^.;]{{0,60}}?[\"“ ]\$[^.;]{{0,50}}? (?:are|refers?) to {_MONEY}", 1),
        (rf"(?:berichts|darstellungs|konzern)währung ist {_MONEY}", 3),
        (rf"abschluss\b[^.;]{{0,80}}? in {_MONEY} aufgestellt", 2),
        (rf"(?:états financiers|comptes)[^.;]{{0,60}}? présentés en {_MONEY}", 2),
    )
]
# The sentence is about another entity's accounts, another time, or a translation.
_OF_OTHERS = re.compile(
    r"\b(?:subsidiar(?:y|ies)[’']s?|(?:statements|accounts|results) of (?:\S+ ){0,3}"
    r"(?:subsidiar|associate|foreign|overseas|joint)\w*|previously|formerly|convenience|if the)\b",
    re.I,
)
# Names that a report seldom uses but to declare its currency.
_NAMES = {
    "AED": "dirham",
    "ARS": r"argentin\w+ peso",
    "BBD": r"barbad\w+ dollar",
    "BMD": r"bermud\w+ dollar",
    "BSD": "bahamian dollar",
    "CLP": "chilean peso",
    "COP": "colombian peso",
    "CZK": "czech (?:crown|korun)",
    "EGP": "egyptian pound",
    "FJD": r"fiji\w* dollar",
    "HUF": "forint",
    "IDR": "rupiah",
    "ILS": "she[kq]el",
    "JMD": r"jamaica\w* dollar",
    "KES": r"kenya\w* shilling",
    "MAD": "moroccan dirham",
    "MUR": r"mauriti\w+ rupee",
    "MYR": "ringgit",
    "NAD": r"namibia\w* dollar",
    "NGN": "naira",
    "NPR": r"nepal\w* rupee",
    "PHP": "philippine peso",
    "PKR": r"pak\w* rupee",
    "PLN": "z[lł]oty",
    "QAR": r"qatar\w* riyal",
    "SAR": r"saudi (?:arabian )?riyal",
    "THB": "baht",
    "TRY": "turkish lira",
    "TTD": "tobago dollar",
    "VND": r"vietnam\w* dong",
    "XCD": "caribbean dollar",
}
_NATIONAL = re.compile(rf"\b(?:{'|'.join(f'(?P<{c}>{n})' for c, n in _NAMES.items())})", re.I)
_OF_THE_GROUP = re.compile(r"consolidated|group|konzern|consolidés", re.I)
_SENTENCE_END = re.compile(r"(?<=[a-z)”]{2}\.) (?=[A-Z])")
_LONGEST_CAPTION = 120
_ROWS_READ = 40
_CLEAR_LEAD = 2


def presentation_currency(wording: Wording, form: str | None) -> str | None:
    """An ISO code. None where nothing settles it, as with a "$" of no known country."""
    if tagged := _leader(Counter(_tagged(wording))):
        return tagged
    printed, declared = _printed(wording), _declared(wording)
    usual = _leader(printed)
    if declared:
        best = max(declared, key=lambda currency: (declared[currency], printed[currency]))
        is_borne_out = printed[best] or (usual == BARE_DOLLAR and best in DOLLARS)
        if is_borne_out or usual is None or declared[best] > 2:
            return home_namesake(wording, best) if best == "INR" else best
    if usual == BARE_DOLLAR:
        named = Counter({code: printed[code] for code in DOLLARS - {BARE_DOLLAR}})
        is_often_named = named.total() * 3 > printed[BARE_DOLLAR]
        return (_leader(named) if is_often_named else None) or home_dollar(wording, form)
    return usual and home_namesake(wording, usual)


def _leader(counts: Counter[str]) -> str | None:
    (first, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    return first if most > _CLEAR_LEAD * next_most else None


def _tagged(wording: Wording) -> Iterator[str]:
    rows = (row for grid in wording.grids for row in grid.rows[:_ROWS_READ])
    units = (cell.xbrl.unit for row in rows for cell in row.cells if cell.xbrl)
    return (unit for unit in units if unit and len(unit) == 3 and is_currency(unit))


def _declared(wording: Wording) -> Counter[str]:
    """The weight of the sentences that declare each currency. The group's count double."""
    weights: Counter[str] = Counter()
    passages = wording.near(_CUES, before=340, after=160)
    for sentence in dict.fromkeys(s for text in passages for s in _SENTENCE_END.split(text)):
        is_of_money = currency_named(sentence) or _NATIONAL.search(sentence)
        if not is_of_money or _OF_OTHERS.search(sentence):
            continue
        for pattern, weight in _DECLARATIONS:
            found = pattern.search(sentence)
            if found and (currency := _most_exact(found["money"])):
                weights[currency] += weight * (2 if _OF_THE_GROUP.search(sentence) else 1)
                break
    return weights


def _most_exact(text: str) -> str | None:
    """ "dollars (US$)" names its currency by the sign, and "US dollars ($)" by the words."""
    if national := _NATIONAL.search(text):
        return national.lastgroup
    found = (currency_named(text), currency_of(text))
    return next((currency for currency in found if currency and currency != BARE_DOLLAR), None)


def _printed(wording: Wording) -> Counter[str]:
    """How many tables are in each currency. Without any, how many paragraphs."""
    counts: Counter[str] = Counter()
    above: list[str] = []
    for block in wording.blocks:
        if isinstance(block, Grid):
            captions = [text for text in above[-3:] if len(text) < _LONGEST_CAPTION]
            counts.update(_currencies(block, captions))
            above = []
        else:
            above.append(block.text)
    return counts or Counter(filter(None, map(currency_of, wording.lines[:400])))


def _currencies(grid: Grid, captions: list[str]) -> set[str]:
    """Those of the heads, or else of the caption, or else the commonest in the rows."""
    heads = (" ".join(path) for path in grid.headers)
    found = set(map(_of_head, heads)) - {None} or set(map(_of_head, captions)) - {None}
    if found - {BARE_DOLLAR}:
        found.discard(BARE_DOLLAR)
    if not found:
        rows = grid.rows[:_ROWS_READ]
        texts = (text for row in rows for text in (row.label, *(c.text for c in row.cells[:12])))
        found = {c for c, _ in Counter(filter(None, map(currency_of, texts))).most_common(1)}
    return {currency for currency in found if currency}


def _of_head(text: str) -> str | None:
    """A currency's name counts in a note of units, and not in "Euro area" or "Sterling Bank"."""
    is_note = re.search(r"\b(?:in|of|en)\b|^\(|(?:million|thousand|billion)", text, re.I)
    return (_most_exact(text) or currency_named(text)) if is_note else currency_of(text)
