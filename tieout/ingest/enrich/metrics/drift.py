"""How the labels of a statement's lines change with the year's results and the year's rules."""

import re
from functools import lru_cache

from tieout.ingest.enrich.metrics.wording import Terms, core
from tieout.text.line_labels import unquoted
from tieout.text.terms import terms

_LOSS = re.compile(r"(?<!\()\b(?:loss(?:es)?|deficit)\b(?!\))", re.I)
_GAIN = re.compile(r"\b(?:income|earnings|profits?|gains?|equity)\b(?! tax)", re.I)
_RESULT = r"[(/ ]*(?:(?:income|earnings|profit|loss)[()/ ]*)+"


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.I), replacement) for pattern, replacement in pairs]


_AS_GAIN = _rules(
    (r"\bloss(?:es)?(?= on )", "gain"),
    (r"(?:accumulated|retained) (?:deficit|loss(?:es)?)", "retained earnings"),
    (r"\bloss(?:es)?\b", "income"),
)
_REWORDED = {
    "income": _rules(
        (
            rf"^{_RESULT}(?:from continuing operations |on ordinary activities )?before "
            r"(?!.*(?:interest(?!s)|exceptional|special|depreciation|amorti|financ)).*\btax.*",
            "income before tax",
        ),
        (
            r"^(?=.*\()(?:[()/ ]|income|tax(?:es|ation)?|provision|benefit|expense|credit|charge"
            r"|for|from|on)*\btax(?:es|ation)?\b(?:[()/ ]|provision|benefit|expense|credit|charge"
            r"|on income)*$",
            "income tax",
        ),
    ),
    "cash flow": _rules(
        (
            r"(?<=equivalents),? (?:and|including) restricted cash(?: (?:and cash )?equivalents)?",
            "",
        ),
        (rf"^((?:consolidated )?net{_RESULT})(?:including|before) .*interests?", r"\1"),
        (r"(?:net )?(?:[(/ ]*\b(?:(?:in|de)crease|change)\b[)/]*)+", " change "),
        (r"(?:net )?(?:[(/ ]*\b(?:gains?|loss(?:es)?)\b[)/]*)+(?= on )", " gain "),
        (
            r"^(?:net |total )?cash (?:[()/ ]|(?:in|out)?flows?|provided|used|generated|from|by|in"
            r"|for)+\b(operating|investing|financing)",
            r"cash flow from \1",
        ),
        (r"^cash paid (?:during the (?:year|period) )?for", "paid"),
    ),
}


@lru_cache(maxsize=8192)
def lasting_terms(kind: str, label: str, company: str | None, is_negative: bool) -> Terms:
    """A loss printed as a negative is an income. Printed as a positive, it is another figure."""
    text = unquoted(label)
    is_loss = bool(_LOSS.search(text)) and not _GAIN.search(text)
    for pattern, replacement in _AS_GAIN if is_loss and is_negative else []:
        text = pattern.sub(replacement, text)
    for pattern, replacement in _REWORDED.get(kind, []):
        text = pattern.sub(replacement, text)
    is_unsigned = is_loss and not is_negative and kind != "cash flow"
    return core(text, company) | terms("loss" if is_unsigned else "")
