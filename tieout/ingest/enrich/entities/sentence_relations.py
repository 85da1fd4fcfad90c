"""Relations in a sentence: the words between two names, or between a name and a figure."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.knowledge import VALUE
from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.resolution import LINE_ITEM
from tieout.ingest.enrich.entities.spotting import Spot
from tieout.ingest.enrich.entities.words import GRAMMAR, listed
from tieout.text.amounts import amounts_in
from tieout.text.numbers import DecimalMark

_LINK = rf"(?:{'|'.join(sorted(listed('links') - {'of', 'at'}))})\b"
_ITEM_WITH_AMOUNT = re.compile(rf"(?:(?:The|Our|Its|An?) )?((?:[A-Za-z][a-z-]+ ){{1,5}}?){_LINK}")
_MAY_HOLD_AN_AMOUNT = re.compile(r"[%$€£¥]|illion|cent|basis|[A-Z]{3} ?\d|\d ?[A-Z]{3}|Mio|Mrd")
_ASIDE = re.compile(r"\([^()]*\)|[“”\"®™]")
_LIST_GAP = re.compile(r"[,;/]? ?(?:and|or|as well as|und)? ?(?:the)?")
_POSSESSIVE = re.compile(r"['’]s?")
_NEW_CLAUSE = re.compile(
    r"[,;:()—–•]|\b(?:and|but|while|which|who|that)\b(?= (?:is|are|was|were|ha[sd]|\w+ed)\b)"
)
_FILLER = re.compile(r"\b(?:the|an?|our|its|his|her|their|also|approximately|about|which|who)\b")
_TRAILING_VERB = re.compile(
    r"(?:(?:is|are|was|were) )?\b(?:\w{3,}ed|born|known|held|sold|made|built|written)(?: \w+){0,3}$"
)
_PREPOSITIONS = frozenset("of in at by from to for on with as".split())
_LONGEST_PREDICATE = 8

Found = tuple[Mention, str, Mention]


def with_amounts(text: str, names: list[Spot], mark: DecimalMark) -> list[Spot]:
    """The names, the figures that have a unit, and the item that a figure is said to be of."""
    if not _MAY_HOLD_AN_AMOUNT.search(text):
        return names
    amounts = [
        Spot(amount.start, amount.end, Mention(text[amount.start : amount.end], VALUE))
        for amount in amounts_in(text, mark)
        if (amount.figure.unit or amount.figure.scale) and not amount.is_comparative
    ]
    spots = [name for name in names if not any(_overlap(name, amount) for amount in amounts)]
    item = _ITEM_WITH_AMOUNT.match(text)
    if item and amounts and GRAMMAR.isdisjoint(item[1].lower().split()):
        spot = Spot(item.start(1), item.end(1) - 1, Mention(item[1].strip(), LINE_ITEM))
        inside = [name for name in spots if _overlap(name, spot)]
        is_close = len(text[item.end() : amounts[0].start].split()) <= 2
        if is_close and all(n.mention.type == LINE_ITEM and n[:2] != spot[:2] for n in inside):
            spots = [spot, *(name for name in spots if name not in inside)]
    return sorted(spots + amounts)


def relations_in(text: str, spots: Sequence[Spot], topic: Mention | None) -> Iterator[Found]:
    """`topic` is the subject of a sentence that opens with none: "The film stars ..."."""
    subject = topic
    last: tuple[Mention, str] | None = None
    for previous, spot in zip([None, *spots], spots, strict=False):
        gap = " ".join(_ASIDE.sub("", text[previous.end if previous else 0 : spot.start]).split())
        mention = spot.mention
        if previous is None:
            is_subject = mention.type != VALUE and (topic is None or not _predicate(gap))
            last = (topic, _predicate(gap)) if topic and not is_subject else None
            subject = mention if is_subject else subject
        elif mention.type == "pronoun":
            subject, last = mention, None
        elif mention.type == "security" and not _predicate(gap):
            last = subject and (subject, "has the identifier")
        elif not gap or not _LIST_GAP.fullmatch(gap):
            last = _linked(previous.mention, gap, mention, subject, last)
        if last and last[1] and last[0] != mention:
            yield *last, mention


def _linked(
    previous: Mention,
    gap: str,
    mention: Mention,
    subject: Mention | None,
    last: tuple[Mention, str] | None,
) -> tuple[Mention, str] | None:
    """The subject and predicate of which a mention is the object."""
    if _POSSESSIVE.fullmatch(gap):
        return (previous, "has") if VALUE not in (previous.type, mention.type) else None
    if previous.type == VALUE:
        # "Revenue grew by 9.6% to £472.9 million"
        goes_on = last and mention.type == VALUE and gap.strip(", ") in ("to", "from", "or")
        if not (last and goes_on):
            return None
        verb = " ".join(word for word in last[1].split() if word not in _PREPOSITIONS)
        return last if "or" in gap.split() else (last[0], f"{verb} {gap.strip(', ')}")
    *earlier, clause = _NEW_CLAUSE.split(gap.rstrip(", "))
    predicate = _predicate(clause)
    if mention.type == VALUE:
        is_stated = not earlier and re.match(
            rf"(?:{_LINK}|of$|\w+ed\b|ha[sd]|have|paid)", predicate
        )
        return (previous, predicate) if is_stated and predicate == _plain(clause) else None
    if predicate in _PREPOSITIONS and LINE_ITEM in (previous.type, mention.type):
        return None
    continues_subject = re.match(r",? ?(?:and|but)\b", gap) or any(map(str.strip, earlier))
    if continues_subject or predicate != _plain(clause):
        return (subject, predicate) if subject and predicate not in _PREPOSITIONS else None
    return previous, predicate


def _predicate(gap: str) -> str:
    """A short gap whole, else the verb phrase that ends it. Empty if it says nothing."""
    plain = _plain(gap.rpartition(",")[2])
    if len(plain.split()) > _LONGEST_PREDICATE or plain[:1].isupper():
        plain = next(iter(_TRAILING_VERB.findall(plain)), "")
    words = plain.split()
    is_empty = not words or words[-1] in ("and", "or") or not any(map(str.isalpha, words))
    return "" if is_empty else plain


def _plain(gap: str) -> str:
    return " ".join(
        _FILLER.sub("", _POSSESSIVE.sub("", gap, count=1) if gap[:1] in "'’" else gap).split()
    )


def _overlap(first: Spot, second: Spot) -> bool:
    return first.start < second.end and second.start < first.end
