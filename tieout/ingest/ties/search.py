"""Which lines are the sums of which: a shift-reduce parse, led by labels and by arithmetic.

Lines stay open until a sum takes their place, so that a grand total adds up subtotals. A line is
tried against each run of last open lines. The figures' evidence must outweigh the cost of the
guess: a plain run under a total costs nothing, and free signs under an ordinary label cost most.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from tieout.ingest.ties import labels
from tieout.ingest.ties.evidence import Terms, weight
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.lines import Line
from tieout.ingest.ties.rounding import allowance

LONGEST_STATEMENT = 300  # In a longer table, only a line that is called a total is one.
_LONGEST_RUN = 40
_LONGEST_SIGNED_RUN = 8
_MOST_RUNS = 12
_AHEAD = 3
_CONVINCING = 2.5

# What a guess costs, in digits of evidence.
_LABEL = {Role.TOTAL: 0, Role.BALANCE: 0.3, Role.RESULT: 1.2, Role.OPENING: 2.5, Role.ITEM: 2.5}
_UNALIGNED = 0.7
_SIGNS_BY_LABEL = 0.2
_FIRST_LESS_OTHERS = 0.4
_FREE_SIGN = 0.4
_FAR_LINE = 2.5
_OTHER_TABLE = 1.5
_ONLY_BY_LABEL = 0.5
_UNLABELLED_FAILURE = 1.0
# What structure is worth.
_OWN_RUN = 2.2
_STATEMENT = 1.0


class Sum(NamedTuple):
    """One whose signs are far-fetched says nothing of the lanes in which it does not agree."""

    result: Line
    terms: Terms
    score: float
    may_fail: bool = True


class _Guess(NamedTuple):
    """It takes the place of the open lines from `start` on. `whole` heads its parts."""

    start: int
    terms: Terms
    cost: float
    whole: Line | None = None
    may_fail: bool = True


class _Scored(NamedTuple):
    guess: _Guess
    score: float
    fails: int


@dataclass
class Search:
    """`open` may hold the lines that the table before left open."""

    is_truncated: bool = False
    is_statement: bool = False
    open: list[Line] = field(default_factory=list)
    _is_ledger: bool = False
    _seen: dict[tuple[int, float], list[Line]] = field(default_factory=lambda: defaultdict(list))
    _last_part: dict[Line, Line] = field(default_factory=dict)

    def sums(self, lines: Sequence[Line]) -> Iterator[Sum]:
        is_ledger = self._is_ledger = len(lines) > LONGEST_STATEMENT
        budget, last_total = 20 * len(lines) + 1000, 0
        for position, line in enumerate(self.open, -len(self.open)):
            line.position = position
            self._remember(line)
        for position, line in enumerate(lines):
            line.position, reach = position, _LONGEST_RUN
            if line.role in (Role.TOTAL, Role.BALANCE):
                # Totals that add nothing up must not each search the whole of a long sheet.
                reach = max(reach + position - last_total, min(budget, len(self.open)))
                budget, last_total = budget - min(reach, len(self.open)), position
            if is_ledger and line.role is not Role.TOTAL:
                self.open.append(line)
            elif found := self._reduce(line, reach, lines[position + 1 : position + 1 + _AHEAD]):
                yield found
            if not is_ledger:
                self._remember(line)

    def _remember(self, line: Line) -> None:
        for lane, value in line.values.items():
            if value:
                self._seen[lane, abs(value)].append(line)

    def _reduce(self, line: Line, reach: int, following: Sequence[Line]) -> Sum | None:
        stack = self.open[-reach:]
        depth, best = len(stack), self._best(line, stack)
        if line.role is Role.TOTAL and not self._is_ledger and (flat := _reopened(stack)) != stack:
            other = self._best(line, flat)
            if other and other.score - 1 > (best.score if best else 0):
                stack, best = flat, other
        if best is None or self._is_hasty(line, best, stack, following):
            self.open.append(line)
            return None
        guess = best.guess
        result = guess.whole or line
        if guess.whole:
            self._last_part[result] = line
        else:
            line.terms = guess.terms
            _fill_blanks(line)
        kept = stack[: guess.start] if guess.whole else [*stack[: guess.start], line]
        self.open[len(self.open) - depth :] = kept
        return Sum(result, guess.terms, best.score, guess.may_fail)

    def _is_hasty(
        self, line: Line, best: _Scored, stack: Sequence[Line], following: Sequence[Line]
    ) -> bool:
        """Whether the next lines make a better sum, of this line and of those it would close."""
        guess = best.guess
        if self._is_ledger or not (best.fails or guess.whole or line.role is Role.ITEM):
            return False
        closed = {term for term, _ in guess.terms} - {line}
        ahead = [*stack, line]
        for position, later in enumerate(following, line.position + 1):
            later.position = position
            if (other := self._best(later, ahead)) and other.fails <= best.fails:
                terms = {term for term, _ in other.guess.terms}
                is_labelled = later.role is not Role.ITEM and not other.guess.whole
                is_better = other.fails < best.fails or is_labelled or other.score > best.score
                if line in terms and closed & terms and is_better:
                    return True
            ahead.append(later)
        return False

    def _best(self, line: Line, stack: Sequence[Line]) -> _Scored | None:
        """The cheaper guesses come first, and a convincing one that agrees ends the search."""
        if not stack or not line.cells:
            return None
        lanes = _key_lanes(line)
        stages = [self._plain_runs]
        if not self._is_ledger:
            stages += [self._signed_runs, self._with_a_far_line]
        if line.role is not Role.ITEM:
            stages.append(self._runs_by_label)
        best, tried = None, set()
        for stage in stages:
            for guess in stage(line, stack, lanes):
                if (key := (guess.whole, *guess.terms)) not in tried:
                    tried.add(key)
                    scored = self._scored(line, stack, guess)
                    if scored and scored.score > (best.score if best else 0):
                        best = scored
            if best and not best.fails and best.score > _CONVINCING:
                break
        return best

    def _scored(self, line: Line, stack: Sequence[Line], guess: _Guess) -> _Scored | None:
        result = guess.whole or line
        is_carried = any(term.block != result.block for term, _ in guess.terms)
        if guess.whole and (is_carried or any(t.role is Role.OPENING for t, _ in guess.terms)):
            return None
        evidence, agreeing, failing = weight(result, guess.terms, self.is_truncated)
        most_failures = max(agreeing, 2 if _is_bare(result) else 1)
        if failing > most_failures or not (agreeing or failing):
            return None
        cost = guess.cost + _LABEL[result.role]
        if guess.whole:
            cost += _UNALIGNED if result.role is Role.TOTAL else 2 * _UNALIGNED
        elif _is_own_run(line, stack, guess.start):
            cost -= _OWN_RUN
        elif not _starts_a_section(stack, guess.start):
            cost += _UNALIGNED
        elif line.role is Role.TOTAL and agreeing and len(guess.terms) > 1:
            cost -= _OWN_RUN / 2
        if is_carried:
            cost += _OTHER_TABLE + (0 if agreeing else _CONVINCING)
        if failing and result.role in (Role.ITEM, Role.OPENING):
            cost += _UNLABELLED_FAILURE
        if self.is_statement and result.role is not Role.ITEM:
            cost -= _STATEMENT
        return _Scored(guess, evidence - cost, failing)

    def _plain_runs(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[_Guess]:
        """The runs that agree in a key lane: added, or as the first less the others."""
        for lane in lanes:
            value, step = line.values[lane], line.step(lane) * (4 if self.is_truncated else 1.01)
            total, hits, near = 0.0, 0, step * (allowance(len(stack)) + 1)
            for start in range(len(stack) - 1, -1, -1):
                first = stack[start]
                own, count = first.values.get(lane, 0), len(stack) - start
                if abs(own + total - value) <= near and (count > 1 or _may_repeat(line, first)):
                    hits += 1
                    if hits <= _MOST_RUNS or _starts_a_section(stack, start):
                        yield _Guess(start, [(term, 1) for term in stack[start:]], 0)
                if count > 1 and own and abs(own - total - value) <= near:
                    hits += 1
                    if hits <= _MOST_RUNS:
                        yield _first_less_others(line, stack, start)
                part = first
                while count > 1 and part in self._last_part:
                    part = self._last_part[part]
                    if abs(part.values.get(lane, 0) - total - value) <= near:
                        yield _parts_of(part, line, stack, start)
                total += own
                if hits > 2 * _MOST_RUNS:
                    break

    def _signed_runs(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[_Guess]:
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
                    starts_well = count == 2 or not mask >> (count - 1)
                    if count > 1 and starts_well and (hits := hits + 1) <= _MOST_RUNS:
                        signs = (-1 if mask >> (count - 1 - at) & 1 else 1 for at in range(count))
                        yield _signed(start, list(zip(stack[start:], signs, strict=True)))

    def _with_a_far_line(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[_Guess]:
        """A run with one more line from further up, or with one of its own left out or negated."""
        if line.role is Role.ITEM:
            return
        for lane in lanes:
            total, hits, step = 0.0, 0, line.step(lane)
            for start in range(len(stack) - 1, max(-1, len(stack) - _LONGEST_RUN), -1):
                total += stack[start].values.get(lane, 0)
                gap = line.values[lane] - total
                sizes = [round(abs(gap) + off * step, 6) for off in (0, 1, -1)] + [abs(gap) / 2]
                for size in sizes:
                    for far in self._seen.get((lane, size), ())[-3:]:
                        sign = 1 if gap * far.values[lane] > 0 else -1
                        guess = _with_line(stack, start, far, sign, size == abs(gap) / 2)
                        if guess and (hits := hits + 1) <= _MOST_RUNS:
                            yield guess

    def _runs_by_label(
        self, line: Line, stack: Sequence[Line], lanes: Sequence[int]
    ) -> Iterator[_Guess]:
        """The runs that labels and groups suggest, whatever their figures."""
        starts = [at for at in range(len(stack) - 1) if _starts_a_section(stack, at)]
        own = [at for at in starts if stack[at].block == line.block]
        for start in {*own[:1], *own[-5:]}:
            run = stack[start:]
            if line.role is not Role.RESULT or len(run) <= _LONGEST_SIGNED_RUN or not start:
                yield _Guess(start, [(term, 1) for term in run], _ONLY_BY_LABEL)
            if len(run) > _LONGEST_RUN:
                continue
            for is_negative in (_is_deducted, _is_spent):
                terms = [(run[0], 1), *((t, -1 if is_negative(t) else 1) for t in run[1:])]
                yield _Guess(start, terms, _ONLY_BY_LABEL + _SIGNS_BY_LABEL)
            if line.role is Role.RESULT:
                terms = [(run[0], 1), *((term, -1) for term in run[1:])]
                yield _Guess(start, terms, _ONLY_BY_LABEL + _FIRST_LESS_OTHERS)
        if _is_own_run(line, stack, len(stack) - 1):
            yield _Guess(len(stack) - 1, [(stack[-1], 1)], _CONVINCING)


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


def _signed(start: int, terms: Terms) -> _Guess:
    """A sign costs little where the label suggests it."""
    odd = sum((sign < 0) != _is_spent(line) for line, sign in terms[1:]) + 2 * (terms[0][1] < 0)
    cost = _SIGNS_BY_LABEL + _FREE_SIGN * min(2 * odd, len(terms) + 1)
    deducts_total = any(
        sign < 0 and line.role is Role.RESULT and line.terms for line, sign in terms
    )
    return _Guess(start, terms, cost, may_fail=len(terms) < 4 or (odd < 3 and not deducts_total))


def _first_less_others(line: Line, stack: Sequence[Line], start: int) -> _Guess:
    """The same figures make a whole above its parts, so the labels say which it is."""
    first, *others = stack[start:]
    are_costs = all(map(_is_spent, others)) and not _is_spent(line)
    is_sibling = line.role is others[-1].role and line.label[:8] == others[-1].label[:8]
    is_part = line.role is Role.ITEM or (is_sibling and first.role is Role.TOTAL)
    if is_part and not are_costs:
        return _parts_of(first, line, stack, start)
    return _Guess(start, [(first, 1), *((term, -1) for term in others)], _FIRST_LESS_OTHERS)


def _parts_of(whole: Line, line: Line, stack: Sequence[Line], start: int) -> _Guess:
    return _Guess(start + 1, [(part, 1) for part in (*stack[start + 1 :], line)], 0, whole)


def _with_line(
    stack: Sequence[Line], start: int, far: Line, sign: int, is_twice: bool
) -> _Guess | None:
    run = stack[start:]
    if far in run:
        if sign > 0 or len(run) < 3:
            return None
        if is_twice:
            return _Guess(start, [(term, -1 if term is far else 1) for term in run], _FAR_LINE / 2)
        return _Guess(start, [(term, 1) for term in run if term is not far], _FAR_LINE)
    if is_twice or far.position > _first_position(run[0]):
        return None
    return _Guess(start, [(far, sign), *((term, 1) for term in run)], _FAR_LINE, None, sign > 0)


def _first_position(line: Line) -> int:
    while line.terms:
        line = min((term for term, _ in line.terms), key=lambda term: term.position)
    return line.position - 1


def _may_repeat(line: Line, above: Line) -> bool:
    """Two items may be equal, but a total or a balance that equals the line above is that line."""
    if line.role is Role.RESULT:
        return line.label == above.label or bool(above.terms)
    return line.role is not Role.ITEM


def _is_bare(line: Line) -> bool:
    return line.role is Role.TOTAL and (not line.label or labels.is_bare_total(line.label))


def _starts_a_section(stack: Sequence[Line], start: int) -> bool:
    if not start:
        return True
    first, above = stack[start], stack[start - 1]
    if first.terms or above.terms or first.role is not Role.ITEM or above.role is Role.TOTAL:
        return True
    return first.block != above.block or first.groups != above.groups


def _is_own_run(line: Line, stack: Sequence[Line], start: int) -> bool:
    """Whether the run is all that a total's group holds, or all since a balance was opened."""
    run, above = stack[start:], stack[start - 1] if start else None
    if line.role is Role.BALANCE:
        are_movements = all(term.role not in (Role.OPENING, Role.BALANCE) for term in run[1:])
        return run[0].role in (Role.OPENING, Role.BALANCE) and len(run) > 1 and are_movements
    is_named = bool(line.groups) and (
        (line.role is Role.TOTAL and labels.names_group(line.label, line.groups[-1]))
        or labels.is_bare_net(line.label)
    )
    if not (_is_bare(line) or is_named):
        return False
    depth = len(line.groups)

    def is_inside(other: Line) -> bool:
        return other.block == line.block and other.groups[:depth] == line.groups

    is_whole = above is None or not is_inside(above) or (not depth and above.role is Role.TOTAL)
    are_closed = all(term.terms or term.role is not Role.TOTAL for term in run)
    return is_whole and are_closed and all(map(is_inside, run))


def _reopened(stack: Sequence[Line]) -> list[Line]:
    """The open lines, if those that only their figures made subtotals are items after all."""
    lines: list[Line] = []
    for line in stack:
        if line.terms and line.role in (Role.ITEM, Role.RESULT):
            lines += [term for term in _reopened([t for t, _ in line.terms]) if term not in lines]
        lines.append(line)
    return lines


def _fill_blanks(line: Line) -> None:
    """A subtotal may be printed in some lanes only. In the others its terms stand for it."""
    for term, sign in line.terms:
        line.unread |= term.unread - line.cells.keys()
        for lane, value in term.values.items():
            if lane not in line.cells:
                line.values[lane] = line.values.get(lane, 0) + sign * value
