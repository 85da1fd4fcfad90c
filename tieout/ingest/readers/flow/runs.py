"""A passage's runs, mended where plain text would lose what their setting says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from typing import Literal

from tieout.domain.tag import Tag
from tieout.ingest.readers.flow.formulas import fraction, is_mixed_number, scripted
from tieout.ingest.readers.flow.items import Look
from tieout.text.clean import tidy

_MARK = r"(?:\d{1,2}|[a-z])"
_RAISED_MARKS = re.compile(rf"[(\[]?{_MARK}(?:[)\],; (\[]+{_MARK})*[)\],]?", re.I)
_FRACTION = re.compile(r"\s*([0-9]{1,2})\s*[/⁄∕]\s*([0-9]{1,3})(?![0-9]|[.,][0-9])")
_USUAL_DENOMINATORS = {"2", "3", "4", "8", "16", "32"}
_EXPONENT = re.compile(r"[-−–]\w{1,3}|\(?[\w.]+/[\w.]+\)?")
_TEN = re.compile(r"(?:^|[\s×x*·(])10$")
_GROUP_BEFORE = re.compile(r"(?<![\d.,])\d{1,3}[^\S\t]*$")
_GROUP_AFTER = re.compile(r"[^\S\t]*\d{3}(?!\d)")
_OPENERS, _CLOSERS = "([“‘$€£¥-−/", ".,;:!?)]%”’/"
_NEIGHBOURS = 4

# The colour of text whose background is in doubt. "unknown" is one that no rule read here sets.
Tone = Literal["", "white", "dark", "unknown"]


@dataclass(frozen=True, slots=True)
class Run:
    """One that `is_omitted` is left out, and only tells how far apart its neighbours stand."""

    text: str
    look: Look
    facts: tuple[Tag, ...] = ()
    is_omitted: bool = False
    tone: Tone = ""


def lost_runs(runs: Sequence[Run]) -> set[int]:
    """The places of white runs amid dark ones, or whose digits run into those of another colour."""
    white = {at for at, run in enumerate(runs) if run.tone == "white"}
    if not white or any(run.tone == "dark" and run.text.strip() for run in runs):
        return white
    return white & {
        place
        for at, (one, other) in enumerate(pairwise(runs))
        if "unknown" in (one.tone, other.tone)
        and one.text[-1:].isdigit()
        and other.text[:1].isdigit()
        for place in (at, at + 1)
    }


def without_omissions(runs: Sequence[Run]) -> list[Run]:
    """Neighbours close up, as in "4[8]5", unless space parted them."""
    result: list[Run] = []
    groups = [list(group) for _, group in groupby(runs, lambda run: run.is_omitted)]
    for at, group in enumerate(groups):
        if not group[0].is_omitted:
            result += group
        elif result:
            later = (run for runs in groups[at + 1 : at + 6 : 2] for run in runs)
            after = "".join(run.text for run in islice(later, _NEIGHBOURS))
            gap = _gap(end_of(result), "".join(run.text for run in group), after)
            if gap == "; ":
                strip_end(result)
            if gap:
                result.append(Run(gap, Look(result[-1].look.size)))
    return result


def _gap(before: str, omitted: str, after: str) -> str:
    if "\t" in omitted:
        return "\t"
    if not after:
        return ""
    has_space = any(map(str.isspace, omitted))
    is_apart = has_space or (before[-1:].isspace() and after[0].isspace())
    if is_apart and _GROUP_BEFORE.search(before) and _GROUP_AFTER.match(after):
        # "480 530" is how much of the world writes 480,530.
        return "; "
    if omitted != omitted.strip():
        return "" if before[-1:] in _OPENERS or after[0] in _CLOSERS else " "
    return " " if has_space and before[-1:].isalnum() and after[0].isalnum() else ""


def with_fractions(runs: Sequence[Run]) -> list[Run]:
    """A raised "1", a stroke and a lowered "4" become "¼"."""
    result: list[Run] = []
    at = 0
    while at < len(runs):
        run, at = runs[at], at + 1
        if run.look.is_raised and not run.look.is_subscript and run.text.strip():
            near = runs[at - 1 : at + _NEIGHBOURS]
            if found := _fraction_in(near):
                text, used, rest = found
                if is_mixed_number(f"{end_of(result)} ", text):
                    strip_end(result)
                elif run.text[0].isspace():
                    text = f" {text}"
                result.append(replace(run, text=text, look=replace(run.look, is_raised=False)))
                run, at = replace(near[used - 1], text=rest), at + used - 1
        result.append(run)
    return result


def _fraction_in(runs: Sequence[Run]) -> tuple[str, int, str] | None:
    """The fraction that the runs open with, how many of them it takes, and the last one's rest."""
    found = _FRACTION.match("".join(run.text for run in runs))
    if not found or int(found[1]) >= int(found[2]):
        return None
    left, used = found.end(), 1
    while left > len(runs[used - 1].text):
        left, used = left - len(runs[used - 1].text), used + 1
    last = runs[used - 1]
    if found[2] not in _USUAL_DENOMINATORS and not last.look.is_subscript:
        return None
    return fraction(found[1], found[2]), used, last.text[left:]


def with_marks(runs: Sequence[Run]) -> list[Run]:
    """A raised "2" becomes " (2)" or an exponent, and never a digit of the figure before it."""
    result: list[Run] = []
    for is_raised, group in groupby(runs, lambda run: run.look.is_raised and not run.facts):
        same = list(group)
        is_mark = is_raised and not _is_in_a_formula(same[0], result)
        text = tidy("".join(run.text for run in same)) if is_mark else ""
        if text and not same[0].look.is_subscript and _is_exponent(text, end_of(result)):
            gap = " " if same[-1].text[-1:].isspace() else ""
            same = [replace(same[0], text=scripted("", upper=text) + gap)]
        elif _RAISED_MARKS.fullmatch(text):
            marks = ",".join(re.findall(_MARK, text, re.I))
            opens = not any(run.text.strip() for run in result[-3:])
            gap = " " if opens or same[-1].text[-1:].isspace() else ""
            same = [replace(same[0], text=f" ({marks.lower()}){gap}")]
        elif text[:1].isdigit():
            same.insert(0, replace(same[0], text=" "))
            same[1:] = [replace(same[1], text=f"[{text}]")] if text.isdigit() else same[1:]
        result += same
    return result


def _is_exponent(text: str, before: str) -> bool:
    """No footnote is marked "-3" or "t/365", and a 10 with raised digits is a power of ten."""
    if text.isdecimal():
        return bool(_TEN.search(before))
    return bool(_EXPONENT.fullmatch(text)) and (before[-1:].isdecimal() or before.endswith(")"))


def _is_in_a_formula(run: Run, before: Sequence[Run]) -> bool:
    """As the 2 of CO2e."""
    return run.look.is_subscript and bool(before) and before[-1].text[-1:].isupper()


def end_of(runs: Sequence[Run]) -> str:
    return "".join(run.text for run in runs[-_NEIGHBOURS:] if not run.is_omitted)[-20:]


def strip_end(runs: list[Run]) -> None:
    while runs and not runs[-1].text.strip():
        runs.pop()
    if runs:
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())
