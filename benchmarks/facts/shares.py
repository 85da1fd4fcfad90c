"""Shares of figures that are right, by measure, with a range over the companies."""

from collections import Counter, defaultdict


class Shares:
    def __init__(self) -> None:
        self._counts: dict[str, dict[str, Counter[bool]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def add(self, measure: str, filing: str, is_right: bool) -> None:
        self._counts[measure][filing.partition("-")[0]][is_right] += 1

    def show(self) -> None:
        for measure, by_company in self._counts.items():
            total = sum(by_company.values(), Counter())
            each = sorted(counts[True] / counts.total() for counts in by_company.values())
            share = f"{total[True] / total.total():.4f} of {total.total():,}"
            print(f"{measure:<50} {share}  (companies: {each[0]:.3f} to {each[-1]:.3f})")
