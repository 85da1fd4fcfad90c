"""Whether a retriever's query could come upon questions, gold evidence, answers or runs."""

import re
from collections.abc import Iterable

_NAMED = re.compile(
    r"\b(?:Question|Answer|Claim|Run|EXPECTS|CITES|ANSWERS|PRODUCED|HAS_CLAIM)\b|\$(?:all|any)?\("
)
_ANY_RELATIONSHIP = re.compile(r"\)<?-->?\(|-\[[^\]:]*\]-|-\[[^\]]*[!%][^\]]*\]-")
_OPEN_SCAN = re.compile(r"All(?:Nodes|Relationships)Scan|ByI[dD]|ByElementId|Dynamic")
_BY_LABEL_OR_INDEX = re.compile(r"Label|Index")
_ONE_ID = re.compile(r"Tieout\(id\) WHERE id (?:=|IN) ")
_ANY_NODE_OF_OURS = re.compile(r"[:|]Tieout(?:$|[(|])")


def may_see_evaluation(text: str, operators: Iterable[tuple[str, str]]) -> bool:
    """`operators` are those of its plan, each with its details."""
    return bool(_NAMED.search(text)) or any(_is_open(*operator) for operator in operators)


def _is_open(operator: str, details: str) -> bool:
    if _OPEN_SCAN.search(operator) or _ANY_RELATIONSHIP.search(details):
        return True
    if operator == "NodeCountFromCountStore":
        return ":" not in details or "Tieout" in details
    if operator.startswith("Intersection") or not _BY_LABEL_OR_INDEX.search(operator):
        return False
    return bool(_ANY_NODE_OF_OURS.search(details)) and not _ONE_ID.search(details)
