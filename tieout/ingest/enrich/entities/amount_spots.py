"""The figures in a sentence, beside its names."""

import re

from tieout.domain.knowledge import VALUE
from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.resolution import LINE_ITEM
from tieout.ingest.enrich.entities.spotting import Spot
from tieout.ingest.enrich.entities.words import GRAMMAR, listed
from tieout.text.amounts import amounts_in
from tieout.text.numbers import DecimalMark

_LINK = rf"(?:{'|'.join(sorted(listed('links') - {'of', 'at', 'costs'}))})\b"
_ITEM_WITH_AMOUNT = re.compile(
    rf"(?:• )?(?:(?:The|Our|Its|An?) )?((?:[^\W\d][\w&.-]+ ){{1,5}}?){_LINK}"
)
_MAY_HOLD_AN_AMOUNT = re.compile(r"[%$€£¥]|illion|cent|basis|[A-Z]{3} ?\d|\d ?[A-Z]{3}|Mio|Mrd")
_ONLY_A_CHANGE = frozenset("increase decrease change changes decline growth remainder rest".split())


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
    if item and amounts and (GRAMMAR | _ONLY_A_CHANGE).isdisjoint(item[1].lower().split()):
        spot = Spot(item.start(1), item.end(1) - 1, Mention(item[1].strip(), LINE_ITEM))
        inside = [name for name in spots if _overlap(name, spot)]
        is_close = len(text[item.end() : amounts[0].start].split()) <= 2
        # "Acme Labs revenue" is an item, where "Acme Labs" alone is not.
        if is_close and all(n.end < spot.end or _is_a_part(n, spot) for n in inside):
            spots = [spot, *(name for name in spots if name not in inside)]
    return sorted(spots + amounts)


def _is_a_part(name: Spot, item: Spot) -> bool:
    return name.mention.type == LINE_ITEM and name.start > item.start


def _overlap(first: Spot, second: Spot) -> bool:
    return first.start < second.end and second.start < first.end
