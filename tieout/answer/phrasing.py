"""The English of asking: the words of a question that are not about the figure itself."""

import re

from tieout.answer.labels import subject_of
from tieout.text.sentences import sentences


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)", re.I)


_YEAR = r"(?:fiscal |FY ?)?\d\d(?:\d\d)?"
_PERCENT = r"per ?cent(?:age|s)?"

CHANGE = _any_of(
    r"changed?|differ(?:ence)?|moved?|movement|(?:in|de)crease[ds]?|gr[eo]w(?:th|n)?|r[io]sen?",
    r"f[ae]ll(?:en)?|declined?|drop(?:ped)?|go(?:ne)? (?:up|down)|higher|lower|shr[ia]nk",
)
RELATIVE = _any_of("%", rf"{_PERCENT}(?! points?)", "growth", "rate of change")
ABSOLUTE = _any_of("absolute", "in (?:dollars|euros|pounds|millions|billions)")
COUNT = _any_of(r"how many(?! (?:dollars|euros|pounds|[mb]illions?|thousands?))")
EXPLANATION = _any_of("why|explain|describe|what (?:drove|caused|explains)")
EACH_PERIOD = _any_of(rf"(?:in|for|during) {_YEAR} and {_YEAR}")
BASE_PERIOD = _any_of(
    r"(?:than|from|since|compared (?:to|with)|versus|vs\.?|over|against) "
    rf"(?:in |the end of |Q[1-4] |\w+ \d\d?, )?{_YEAR}"
)

_COMPARISON = _any_of(
    rf"%|{_PERCENT}(?: points?)?|absolute|terms|than|over",
    r"year[- ](?:over|on)[- ]year|yoy|(?:prior|previous|preceding) year|year (?:before|earlier)",
)
_ASKING = _any_of(
    r"what(?:['’]s)?|how (?:much|many|large|big|high)|how|was|were|is|are|did|does|do|has|have|had",
    r"please|(?:can|could|would) you|i (?:need|want)(?: to know)?|(?:give|tell|show) (?:me|us)",
    r"give|shown?|shows|find|calculate|compute|(?:the )?company(?:['’]s)?",
    r"its|their|(?-i:it)|our|we|report(?:ed|s)?|record(?:ed)?|generate|earn|make|hold|stand|that",
    r"according|during|between|since|compared?|versus|vs|respectively",
    r"figure|amounts?|the (?:value|level|size)(?= of)|year[- ]end|latest|last year|most recent",
)
_FORMAT = re.compile(
    r"\((?:in|as|round)\b[^)]*\)|,? (?:and )?round(?:ed)? to [^?.]*"
    r"|\bin (?:US )?(?:dollars|euros|pounds)\b",
    re.I,
)
_INSTRUCTION = _any_of(
    r"(?:please )?(?:answer|respond|round|base|use|using|assume|rely|refer|express|cite)",
    r"(?:give|provide|state) (?:a|your|the) (?:response|answer)|calculate what",
)
_PREAMBLE = re.compile(
    r"(?i:by|using|based|according|as per|looking)\b[a-z &-]*[,:]\s*(?=what|how)"
)
_LOOSE_ENDS = r"(?:[\s?.,:()-]|\b(?:in|from|to|and|by|on|as)\b)+"


def without_instructions(text: str) -> str:
    """A question less its preamble, and less sentences on how to answer it."""
    asking = " ".join(s for s in sentences(text) if s.endswith("?") or not _INSTRUCTION.match(s))
    preamble = _PREAMBLE.match(asking)
    return asking[preamble.end() :] if preamble else asking


def without_change(text: str) -> str:
    """In "how did the net increase in cash change", only the last such word is the operation."""
    text = re.sub(r"(?<=growth) rate|rate of (?=change)", " ", text, flags=re.I)
    found = list(CHANGE.finditer(text))
    if re.search(r"(?:in|de)crease (?:or|/) ?(?:in|de)crease|rise or fall", text, re.I):
        return _COMPARISON.sub(" ", CHANGE.sub(" ", text))
    chosen = found[-1] if re.search(r"\b(?:did|has|have)\b", text, re.I) else found[0]
    return _COMPARISON.sub(" ", f"{text[: chosen.start()]} {text[chosen.end() :]}")


def item_of(text: str) -> str:
    text = " ".join(subject_of(_ASKING.sub(" ", _FORMAT.sub(" ", text))).split())
    return re.sub(rf"^{_LOOSE_ENDS}|{_LOOSE_ENDS}$", "", text, flags=re.I)
