"""The names of companies and funds as reports print them, and who is only a go-between."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tieout.text.names import located_words, without_legal_form

_ABBREVIATED = r"Inc|INC|Corp|CORP|Co|CO|Ltd|LTD|Pty|PTY|Pte|PTE|Pvt|Bhd|BHD|Sdn|Tbk"
_SPELLED_OUT = (
    r"Limited|LIMITED|Corporation|CORPORATION|Incorporated|INCORPORATED|Company|COMPANY|Berhad"
    r"|BERHAD|Aktiengesellschaft|plc|Plc|PLC|LLC|LLP|LP|AG|SE|GmbH|KGaA|KG|NV|BV|SA|SAS|SpA|A/S|AB"
    r"|ASA|ApS|Oyj|Oy|P?JSC"
)
_DOTTED = r"(?:p\.l\.c|L\.L\.C|L\.P|N\.[VA]|B\.V|S\.A\.B\. de C\.V|S\.[pP]\.A|S\.A|K\.K|A\.Ş)\.?"
_FORM = rf"(?:(?:{_ABBREVIATED})\b\.?|{_DOTTED}|(?:{_SPELLED_OUT})\b)"
_FORMS = re.compile(rf" {_FORM}(?:(?:,? ?| & ){_FORM})*(?![\w-])")
_BETWEEN = re.compile(rf" {_FORM}(?:(?<=\.)| (?i:and|&|of))(?<!Company of) (?:and )?")
_WORD = r"(?:[A-ZÀ-ÞĀ-Ž][\w.’'&+!-]*|\d+-?[A-Za-z][\w-]*|[a-z]{1,3}[A-Z][\w.-]*)"
_JOINT = r"(?:&|and|AND|of|OF|de|du|des|di|d[ao]s?|y|del|la|für|van|\([A-Z][\w ]{1,14}\))"
# Capitalised words, such as a name without a legal form is made of.
PROPER = rf"{_WORD}(?: (?:{_JOINT} ){{0,2}}{_WORD}){{0,7}}"
_STEM = re.compile(rf"(?<![\w’'.-]){PROPER}(?: \([A-Z][\w ]{{1,14}}\))?(?:,| &| and)?$")
_LONGEST = 90
_MOST_MENTIONS = 3000
_NEARBY = 5000
# What stands before a name in a title or at the start of a sentence, and is no part of it.
_LEAD = re.compile(
    r"(?:.*(?:\b(?:reports?|statements?|accounts|results|sheets?|directors?|officer|chairman"
    r"|secretary|president|ceo|cfo|members|shareholders|stockholders|behalf|board|subsidiary"
    r"|registrant|copyright|auditors?|name|(?:company|group)[’']s|fy\d+|q[1-4])|(?!bros|intl)\w{4}\.)"
    r" (?:(?:of|des|de) )?)?"
    r"(?:(?:for|to|in|on|at|as|by|of|from|with|about|and|die|der|source|dear|sub|re) )*",
    re.I,
)
_NO_NAME = re.compile(
    r"(?:(?:the|our|this|an?|each|any|its|your|other|parent|public|private|holding|group|total"
    r"|listed|limited|investment|management|operating|trust|insurance|joint|stock|ultimate"
    r"|subsidiary|associated?|consolidated|and|of|by|for|new|no|notes?|company|corporation|reporting)\b\W*)*",
    re.I,
)
# Those whom every report names: exchanges, depositories, registrars, brokers and auditors.
_GO_BETWEEN = re.compile(
    r"\b(?:exchanges?|b[öo]rse|bourse|bursa|euronext|nasdaq|[bn]se|[atnj]s[xe]|nzx|sgx|hkex|clearing"
    r"|deposit[oa]ry|registrars?|registry|nominees?|custod\w+|share transfer|stock transfer"
    r"|computershare|equiniti|intime|tricor|llp|cpas?|audit\w*|accountants|wirtschaftsprüf\w+"
    r"|securities|capital markets|brokers"
    r"|kpmg|deloitte|pricewaterhouse\w*|pwc|ernst & young|bdo|grant thornton|mazars|rsm)\b",
    re.I,
)
_LOWER_CASE_START = re.compile(r"(?:^|\n|\| |(?:members|holders|statements) of )([a-z]{3,}) $")
_ORDINARY = frozenset(
    "the and for from with its our are was has had that this into under between about through "
    "subsidiary company parent including namely formerly der die das und von bei mit".split()
)


class Mention(NamedTuple):
    name: str
    start: int
    end: int


def mentions_in(text: str) -> Iterator[Mention]:
    """The names that end in a legal form, such as "Marlowe Foods (UK) plc", up to thousands."""
    for form in islice(_FORMS.finditer(text), _MOST_MENTIONS):
        first = max(0, form.start() - _LONGEST)
        if form[0] in (" Company", " COMPANY") and text[first : form.start()].endswith("he"):
            continue
        stem = _STEM.search(text, first, form.start())
        start = form.start() + 1
        if stem:
            lead = _LEAD.match(stem[0] + " ")
            start = stem.start() + (lead.end() if lead else 0)
            # "Acme Inc. Beta Ltd" and "Acme Ltd and Beta Ltd" are two names each.
            start = max([start, *(f.end() for f in _BETWEEN.finditer(text, start, stem.end()))])
        before = _LOWER_CASE_START.search(text, max(0, start - 40), start)
        if before and before[1] not in _ORDINARY and _opens_a_name(before[1], text, start):
            start -= len(before[1]) + 1
        if start < form.start() and not _NO_NAME.fullmatch(text, start, form.start()):
            yield Mention(text[start : form.end()], start, form.end())


def _opens_a_name(word: str, text: str, start: int) -> bool:
    """As in "adidas AG": a word in lower case that opens the text, or mostly a capital's."""
    if start == len(word) + 1:
        return True
    following = re.findall(rf"{word} (\w)", text[max(0, start - _NEARBY) : start + _NEARBY])
    return 2 * sum(letter.isupper() for letter in following) > len(following)


def key_of(name: str) -> tuple[str, ...]:
    """Its words without the legal form. "Acme Holdings plc" and "Acme Ltd" stay apart."""
    form = _FORMS.search(name)
    stem = name[: form.start()] if form and form.end() == len(name) else without_legal_form(name)
    words = [word for word, _ in located_words(stem)]
    return tuple(words[1:] if words[:1] == ["the"] else words)


def has_legal_form(name: str) -> bool:
    return any(form.end() == len(name) for form in _FORMS.finditer(name))


def is_go_between(name: str) -> bool:
    return bool(_GO_BETWEEN.search(name))


def is_name(words: str) -> bool:
    """Unlike "the Parent Company"."""
    return not _NO_NAME.fullmatch(words)
