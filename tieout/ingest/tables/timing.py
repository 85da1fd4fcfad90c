"""Whether a label names a figure of a day or of a span, as far as its period needs to know."""

import re
from functools import lru_cache
from typing import Literal

# `closing` is a balance that says it is of the end of the span that it is printed under.
Timing = Literal["closing", "balance", "flow"]

_CLOSING = re.compile(
    r"\bend of (?:the )?(?:fiscal |financial )?(?:period|year|quarter|half[- ]year|month)\b"
    r"|\b(?:ending|closing) (?:cash )?balances?\b|\bat (?:period|quarter|year)[- ]end\b"
    r"|\bam ende de[rs] (?:periode|geschäftsjahr|berichts)",
    re.I,
)
_NOT_AT_A_DAY = re.compile(
    r"\b(?:held|included|relat\w+|for|gains?|loss(?:es)?|average|change)\b", re.I
)
_FLOW = re.compile(
    r"\b(?:(?<!deferred )(?<!unearned )revenues?|sales|turnover|income|(?<!retained )earnings"
    r"|profit|loss|ebit(?:da)?|(?<!accrued )(?<!prepaid )expenses?|(?<!amorti[sz]ed )costs?|margin"
    r"|flows?|activities|changes?|increase|decrease|paid|purchases?|proceeds|average|return"
    r"|umsatz\w*|ergebnis|aufwand)\b",
    re.I,
)
_BALANCE = re.compile(
    r"\b(?:balances?|as (?:of|at)(?! (?:or|and) for)|financial position|assets|liabilities|equity"
    r"|cash|receivables?|payables?|inventor(?:y|ies)|debt|borrowings|loans|deposits|goodwill"
    r"|capital|outstanding|headcount|employees|backlog|exposure|bilanz\w*)\b",
    re.I,
)


@lru_cache(maxsize=8192)
def timing_of(label: str) -> Timing | None:
    if _CLOSING.search(label) and not _NOT_AT_A_DAY.search(label):
        return "closing"
    if _FLOW.search(label):
        return "flow"
    return "balance" if _BALANCE.search(label) else None
