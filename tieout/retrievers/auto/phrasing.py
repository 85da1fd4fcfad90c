"""The words of a question that say how to answer it, and not what to look for."""

import re

from tieout.text.keywords import split_words
from tieout.text.sentences import sentences

FILLER = frozenset(
    """a about above according across after again all also among an analysis analyst analyze and
    answer any approximately are as at based be been before being between both by calculate can
    clearly companies company compare compared compares comparison compute could describe
    detail details determine did disclose disclosed discussed do does doing during each explain
    figure figures filing filings find following for from give given had happened has have having
    he her here his how i identified identify if in indicate information into is it its just kind
    know like list listed look looking made many me mentioned might most much my need no not notable
    of on or our out outlined over particular period periods please provide provided question really
    relate report reported reports response s same say see shall she should show shown
    significant so some specific specifically state stated summarize t tell than that the their them
    then there these they this those through to told under us use used using value versus vs want
    was we were what when where whether which while who whom whose why will with within would year
    years yes you your usd dollars millions billions thousands amount section sections insights
    separately understand combine correlate correlation relationship implications take get go
    went gone up down key main primary considerable consistent noteworthy significantly potentially
    seen observed evident presented pattern patterns varied moved shifted
    was wie welche welcher welches hoch war waren ist sind der die das des dem den im und von für
    hat hatte viel viele wurde wurden""".split()
)

_ON_ANSWERING = re.compile(
    r"\W*(?:please |then |and |also |only )*(?:answer|respond|reply|round|using|utili[sz]e"
    r"|base (?:your|the|it|this)|use(?! of)|be (?:brief|concise|precise|specific)"
    r"|assume|rely|refer|express|cite|ignore|act as|you are|pretend|imagine|keep"
    r"|(?:give|provide|state|present|show|report|format) (?:me )?(?:a|an|your|the) (?:final )?"
    r"(?:response|answer|result|work))\b",
    re.I,
)
_FALLBACK = re.compile(r"\W*(?:if|where|should)\b.{0,200}(?:\bnot?|n['’]t)\b[^?]*$", re.I)
_DEFINITION = re.compile(
    r"\b(?:is|are) (?:defined|calculated|computed) (?:here )?as\b|^define\b", re.I
)
_ASKS = re.compile(r"\b(?:what|how|which|who|why|when|where)\b", re.I)
_FORMAT = re.compile(
    r"\((?:as|round|in(?=[^()]*(?:llion|thousand|percent|unit|dollar|usd|eur\b|[%$€£])))\b"
    r"[^()]{0,60}\)|\b(?:and )?round(?:ed|ing)? (?:it |off )?to [^?.,]*"
    r"|\bin (?:(?:USD|EUR|GBP|[$€£]) ?)?(?:[mb]illions?|thousands?|percents?)\b"
    r"|\b(?:(?:consolidated )?financial statements|management(?:['’]s)? discussion"
    r"(?: and analysis)?|md&a|line items?)\b"
    r"|\bto (?:one|two|three|\d) decimal(?: place)?s?",
    re.I,
)
_PREAMBLE = re.compile(
    r"^\W*(?:by|using|based|according|as per|looking|when|considering|drawing|from the)\b"
    r"[^?]{0,200}[,:]\s*(?=(?:what|how)\b)",
    re.I,
)
_NEXT_QUESTION = re.compile(
    r"\?\s+(?=\w)|\band\s+(?=(?:what|how|why|which|who|where|when|to what)\b)"
    r"|[,;]\s+and\s+(?=(?:is|are|was|were|do|does|did|has|have|can)\b)",
    re.I,
)
_WITHIN_A_COMPOUND = re.compile(r"-|(?<!\d)'|'(?!\d{3})")
_RELATION = re.compile(r"\b(?:correlate|relate|align|correspond|reconcile)s? (?:with|to)\b", re.I)


def parts_of(question: str) -> list[str]:
    """What it asks that can stand alone. A later clause, such as "and why?", leans on the first."""
    first, *later = _NEXT_QUESTION.split(without_instructions(question), maxsplit=1)
    sides = _RELATION.split(first, maxsplit=1) if re.search(r"\bhow\b", first, re.I) else [first]
    return sides if later or len(sides) > 1 else []


def without_instructions(question: str) -> str:
    """Less its sentences on how to answer, its definitions and its units."""
    parts = sentences(question)
    asking = [sentence for sentence in parts if not _instructs(sentence)] or parts
    return _FORMAT.sub(" ", " ".join(map(_without_preamble, asking)))


def _instructs(sentence: str) -> bool:
    if _FALLBACK.match(sentence):
        return True
    is_question = sentence.rstrip().endswith("?") or _ASKS.search(sentence)
    return not is_question and bool(_ON_ANSWERING.match(sentence) or _DEFINITION.search(sentence))


def _without_preamble(sentence: str) -> str:
    """ "Using only the figures shown, what…". One that names a subject is kept."""
    preamble = _PREAMBLE.match(sentence)
    if preamble and re.search(r"\b(?:only|information|details|data|figures)\b", preamble[0]):
        return sentence[preamble.end() :]
    return sentence


def content_words(text: str) -> list[str]:
    """In lower case. A dotted name stays whole, as does a figure with its separators and suffix."""
    pieces = (piece for word in split_words(text) for piece in _WITHIN_A_COMPOUND.split(word))
    found = ("u.s." if piece in ("US", "U.S", "u.s") else piece.lower() for piece in pieces)
    return [word for word in found if word not in FILLER]
