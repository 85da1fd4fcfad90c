"""The other names of a document's company: short names, former names, tickers and its ISIN."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from tieout.ingest.profile.legal_names import PROPER, is_name, key_of, mentions_in
from tieout.ingest.profile.wording import Wording
from tieout.text.names import fold, name_words, same_company, without_legal_form

_NAMED = rf"[\"“]?(?P<name>(?:[a-z]+ )?{PROPER}(?:,? (?:Inc\.?|plc|Ltd\.?))?)"
_ROLES = re.compile(
    r"(?:the |our )?(?:parent )?(?:company|group|corporation|bank|fund|trust|registrant|issuer"
    r"|we|us|our|partnership|parent|holdings?|consolidated entity|plan|board|management"
    r"|[\w ]*report)",
    re.I,
)
_DEFINITION = re.compile(r"(?:,? and (?:its )?[\w -]{0,30}subsidiaries)? ?\(([^()\n]{2,120})\)")
_QUOTED = re.compile(r"[\"“‘]([^\"“”‘’]{2,40}?)[,.]?[\"”’]")
_FORMERLY = re.compile(
    rf",? ?\(?(?i:formerly|previously|f/k/a|vormals)(?i: known as| named| called)?:? {_NAMED}"
)
_RENAMED = re.compile(
    r"(?:(?:[Tt]he (?:Company|Fund|Trust|Corporation|Registrant)|[Ww]e)(?: \w+){0,2} changed (?:its"
    r"|our)(?: corporate)? name|name of the (?:Company|Fund) was changed)(?: to [^\n]{3,60}?)? from"
    rf" {_NAMED}"
)

_SYMBOL = r"(?P<symbol>[A-Z0-9][A-Z0-9&]{0,9}(?:[.-][A-Z]{1,3}){0,2})(?![\w/])"
_EXCHANGES = (
    r"(?:NYSE|NASDAQ|Nasdaq|LSE|LON|AIM|TSXV?|ASX|NZX|SGX|HKEX|SEHK|JSE|SIX|OTC\w*|CSE|[BN]SE|TSE"
    r"|TYO|OSE|XETRA|Euronext|AQSE)"
)
_LISTING = re.compile(rf"{_EXCHANGES}[\w /-]{{0,22}}(?:: ?[\"“]?| [\"“]){_SYMBOL}")
_LISTINGS = re.compile(r"(?:,? ?[(\[][^()\[\]\n]{2,120}[)\]]){1,3}")
# Each label of a code, of which the first in the document that is not another company's counts.
_LABELS = [
    re.compile(rf"(?i:\b{label})(?: is| of)?[ :|–—-]+[\"“‘']?{_SYMBOL}")
    for label in (
        r"(?:under the (?:\w+ ){0,2}(?:symbol|code|ticker)|(?<!index )ticker(?:[ -]symbol)?"
        r"|trading symbol(?:\(s\))?|(?:nse |stock )?symbol(?= ?[:|–-])|tidm|epic)",
        r"(?:asx|nzx|tsx|aim|jse|sgx|share|stock|securities|exchange) (?:share )?code(?: no\.)?",
        r"(?:(?:scrip|bse) code(?: no\.?)?|code number)",
    )
]
_LABEL_CUES = ("symbol", "ticker", "tidm", "epic", "code")
_ON_THE_COVER = re.compile(
    rf"(?is:\b(?:stock|shares|units)\b.{{0,120}}?)[ |\n]{_SYMBOL}[ |\n]+"
    r"(?i:(?:the )?(?:new york stock|nasdaq|nyse))"
)
_NO_SYMBOL = re.compile(rf"{_EXCHANGES}|N/?A|NONE|ISIN|SEDOL|CUSIP|AND|THE|OF|LLC|\d{{1,2}}")
_ISIN = re.compile(r"\bISIN\b[^\n]{0,20}?\b([A-Z]{2}[A-Z0-9]{9}\d)\b")
_OF_DEBT = re.compile(
    r"\b(?:preferred|bonds?|notes?|debentures?|warrants?|index|anleihe\w*)\b", re.I
)
_ITS_OWN = re.compile(r"\b(?:our|company|fund|trust|corporation|registrant)\b", re.I)
_USES_OF_PROOF = 5
_MENTIONS_READ = 60


def other_names(wording: Wording, company: str) -> tuple[str, ...]:
    """Those that the document defines or keeps using, and those that the company had before."""
    found = [*_defined(wording, company), *_in_use(wording, company), *_former(wording, company)]
    return _distinct(name for name in found if not same_company(name, company))


def tickers_of(wording: Wording, company: str, names: Iterable[str]) -> tuple[str, ...]:
    """Its shares' symbols, stock codes and ISIN. Other companies' are left out."""
    own = [company, *names]
    listed = (
        found["symbol"]
        for name in own
        for rest in _after(wording, name)
        if (asides := _LISTINGS.match(rest))
        for found in _LISTING.finditer(asides[0])
    )
    found = [*_on_the_cover(wording), *listed, *_labelled(wording, own), *_isin(wording, own)]
    return _distinct(symbol for symbol in found if not _NO_SYMBOL.fullmatch(symbol))


def _after(wording: Wording, name: str) -> Iterator[str]:
    """The rest of the line after the first mentions of a name, with or without its legal form."""
    stem = re.escape(without_legal_form(name).lower().removeprefix("the "))
    form = (
        r"(?:,? (?:&|co|company|corporation|corp|inc|limited|ltd|plc|ag|se|sa|n\.?v|l\.?p)\b\.?)*"
    )
    whole = re.escape(name.lower().removeprefix("the ").rstrip("."))
    if not stem.strip():
        return
    places = re.finditer(
        rf"(?:{whole}\.?|{stem}{form})(?=,? ?[(\[]|,? (?:form|and ))", wording.lowered
    )
    for place in islice(places, _MENTIONS_READ):
        if not wording.lowered[place.start() - 1 : place.start()].isalnum():
            yield wording.text[place.end() : place.end() + 260].partition("\n")[0]


def _defined(wording: Wording, company: str) -> Iterator[str]:
    """ "Acme Industries Limited (“Acme” or the “Company”)", or its initials in brackets."""
    for rest in _after(wording, company):
        if (aside := _DEFINITION.match(rest)) and not _LISTING.search(aside[1]):
            for name in _QUOTED.findall(aside[1]) or re.split(r",? or |, ", aside[1]):
                if not _ROLES.fullmatch(without_legal_form(name)) and _shortens(name, company):
                    yield name


def _shortens(name: str, company: str) -> bool:
    """Whether its letters come in the company's name, in order, from the start of a word."""
    letters = re.sub(r"\W", "", fold(name))
    pattern = r"\b" + ".*?".join(map(re.escape, letters[:12]))
    return len(letters) > 1 and not name.islower() and bool(re.search(pattern, fold(company)))


def _in_use(wording: Wording, company: str) -> Iterator[str]:
    """Its initials, or a later word of its name, where the text keeps calling it so."""
    words = re.findall(r"[^\W\d][\w-]+", without_legal_form(company))
    initials = "".join(word[0] for word in words if word[0].isupper() and word != "The")
    if len(initials) > 2 and len(re.findall(rf"{initials}\b", wording.text)) >= _USES_OF_PROOF:
        yield initials
    possessives = "\n".join(wording.near(["[’']s "], 40, 4))
    for before, word in pairwise(words[: len(name_words(company))]):
        owners = Counter(re.findall(rf"(\w*) ?{word.capitalize()}[’']s ", possessives))
        alone = (n for lead, n in owners.items() if lead.lower() not in (before.lower(), "the"))
        # A place in a name, as in "Acme Japan Trust", is more often where something is.
        enough = max(_USES_OF_PROOF, 2 * wording.text.count(f" in {word.capitalize()}"))
        if is_name(word) and not _ROLES.fullmatch(word) and sum(alone) >= enough:
            yield word.capitalize()


def _former(wording: Wording, company: str) -> Iterator[str]:
    said = [found for rest in _after(wording, company) if (found := _FORMERLY.match(rest))]
    under = re.search(rf"{re.escape(company.lower())}\n(?=\(?formerly)", wording.lowered)
    if under and (found := _FORMERLY.match(wording.text, under.end())):
        said.append(found)
    passages = wording.near(["changed (?:its|our)", "was changed"], 60, 200)
    said += [found for text in passages for found in _RENAMED.finditer(text)]
    for found in said:
        name = next((m.name for m in mentions_in(found["name"])), found["name"].rstrip("."))
        if is_name(name) and name != name.lower() and not name.startswith(("the ", "a ")):
            yield name


def _on_the_cover(wording: Wording) -> Iterator[str]:
    """The classes of shares in the table of an SEC form, and not the notes listed with them."""
    start = wording.lowered.find("section 12(b)", 0, 12_000)
    if start >= 0:
        table = wording.text[start : start + 900]
        for found in _ON_THE_COVER.finditer(table):
            if not re.search(r"\d", found["symbol"]) and not _OF_DEBT.search(found[0]):
                yield found["symbol"]


def _labelled(wording: Wording, own: list[str]) -> Iterator[str]:
    passages = list(wording.near(_LABEL_CUES, 160, 60))
    for label in _LABELS:
        found = (match for text in passages for match in label.finditer(text))
        ours = (
            m for m in found if _is_ours(m, own, wording) and not _NO_SYMBOL.fullmatch(m["symbol"])
        )
        if first := next(ours, None):
            yield first["symbol"]


def _isin(wording: Wording, own: list[str]) -> Iterator[str]:
    found = (match for text in wording.near(["isin"], 160, 60) for match in _ISIN.finditer(text))
    if first := next((m for m in found if _is_ours(m, own, wording) and _is_an_isin(m[1])), None):
        yield first[1]


def _is_ours(code: re.Match[str], own: list[str], wording: Wording) -> bool:
    """A code is of the company that was last named before it, and a label alone is the issuer's."""
    before = code.string[: code.start()]
    if _OF_DEBT.search(before[-60:]):
        return False
    starts = {key_of(name)[:1] for name in own}
    if named := [mention.name for mention in mentions_in(before)]:
        is_exchange = re.search(r"exchange|[BN]SE|ASX|nasdaq", named[-1], re.I)
        if not is_exchange:
            return any(same_company(named[-1], name) for name in own)
    words = {(fold(word),) for word in re.findall(r"\w+", before)}
    is_aside = "(" in before[-12:] and not re.search(r"(?i)exchange|market", before[-40:])
    is_on_cover = any(line.startswith(f"({code[0]}") for line in wording.opening)
    is_label = is_on_cover or (len(before) < 60 and not is_aside)
    return bool(is_label or words & starts or (_ITS_OWN.search(before) and not is_aside))


def _is_an_isin(code: str) -> bool:
    """By its check digit."""
    digits = [int(digit) for letter in code for digit in str(int(letter, 36))][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return tuple(first.values())
