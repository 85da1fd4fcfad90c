"""Where a document's issuer is at home, by its law, regulator, exchange and address."""

import re

from tieout.ingest.profile.wording import Wording

_DOMESTIC_FORMS = ("10-K", "10-Q", "8-K")
_FOREIGN_FORMS = ("20-F", "40-F", "6-K")
_STATES = (
    "al|ak|az|ar|ca|co|ct|dc|de|fl|ga|hi|id|il|in|ia|ks|ky|la|me|md|ma|mi|mn|ms|mo|mt|ne|nv|nh|nj"
    "|nm|ny|nc|nd|oh|ok|or|pa|ri|sc|sd|tn|tx|ut|vt|va|wa|wv|wi|wy|california|new york|texas"
    "|illinois|washington|massachusetts|new jersey|florida|pennsylvania|ohio|georgia|minnesota"
)
# By the currency of the country: signs of it, in lower case. Only those that share a sign matter.
_SIGNS = {
    "USD": (
        r"accepted in the united states",
        r"u\.?s\.? (?:gaap|generally accepted)",
        r"delaware (?:corporation|limited|statutory)",
        r"nyse\b",
        r"nasdaq\b",
        r"new york stock exchange",
        r"securities and exchange commission",
        r"form 10-[kq]",
        r"private securities litigation reform act",
        r"fdic\b",
        r"ncua\b",
        r"finra\b",
        r"equal housing lender",
        rf", (?:{_STATES}),? \d{{5}}\b",
    ),
    "AUD": (
        r"abn:? \d\d ?\d{3}",
        r"acn:? \d{3} ?\d{3}",
        r"asx\b",
        r"corporations act 2001",
        r"australian accounting standards",
        r"(?:incorporated|domiciled) in australia",
        r" (?:nsw|vic|qld) \d{4}\b",
    ),
    "CAD": (
        r"tsx",
        r"toronto stock exchange",
        r"sedar",
        r"canada business corporations act",
        r"canadian generally accepted",
        r"(?:incorporated|domiciled) in canada",
        r"cdic\b",
        r", (?:on|bc|ab|qc|ontario|alberta|british columbia|qu[eé]bec),? [a-z]\d[a-z] ?\d[a-z]\d\b",
    ),
    "NZD": (
        r"nzx\b",
        r"nz (?:ifrs|gaap)",
        r"financial markets conduct act",
        r"(?:incorporated|domiciled) in new zealand",
    ),
    "SGD": (
        r"sgx\b",
        r"singapore financial reporting standards",
        r"(?:incorporated|domiciled) in (?:the republic of )?singapore",
        r"singapore \d{6}\b",
    ),
    "HKD": (r"stock exchange of hong kong", r"hkfrs", r"hong kong companies ordinance"),
    "TWD": (r"taiwan stock exchange", r"twse\b"),
    "MXN": (r"bolsa mexicana", r"s\.a\.b\. de c\.v"),
    # These have no dollar of their own, so what they mean by "$" is not settled.
    "": (
        r"companies act 2006",
        r"london stock exchange",
        r"(?:jamaica|trinidad and tobago|namibian?|zimbabwe|barbados) stock exchange",
        r"bolsa de (?:comercio|valores)",
    ),
}
# "¥" is read as yen and "Rs" as India's rupee, unless the signs of another country are more.
_NAMESAKES = {
    "JPY": {
        "JPY": r"\b(?:yen|jpy|tokyo stock exchange)\b",
        "CNY": r"\b(?:renminbi|rmb|yuan|cny|(?:shanghai|shenzhen) stock exchange)\b",
    },
    "INR": {
        "INR": r"₹|\b(?:inr|india|indian|sebi|crores?)\b",
        "PKR": r"\b(?:pkr|pakistan)\b",
        "LKR": r"\b(?:lkr|sri lanka|colombo)\b",
        "NPR": r"\b(?:npr|nepal)\b",
        "MUR": r"\b(?:mur|mauritius)\b",
    },
}
_CLEAR_LEAD = 2


def home_dollar(wording: Wording, form: str | None) -> str | None:
    """What "$" means where the issuer is at home. None unless the signs of one country lead."""
    if form and form.startswith(_DOMESTIC_FORMS):
        return "USD"
    counts = {
        currency: sum(bool(re.search(sign, wording.lowered)) for sign in signs)
        for currency, signs in _SIGNS.items()
    }
    first, second = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
    if first == "USD" and form in _FOREIGN_FORMS and counts[second]:
        return None
    return (first or None) if counts[first] > _CLEAR_LEAD * counts[second] else None


def home_namesake(wording: Wording, currency: str) -> str:
    """Of the currencies that share a sign with this one, that of the issuer's country."""
    signs = _NAMESAKES.get(currency, {})
    counts = {code: len(re.findall(sign, wording.lowered)) for code, sign in signs.items()}
    return max(counts, key=counts.__getitem__, default=currency)
