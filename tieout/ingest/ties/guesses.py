"""The runs of open lines that a line may be the sum of, each with the cost of supposing so.

Costs are in digits of evidence. Arithmetic finds the runs in a few key lanes, and labels find those
that agree in none.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from tieout.ingest.ties import labels
from tieout.ingest.ties.evidence import Terms
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.lines import Line
from tieout.ingest.ties.rounding import allowance
from tieout.ingest.ties.structure import is_own_run, may_repeat, starts_a_section

LONGEST_RUN = 40
_LONGEST_SIGNED_RUN = 8
_MOST_RUNS = 12

_SIGNS_BY_LABEL = 0.2
_FIRST_LESS_OTHERS = 0.4
_FREE_SIGN = 0.4
_ONLY_BY_LABEL = 0.5
_FAR_LINE = 2.5
_LONE_ADDEND = 2.5


class Guess(NamedTuple):
    """It takes the place of the open lines from `start` on. `whole` heads its parts."""

    start: int
    terms: Terms
    cost: float
    whole: Line | None = None
    may_fail: bool = True


@dataclass
class Guesser:
    """`last_part` has the last part of each whole that heads its parts: it may head more."""

    is_truncated: bool
    last_part: dict[Line, Line] = field(default_factory=dict)
    _seen: dict[tuple[int, float], list[Line]] = field(default_factory=lambda: defaultdict(list))

    def stages(
        self, line: Line, stack: Sequence[Line], is_ledger: bool
    ) -> Iterator[Iterator[Guess]]:
        """The likelier kinds of guess come first."""
        lanes = _key_lanes(line)
        yield self._plain_runs(line, stack, lanes)
        if not is_ledger:
            yield self._signed_runs(line, stack, lanes)
        if line.role is not Role.ITEM:
            yield self._with_a_far_line(line, stack, () if is_ledger else lanes)
            yield self._runs_by_label(line, stack)

    def remember(self, line: Line) -> None:
        for lane, value in line.values.items():
            if value:
                self._seen[lane, abs(value)].append(line)

    def _plain_runs(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[Guess]:
        """The runs that agree in a key lane: added, or as the first less the others."""
        for lane in lanes:
            value, step = line.values[lane], line.step(lane) * (4 if self.is_truncated else 1.01)
            total, hits, near = 0.0, 0, step * (allowance(len(stack)) + 1)
            for start in range(len(stack) - 1, -1, -1):
                first = stack[start]
                own, count = first.values.get(lane, 0), len(stack) - start
                if abs(own + total - value) <= near and (count > 1 or may_repeat(line, first)):
                    hits += 1
                    if hits <= _MOST_RUNS or starts_a_section(stack, start):
                        yield Guess(start, [(term, 1) for term in stack[start:]], 0)
                if count > 1 and own and abs(own - total - value) <= near:
                    hits += 1
                    if hits <= _MOST_RUNS:
                        yield _first_less_others(line, stack, start)
                part = first
                while count > 1 and part in self.last_part:
                    part = self.last_part[part]
                    if abs(part.values.get(lane, 0) - total - value) <= near:
                        yield _parts_of(part, line, stack, start)
                total += own
                if hits > 2 * _MOST_RUNS:
                    break

    def _signed_runs(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[Guess]:
        """Runs with the signs that their labels suggest, and short ones with any signs."""
        longest = 3 if line.role is Role.ITEM else _LONGEST_SIGNED_RUN
        for lane in lanes:
            value, step = line.values[lane], line.step(lane) * 1.01
            totals, hits = [0.0], 0
            for count, first in enumerate(reversed(stack[-longest:]), start=1):
                own, start = first.values.get(lane, 0), len(stack) - count
                totals = [total + own for total in totals] + [total - own for total in totals]
                near = step * (allowance(count) + self.is_truncated)
                for mask in [at for at, total in enumerate(totals) if abs(total - value) <= near]:
                    # The first less all others is a plain run, which may be a whole and its parts.
                    is_new = mask != 2 ** (count - 1) - 1
                    starts_well = is_new and (count == 2 or not mask >> (count - 1))
                    if count > 1 and starts_well and (hits := hits + 1) <= _MOST_RUNS:
                        signs = (-1 if mask >> (count - 1 - at) & 1 else 1 for at in range(count))
                        yield _signed(start, list(zip(stack[start:], signs, strict=True)))

    def _with_a_far_line(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[Guess]:
        """A run with one more line from further up, or with one of its own left out or negated."""
        for lane in lanes:
            total, hits, step = 0.0, 0, line.step(lane)
            for start in range(len(stack) - 1, max(-1, len(stack) - LONGEST_RUN), -1):
                total += stack[start].values.get(lane, 0)
                gap = line.values[lane] - total
                sizes = [round(abs(gap) + off * step, 6) for off in (0, 1, -1)] + [abs(gap) / 2]
                for size in sizes:
                    for far in self._seen.get((lane, size), ())[-3:]:
                        sign = 1 if gap * far.values[lane] > 0 else -1
                        guess = _with_line(stack, start, far, sign, size == abs(gap) / 2)
                        if guess and (hits := hits + 1) <= _MOST_RUNS:
                            yield guess

    def _runs_by_label(self, line: Line, stack: Sequence[Line]) -> Iterator[Guess]:
        """The runs that labels and groups suggest, whatever their figures."""
        starts = [at for at in range(len(stack) - 1) if starts_a_section(stack, at)]
        own = [at for at in starts if stack[at].block == line.block]
        closed = [at for at in own if stack[at].terms or labels.is_subtotal(stack[at].label)]
        for start in {*own[:1], *closed[-4:], *own[-4:]}:
            run = stack[start:]
            if line.role is not Role.RESULT or len(run) <= LONGEST_RUN:
                yield Guess(start, [(term, 1) for term in run], _ONLY_BY_LABEL)
            if len(run) > LONGEST_RUN:
                continue
            for is_negative in (_is_deducted, _is_spent):
                terms = [(run[0], 1), *((t, -1 if is_negative(t) else 1) for t in run[1:])]
                yield Guess(start, terms, _ONLY_BY_LABEL + _SIGNS_BY_LABEL)
            if line.role is Role.RESULT:
                terms = [(run[0], 1), *((term, -1) for term in run[1:])]
                yield Guess(start, terms, _ONLY_BY_LABEL + _FIRST_LESS_OTHERS)
        if is_own_run(line, stack, len(stack) - 1):
            yield Guess(len(stack) - 1, [(stack[-1], 1)], _LONE_ADDEND)


def _key_lanes(line: Line) -> list[int]:
    """Where runs are looked for: in more than one lane, since one may hold the wrong figure."""
    values = line.values
    firm = [lane for lane in values if lane not in line.loose] or values
    return nlargest(2 if len(values) < 5 else 3, firm, key=lambda lane: abs(values[lane]))


def _is_deducted(line: Line) -> bool:
    return line.is_deducted and sum(line.values.values()) > 0


def _is_spent(line: Line) -> bool:
    is_cost = line.is_deducted or any(map(labels.is_expense, (*line.groups[-1:], line.label)))
    return is_cost and sum(line.values.values()) > 0


def _signed(start: int, terms: Terms) -> Guess:
    """A sign costs little where the label suggests it."""
    odd = sum((sign < 0) != _is_spent(line) for line, sign in terms[1:]) + 2 * (terms[0][1] < 0)
    cost = _SIGNS_BY_LABEL + _FREE_SIGN * min(2 * odd, len(terms) + 1)
    return Guess(start, terms, cost, may_fail=len(terms) < 4 or odd < 3)


def deducts_profit(guess: Guess) -> bool:
    """Two sums make a third, as reported and underlying revenue less both costs and one profit."""
    negated = (line.label for line, sign in guess.terms if sign < 0 and line.role is Role.RESULT)
    return len(guess.terms) > 3 and any(map(labels.is_profit, negated))


def _first_less_others(line: Line, stack: Sequence[Line], start: int) -> Guess:
    """The same figures make a whole above its parts, so the labels say which it is."""
    first, *others = stack[start:]
    are_costs = all(map(_is_spent, others)) and not _is_spent(line)
    is_sibling = line.role is others[-1].role and line.label[:8] == others[-1].label[:8]
    is_part = line.role is Role.ITEM or (is_sibling and first.role is Role.TOTAL)
    if is_part and not are_costs:
        return _parts_of(first, line, stack, start)
    return Guess(start, [(first, 1), *((term, -1) for term in others)], _FIRST_LESS_OTHERS)


def _parts_of(whole: Line, line: Line, stack: Sequence[Line], start: int) -> Guess:
    return Guess(start + 1, [(part, 1) for part in (*stack[start + 1 :], line)], 0, whole)


def _with_line(
    stack: Sequence[Line], start: int, far: Line, sign: int, is_twice: bool
) -> Guess | None:
    run = stack[start:]
    if far in run:
        if sign > 0 or len(run) < 3:
            return None
        if is_twice:
            return Guess(start, [(term, -1 if term is far else 1) for term in run], _FAR_LINE / 2)
        return Guess(start, [(term, 1) for term in run if term is not far], _FAR_LINE)
    if is_twice or far.position > _first_position(run[0]):
        return None
    return Guess(start, [(far, sign), *((term, 1) for term in run)], _FAR_LINE, None, sign > 0)


def _first_position(line: Line) -> int:
    while line.terms:
        line = min((term for term, _ in line.terms), key=lambda term: term.position)
    return line.position - 1
