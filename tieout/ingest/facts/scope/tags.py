"""A filer's axes and members as our dimensions, basis and version."""

import re
from functools import lru_cache

from tieout.domain.fact import Basis, Version
from tieout.ingest.facts.scope.axes import ALL_SEGMENTS, PARENT
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.places import is_place
from tieout.text.names import name_words

_AXES = {
    ours: re.compile(theirs)
    for ours, theirs in {
        "segment": r"(?<!Portfolio)Segments?(?:Axis)?$|^Subsegments",
        "geography": r"Geograph",
        "product": r"^Products?(?:Or|And)Services?",
        "entity": r"^(?:LegalEntity|ConsolidatedEntities|ConsolidatedAndSeparate)"
        r"|InvesteeName|^Significant(?:InvestmentsIn\w+)|^JointVentures",
        "equity component": r"EquityComponents|ComponentsOfEquity",
        "fair value level": r"FairValueHierarchy",
        "plan": r"^RetirementPlanType|^DefinedBenefitPlansAxis",
    }.items()
}
# The sum of the segments, the corporate centre and the eliminations stand on an axis of their own.
_CONSOLIDATION = re.compile(r"ConsolidationItems")
_SCENARIO = re.compile(r"Scenario|Restatement|RetrospectiveApplication|CumulativeEffectPeriod")
_SCENARIOS: tuple[tuple[str, Basis | None, Version | None], ...] = (
    (r"PreviouslyReported|PreviouslyStated", None, "as first reported"),
    (r"ProForma", "pro forma", None),
    (r"Forecast", "guidance", None),
    (r"Plan|Budget", "budget", None),
    (r"AdjustedBalance|Restated|Actual|CurrentlyStated", None, "current"),
    (r"Adjustment|IncreaseDecrease|Reclassification|Correction", None, "adjustment"),
)
_WHOLE = re.compile(r"Consolidated(?:Entities)?(?:Member|Domain)")
_PARENT = re.compile(r"ParentCompany|Separate")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


@lru_cache(maxsize=4096)
def tagged(members: tuple[str, ...], labels: tuple[str, ...]) -> Clue:
    """What a tag's members say. Each is named as one of the labels prints it, if one does."""
    clue = Clue("tag", is_whole=True)
    found: dict[str, str] = {}
    for pair in sorted(members, key=lambda pair: bool(_CONSOLIDATION.search(pair))):
        axis, member = (name.rpartition(":")[2] for name in pair.partition("=")[::2])
        meant = (said for said in _SCENARIOS if re.search(said[0], member))
        if _SCENARIO.search(axis) and (said := next(meant, None)):
            clue = clue._replace(basis=said[1] or clue.basis, version=said[2] or clue.version)
        elif _CONSOLIDATION.search(axis):
            if "segment" not in found:
                is_sum = member.startswith("OperatingSegments")
                found["segment"] = ALL_SEGMENTS if is_sum else _name(member, labels)
            elif not member.startswith("OperatingSegments"):
                found["consolidation"] = _name(member, labels)
        elif not _WHOLE.fullmatch(member):
            ours = _axis(axis)
            name = PARENT if _PARENT.match(member) else _name(member, labels)
            # A country is tagged by its code.
            places = [label for label in labels if is_place(label)] if "=country:" in pair else []
            name = places[0] if len(places) == 1 else name
            found[ours] = f"{found[ours]} / {name}" if ours in found else name
    return clue._replace(members=tuple(sorted(found.items())))


def _axis(name: str) -> str:
    known = (ours for ours, theirs in _AXES.items() if theirs.search(name))
    return next(known, _spaced(name.removesuffix("Axis")).lower())


def _name(member: str, labels: tuple[str, ...]) -> str:
    bare = re.sub(r"(?:(?<=.)Segment)?(?:Member|Domain)$", "", member)
    key = _letters(_spaced(bare))
    return next((label for label in labels if _letters(label) == key), _spaced(bare))


def _spaced(name: str) -> str:
    return " ".join(_WORD.findall(name)) or name


def _letters(name: str) -> str:
    return "".join(word for word in name_words(name) if word not in ("and", "total", "segment"))
