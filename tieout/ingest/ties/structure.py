"""What groups and labels say about where a line's addends begin.

`stack` holds the open lines above the line, and the run in question is `stack[start:]`.
"""

from collections.abc import Sequence

from tieout.ingest.ties import labels
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.lines import Line


def may_repeat(line: Line, above: Line) -> bool:
    """Two items may be equal, but a total or a balance that equals the line above is that line."""
    if line.role is Role.RESULT:
        return line.label == above.label or bool(above.terms)
    return line.role is not Role.ITEM


def is_bare(line: Line) -> bool:
    return line.role is Role.TOTAL and (not line.label or labels.is_bare_total(line.label))


def starts_a_section(stack: Sequence[Line], start: int) -> bool:
    if not start:
        return True
    first, above = stack[start], stack[start - 1]
    if first.terms or above.terms or first.role is not Role.ITEM or above.role is Role.TOTAL:
        return True
    return first.block != above.block or first.groups != above.groups


def is_own_run(line: Line, stack: Sequence[Line], start: int) -> bool:
    """Whether the run is all that a total's group holds, or all since a balance was opened."""
    if line.role is Role.BALANCE:
        run = stack[start:]
        are_movements = all(term.role not in (Role.OPENING, Role.BALANCE) for term in run[1:])
        return run[0].role in (Role.OPENING, Role.BALANCE) and len(run) > 1 and are_movements
    is_named = bool(line.groups) and (
        (line.role is Role.TOTAL and labels.names_group(line.label, line.groups[-1]))
        or labels.is_bare_net(line.label)
    )
    return (is_bare(line) or is_named) and _fills_group(line, stack, start)


def is_next_step(line: Line, stack: Sequence[Line], start: int) -> bool:
    """Whether a statement's subtotal takes the one before it, or its top, and the lines since."""
    first, *others = stack[start:]
    if first.block != line.block or not others:
        return False
    if not (line.role is Role.TOTAL or labels.is_subtotal(line.label)):
        return False
    is_top = not start or stack[start - 1].block != line.block
    is_step = bool(first.terms) or labels.is_subtotal(first.label)
    skips_one = any(labels.is_subtotal(other.label) and not other.terms for other in others)
    return (is_top or is_step) and not skips_one


def ends_group(line: Line, stack: Sequence[Line], start: int, after: Sequence[Line]) -> bool:
    """Whether a line that may be a subtotal is the last of a group, and the run is the rest."""
    is_last = not after or after[0].groups[: len(line.groups)] != line.groups
    is_result = line.role in (Role.TOTAL, Role.RESULT) and bool(line.groups)
    return is_result and is_last and _fills_group(line, stack, start)


def _fills_group(line: Line, stack: Sequence[Line], start: int) -> bool:
    run, above = stack[start:], stack[start - 1] if start else None
    depth = len(line.groups)

    def is_inside(other: Line) -> bool:
        return other.block == line.block and other.groups[:depth] == line.groups

    follows_total = not depth and above is not None and above.role is Role.TOTAL
    is_whole = above is None or not is_inside(above) or (follows_total and not run[0].terms)
    are_closed = all(term.terms or term.role is not Role.TOTAL for term in run)
    return is_whole and are_closed and all(map(is_inside, run))
