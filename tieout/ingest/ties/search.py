"""Which lines are the sums of which: a shift-reduce parse, led by labels and by arithmetic.

Lines stay open until a sum takes their place, so that a grand total adds up subtotals. A line is
tried against each run of last open lines. The figures' evidence must outweigh the cost of the
guess: a plain run under a total costs nothing, and free signs under an ordinary label cost most.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.ingest.ties import labels
from tieout.ingest.ties.evidence import Terms, Weight, weight
from tieout.ingest.ties.guesses import LONGEST_RUN, Guess, Guesser, deducts_profit
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.lines import Line
from tieout.ingest.ties.structure import (
    ends_group,
    is_bare,
    is_next_step,
    is_own_run,
    starts_a_section,
)

LONGEST_STATEMENT = 300  # In a longer table, only a line that is called a total is one.
_FRUITLESS_TOTALS = 100  # After so many, "Total revenue" is a long table's item and no total.
_AHEAD = 3
_CONVINCING = 2.5

# What a guess costs, in digits of evidence.
_LABEL = {Role.TOTAL: 0, Role.BALANCE: 0.3, Role.RESULT: 1.2, Role.OPENING: 2.5, Role.ITEM: 2.5}
_UNALIGNED = 0.7
_OTHER_TABLE = 1.5
_UNCONFIRMED = 1.0  # Odd signs or a far line, and no second lane to bear them out.
_UNLABELLED_FAILURE = 1.0
# What structure is worth.
_OWN_RUN = 2.2
_BARE_TOTAL = 0.5
_STATEMENT = 1.0


class Sum(NamedTuple):
    """One whose signs are far-fetched says nothing of the lanes in which it does not agree."""

    result: Line
    terms: Terms
    score: float
    may_fail: bool = True


class _Scored(NamedTuple):
    guess: Guess
    score: float
    fails: int


class Search:
    """`open` starts with the lines that the table before left open, if this one goes on from it."""

    def __init__(
        self, is_truncated: bool, is_statement: bool = False, carried: Sequence[Line] = ()
    ) -> None:
        self.is_truncated, self.is_statement = is_truncated, is_statement
        self.open = list(carried)
        self._guesser = Guesser(is_truncated)
        self._lines: Sequence[Line] = ()
        self._budget = 0

    def sums(self, lines: Sequence[Line]) -> Iterator[Sum]:
        self._lines = lines
        self._budget, last_total, credit = 20 * len(lines), 0, _FRUITLESS_TOTALS
        for position, line in enumerate(self.open, -len(self.open)):
            line.position = position
            self._guesser.remember(line)
        for position, line in enumerate(lines):
            line.position, found = position, None
            if not self._is_ledger:
                is_long = line.role in (Role.TOTAL, Role.BALANCE)
                found = self._reduce(line, len(self.open) if is_long else LONGEST_RUN)
                self._guesser.remember(line)
            elif line.role is Role.TOTAL and (credit > 0 or line is lines[-1]):
                found = self._reduce(line, LONGEST_RUN + position - last_total) or self._grand(line)
                last_total, credit = position, _FRUITLESS_TOTALS if found else credit - 1
            if found:
                yield found
            else:
                self.open.append(line)

    def _grand(self, line: Line) -> Sum | None:
        """Totals that add nothing up must not each search the whole of a long sheet."""
        self._budget -= len(self.open)
        may_search = self._budget > 0 or line is self._lines[-1]
        return self._reduce(line, len(self.open)) if may_search else None

    @property
    def _is_ledger(self) -> bool:
        return len(self._lines) > LONGEST_STATEMENT

    def _after(self, line: Line) -> Sequence[Line]:
        return self._lines[line.position + 1 :]

    def _reduce(self, line: Line, reach: int) -> Sum | None:
        """The line's sum among the last open lines, whose place it then takes."""
        stack = self.open[-reach:]
        depth, best = len(stack), self._best(line, stack)
        if line.role is Role.TOTAL and not self._is_ledger and (flat := _reopened(stack)) != stack:
            other = self._best(line, flat)
            is_plain = other and all(sign > 0 for _, sign in other.guess.terms)
            if other and is_plain and other.score - 1 > (best.score if best else 0):
                stack, best = flat, other
        is_cut_short = best and best.fails and not best.guess.start and depth < len(self.open)
        if best is None or is_cut_short or self._is_hasty(line, best, stack):
            return None
        guess = best.guess
        result = guess.whole or line
        if guess.whole:
            self._guesser.last_part[result] = line
        else:
            line.terms = guess.terms
            _fill_blanks(line)
        kept = stack[: guess.start] if guess.whole else [*stack[: guess.start], line]
        self.open[len(self.open) - depth :] = kept
        return Sum(result, guess.terms, best.score, guess.may_fail and not deducts_profit(guess))

    def _is_hasty(self, line: Line, best: _Scored, stack: Sequence[Line]) -> bool:
        """Whether the next lines make a better sum, of this line and of those it would close."""
        guess = best.guess
        if self._is_ledger:
            return False
        ahead, following = [*stack, line], self._after(line)[:_AHEAD]
        deducted = 0 if line.role is Role.TOTAL else sum(sign < 0 for _, sign in guess.terms)
        # Net income may be printed again, as the total of whom it is attributable to.
        is_restated = deducted and guess.terms[0][0].label in (each.label for each in following)
        if not (best.fails or guess.whole or deducted > 1 or is_restated or line.role is Role.ITEM):
            return False
        closed = {term: sign for term, sign in guess.terms if term is not line}
        for position, later in enumerate(following, line.position + 1):
            later.position = position
            other = self._best(later, ahead)
            if other and other.fails < max(1, best.fails):
                signs = dict(other.guess.terms)
                is_labelled = later.role is not Role.ITEM and not other.guess.whole
                is_better = best.fails or is_labelled or other.score > best.score
                if guess.whole and not (best.fails or other.guess.whole):
                    # A total further down may add up the parts, or just as well their whole.
                    is_better = is_better and signs.keys() <= {line, *closed}
                # A line less its own addends is nil, and so fits into any sum.
                own = signs.get(line, 0)
                cancels = all(signs.get(term) == -own * sign for term, sign in closed.items())
                if own and closed.keys() & signs and is_better and not cancels:
                    return True
            ahead.append(later)
        return False

    def _best(self, line: Line, stack: Sequence[Line]) -> _Scored | None:
        """A convincing guess that agrees ends the search."""
        if not stack or not line.cells:
            return None
        best, tried = None, set()
        for stage in self._guesser.stages(line, stack, self._is_ledger):
            for guess in stage:
                if (key := (guess.whole, *guess.terms)) not in tried:
                    tried.add(key)
                    scored = self._scored(line, stack, guess)
                    if scored and scored.score > (best.score if best else 0):
                        best = scored
            if best and not best.fails and best.score > _CONVINCING:
                break
        return best

    def _scored(self, line: Line, stack: Sequence[Line], guess: Guess) -> _Scored | None:
        result = guess.whole or line
        is_carried = any(term.block != result.block for term, _ in guess.terms)
        if guess.whole and (is_carried or any(t.role is Role.OPENING for t, _ in guess.terms)):
            return None
        found = weight(result, guess.terms, self.is_truncated)
        if not _is_plausible(result, guess.terms, found) or self._unbalances(line, guess):
            return None
        cost = guess.cost + _LABEL[result.role]
        if found.agreeing == 1 and guess.cost > 1:
            cost += _UNCONFIRMED
        if is_carried:
            cost += _OTHER_TABLE + (0 if found.agreeing else _CONVINCING)
        if found.failing and result.role in (Role.ITEM, Role.OPENING):
            cost += _UNLABELLED_FAILURE
        if self.is_statement and result.role is not Role.ITEM:
            cost -= _STATEMENT
        if guess.whole:
            cost += _UNALIGNED if result.role is Role.TOTAL else 2 * _UNALIGNED
        else:
            cost -= self._support(line, stack, guess.start, found.is_added)
        return _Scored(guess, found.digits - cost, found.failing)

    def _support(self, line: Line, stack: Sequence[Line], start: int, is_added: bool) -> float:
        """What it is worth that the run starts where it does."""
        if is_own_run(line, stack, start):
            support = _OWN_RUN + (_BARE_TOTAL if labels.is_bare_total(line.label) else 0)
        elif not starts_a_section(stack, start):
            support = -_UNALIGNED
        else:
            after = self._lines[line.position + 1 : line.position + 2]
            is_total = line.role is Role.TOTAL and is_added
            is_likely = is_total or ends_group(line, stack, start, after)
            support = _OWN_RUN / 2 if is_likely and start < len(stack) - 1 else 0
        if self.is_statement and is_next_step(line, stack, start):
            support += _OWN_RUN / 2 if line.role is Role.TOTAL else _OWN_RUN
        return support

    def _unbalances(self, line: Line, guess: Guess) -> bool:
        """Total assets less all other lines is the last one, but those have a total to come."""
        first = guess.whole or guess.terms[0][0]
        is_remainder = guess.whole or all(sign < 0 for _, sign in guess.terms[1:])
        if not (is_remainder and len(guess.terms) > 1 and first.terms and first.role is Role.TOTAL):
            return False
        if self._is_ledger or line.role is Role.TOTAL or labels.is_subtotal(line.label):
            return False
        figures = {(lane, value) for lane, value in first.values.items() if abs(value) > 99}
        later = (each for each in self._after(line) if each.role is Role.TOTAL)
        return any(not figures.isdisjoint(each.values.items()) for each in later)


def _is_plausible(result: Line, terms: Terms, found: Weight) -> bool:
    """Most lanes must agree. If none does, the result must at least fill the lanes of its terms."""
    if found.agreeing:
        return found.failing <= max(found.agreeing, 2 if is_bare(result) else 1)
    is_whole = len(result.cells) >= min(len(term.cells) for term, _ in terms)
    return is_whole and 0 < found.failing <= (2 if is_bare(result) else 1)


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
