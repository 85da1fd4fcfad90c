"""The English of asking: the words of a question that are not about the figure itself."""

import re

from tieout.text.labels import subject_of
from tieout.text.sentences import sentences
from tieout.text.terms import terms


def any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)", re.I)


_YEAR = r"(?:fiscal |FY ?)?\d\d(?:\d\d)?"
_PERCENT = r"per ?cent(?:age|s)?"

CHANGE = any_of(
    r"changed?|differ(?:ence)?|moved?|movement|(?:in|de)crease[ds]?|gr[eo]w(?:th|n)?|r[io]sen?",
    r"f[ae]ll(?:en)?|declined?|drop(?:ped)?|go(?:ne)? (?:up|down)|higher|lower|shr[ia]nk",
    r"(?<=much )(?:more|less)|(?:up|down)(?= on | from )",
    r"swing|delta|jump(?:ed)?|climb(?:ed)?",
)
RELATIVE = any_of("%", rf"{_PERCENT}(?! points?)", "growth", "rate of change")
ABSOLUTE = any_of(
    "absolute", "in (?:dollars|euros|pounds|millions|billions)", "dollar (?:change|terms)"
)
COUNT = any_of(r"how many(?! (?:dollars|euros|pounds|[mb]illions?|thousands?))")
BALANCE = any_of(r"(?:at|by) (?:the )?(?:end|close)|year[- ]end|as (?:of|at)|hold|held|balance")
SUM = any_of("altogether|together|combined|in total")
EXPLANATION = any_of(
    "why|explain|describe|what (?:drove|caused|explains)",
    r"how (?:is|are|was|were) .* (?:stated|reported|recorded|recogni[sz]ed|carried|held)",
)
EACH_PERIOD = any_of(rf"(?:in|for|during) {_YEAR} and {_YEAR}")
BASE_PERIOD = any_of(
    r"(?:than|from|since|compared (?:to|with)|versus|vs\.?|over|against) "
    rf"(?:in |the end of |Q[1-4] |\w+ \d\d?, )?{_YEAR}"
)

_COMPARISON = any_of(
    rf"%|{_PERCENT}(?: points?)?|absolute|terms|than|over|against|relative",
    r"year[- ](?:over|on)[- ]year|yoy|(?:prior|previous|preceding) year|year (?:before|earlier)",
)
_ASKING = any_of(
    r"what(?:['’]s)?|how (?:much|many|large|big|high)|how|was|were|is|are|did|does|do|has|have|had",
    r"please|(?:can|could|would) you|i (?:need|want)(?: to know)?|(?:give|tell|show) (?:me|us)",
    r"give|shown?|shows|find|calculate|compute|(?:the )?company(?:['’]s)?",
    r"its|their|(?-i:it)|our|we|report(?:ed|s)?|record(?:ed)?|generate|earn|make|hold|stand|that",
    r"according|during|between|since|compared?|versus|vs|respectively",
    r"figure|amounts?|the (?:carrying )?(?:value|level|size)(?= of)|(?:as )?per(?= its| the)",
    r"year[- ]end|latest|last year|most recent",
)
FORMAT = re.compile(
    r"\((?:in|as an?|round\w*|expressed)\b[^)]*\)|,? (?:and )?round(?:ed|ing)? to [^?.]*"
    r"|\bin (?:units of )?percent(?:s|age terms)?\b|\(%\)",
    re.I,
)
_NOT_OF_THE_ITEM = re.compile(
    r"\((?:in|as|round)\b[^)]*\)|,? (?:and )?round(?:ed)? to [^?.]*"
    r"|\b(?:US )?(?:dollars?|euros|pounds)\b",
    re.I,
)
_INSTRUCTION = any_of(
    r"(?:please )?(?:answer|respond|round|base|use|using|assume|rely|refer|express|cite)",
    r"(?:give|provide|state) (?:a|your|the) (?:response|answer)|calculate what",
)
_PREAMBLE = re.compile(
    r"(?i:by|using|based|according|as per|looking)\b[a-z &-]*[,:]\s*(?=what|how)"
)
_PAYING = re.compile(r"\bpay (?:out (?:in |as )?|in |as )([a-z ]+?)(?= (?:for|in|to)\b|\W*$)")
_LOOSE_ENDS = r"(?:[\s?.,:()-]|\b(?:in|from|to|and|by|on|as)\b)+"


# Verbs and adverbs that carry a question but name no figure. They stay in the item, since a label
# may need them ("held for sale"), and they need not be accounted for.
LIGHT_WORDS = terms(
    "pull get got fetch look up list state stated say know see me about exactly overall altogether "
    "globally bring brought take took taken come came book booked post posted log logged incur "
    "incurred recognize recognized carry carried carrying held earned made generated stood sit sat "
    "reach reached hit totaled totalled achieve achieved deliver delivered run ran been be there "
    "close closed closing ending finish outstanding"
)


def unquoted(text: str) -> str:
    return re.sub(r'(?<!\w)["“”]|["“”](?!\w)', "", text)


def without_instructions(text: str) -> str:
    """A question less its preamble, and less sentences on how to answer it."""
    return _parted(text)[0]


def instructions_in(text: str) -> str:
    """What `without_instructions` leaves out."""
    return _parted(text)[1]


def _parted(text: str) -> tuple[str, str]:
    parts = sentences(text)
    told = [s for s in parts if _INSTRUCTION.match(s) and not s.endswith("?")]
    asking = " ".join(s for s in parts if s not in told)
    start = preamble.end() if (preamble := _PREAMBLE.match(asking)) else 0
    return asking[start:], " ".join([*told, asking[:start]]).strip()


def without_change(text: str) -> str:
    """In "how did the net increase in cash change", only the last such word is the operation."""
    text = re.sub(r"(?<=growth) rate|rate of (?=change)", " ", text, flags=re.I)
    found = list(CHANGE.finditer(text))
    if re.search(r"(?:in|de)crease (?:or|/) ?(?:in|de)crease|rise or fall", text, re.I):
        return _COMPARISON.sub(" ", CHANGE.sub(" ", text))
    chosen = found[-1] if re.search(r"\b(?:did|has|have)\b", text, re.I) else found[0]
    return _COMPARISON.sub(" ", f"{text[: chosen.start()]} {text[chosen.end() :]}")


def item_of(text: str) -> str:
    text = re.sub(r"\b(?:earn|make) (?=per\b)", "earnings ", text, flags=re.I)
    text = _PAYING.sub(r"\1 paid", unquoted(text))
    text = re.sub(r",? excluding (?:the )?current (?:portion|maturities)", " ", text, flags=re.I)
    text = " ".join(subject_of(_ASKING.sub(" ", _NOT_OF_THE_ITEM.sub(" ", text))).split())
    return re.sub(rf"^{_LOOSE_ENDS}|{_LOOSE_ENDS}$", "", text, flags=re.I)
