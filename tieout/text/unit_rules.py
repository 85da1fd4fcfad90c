"""Sentences that set the units of a whole report."""

import re

from tieout.text.units import Units, currency_named, read_units

_RULE = re.compile(
    r"(?:\b(?:all|tabular)\b[\w ]{0,20}\b(?:amounts|figures|numbers|dollars|values)\b"
    r"|\b(?:amounts|figures|statements|accounts) are(?= (?:presented|stated|expressed|in)\b)"
    r"|\bamounts\b[\w ’']{0,80}? (?:are|have been) rounded"
    r"|\breports its results|^(?:amounts|figures|beträge|angaben)(?= in\b)"
    r"|\b(?:alle|sämtliche) (?:\w+ )?(?:beträge|angaben|werte|bedragen|beløp|beløb)\b"
    r"|\b(?:alla belopp|tous les montants|beträge (?:werden|sind))\b)"
    r"[\w ,]{0,60}?\b(?:in|nearest|en|i)\b (?:U\.S\.|Mio\.|Tsd\.|Rs\.|['’]000|[^.\d]){1,80}",
    re.I,
)
# Every rule has one of these, and they are far quicker to look for.
_CUES = [
    re.compile(cue)
    for cue in (
        r"all [\w ]{0,20}(?:amounts|figures|numbers|dollars|values)",
        r"s are (?:presented|stated|expressed|in )",
        *"tabular|rounded|amounts in|figures in|its results|beträge|angaben|werte".split("|"),
        *"bedragen|belø|belopp|montants".split("|"),
    )
]


def general_rule(text: str) -> Units:
    """The units that a sentence sets for a report: "All amounts are in thousands of euros"."""
    lowered = text.lower()
    if not any(cue.search(lowered) for cue in _CUES):
        return Units()
    rules = (rule[0] for rule in _RULE.finditer(text))
    declared = (Units(currency_named(rule)).or_else(read_units(rule)) for rule in rules)
    return next((units for units in declared if units != Units()), Units())
