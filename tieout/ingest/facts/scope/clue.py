"""What one place says of whose figure a cell holds, and what all such places say together."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tieout.domain.fact import Basis, Dimensions, Fact, Source, Version
from tieout.ingest.facts.scope.axes import ALL_SEGMENTS

PART_AXES = ("segment", "geography", "product", "entity")
_FORWARD: tuple[Basis, ...] = ("budget", "guidance")


class Clue(NamedTuple):
    """What a tag, a row, a column, a caption or a heading says.

    `is_whole` says that the figure is the whole company's, so that no later clue narrows it.
    `doubts` are the aspects that this place puts in question, and later clues do not settle.
    """

    source: Source
    company: str | None = None
    members: Dimensions = ()
    is_whole: bool = False
    basis: Basis | None = None
    version: Version | None = None
    doubts: tuple[str, ...] = ()


def with_clues(fact: Fact, clues: Sequence[Clue]) -> Fact:
    """The fact with what the clues settle. They run from the nearest to the farthest."""
    found = {
        "company": _first("company", clues),
        "dimensions": _dimensions(clues),
        "basis": _basis(clues),
        "version": _first("version", clues),
    }
    for aspect, said in found.items():
        if said:
            fact = fact.settled(said[0], **{aspect: said[1]})
    return fact


def _first(aspect: str, clues: Sequence[Clue]) -> tuple[Source, Any] | None:
    for clue in clues:
        if value := getattr(clue, aspect):
            return clue.source, value
        if aspect in clue.doubts:
            break
    return None


def _basis(clues: Sequence[Clue]) -> tuple[Source, Any] | None:
    """A forecast of an adjusted figure is a forecast, and an actual one is still adjusted."""
    nearest = _first("basis", clues)
    if nearest and nearest[0] == "column" and nearest[1] == "actual":
        return nearest
    forward = ((clue.source, clue.basis) for clue in clues if clue.basis in _FORWARD)
    return next(forward, nearest)


def _dimensions(clues: Sequence[Clue]) -> tuple[Source, Dimensions] | None:
    members: dict[str, str] = {}
    source: Source | None = None
    is_in_doubt = is_whole = False
    for clue in clues:
        if is_whole and clue.source not in ("row", "group", "column"):
            break
        if clue.members or clue.is_whole:
            source = source or clue.source
        # "Total segment assets", in one segment's section or column, are that segment's.
        if members.get("segment") == ALL_SEGMENTS and "segment" in dict(clue.members):
            del members["segment"]
        members = dict(clue.members) | members
        is_in_doubt = "dimensions" in clue.doubts or (is_in_doubt and clue.source != "tie")
        is_whole |= clue.is_whole
        if clue.source == "tag" and source:
            break
    # A class or a level alone would say that the figure is no segment's or subsidiary's.
    is_of_a_part = bool(members.keys() & PART_AXES)
    if not source or (not is_of_a_part and (is_in_doubt or not is_whole)):
        return None
    return source, tuple(sorted(members.items()))
