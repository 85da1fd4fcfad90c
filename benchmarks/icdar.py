"""Cell adjacency on the ICDAR 2013 table competition's files, with no regions given.

A relation is a cell that is not blank, its nearest such neighbour to the right or below, and that
direction. Cells are compared by their letters and digits. Every second file in name order was
kept out of development, and is reported apart.
"""

import argparse
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from lxml import etree

import tieout
from tieout.domain.document import Table

Relations = Counter[tuple[str, str, str]]


class Placed(NamedTuple):
    rows: range
    columns: range
    text: str


class Score(NamedTuple):
    correct: int
    found: int
    true: int

    @property
    def precision(self) -> float:
        return self.correct / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.true


def relations(cells: Iterable[Placed]) -> Relations:
    """Two cells are related once, however many rows or columns they share."""
    filled = [cell for cell in cells if cell.text.strip()]
    at = {place: cell for cell in filled for place in product(cell.rows, cell.columns)}
    pairs = set()
    for direction, axis in (("right", 0), ("below", 1)):
        ordered = sorted(at, key=lambda place: (place[axis], place[1 - axis]))
        for a, b in pairwise(ordered):
            if a[axis] == b[axis] and at[a] != at[b]:
                pairs.add((at[a], at[b], direction))
    return Counter((_normalised(a.text), _normalised(b.text), way) for a, b, way in pairs)


def _normalised(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).lower()


def true_relations(structure: Path) -> Relations:
    total: Relations = Counter()
    for table in etree.parse(structure).iter("table"):
        total += relations(
            Placed(_extent(cell, "row"), _extent(cell, "col"), cell.findtext("content") or "")
            for cell in table.iter("cell")
        )
    return total


def _extent(cell: etree._Element, axis: str) -> range:
    shift = int(cell.getparent().get(f"{axis}-increment", 0))
    start = int(cell.get(f"start-{axis}"))
    return range(shift + start, shift + int(cell.get(f"end-{axis}", start)) + 1)


def found_cells(table: Table) -> Iterator[Placed]:
    """Neighbouring columns share a header cell where their paths agree down to it."""
    depth = max(map(len, table.headers))
    for level in range(depth):
        prefixes = [path[: level + 1] for path in table.headers]
        for path, run in groupby(range(len(prefixes)), prefixes.__getitem__):
            columns = list(run)
            if len(path) <= level:
                continue
            leaves = [column for column in columns if len(table.headers[column]) == level + 1]
            if leaves == columns:
                for column in columns:
                    yield Placed(range(level, depth), range(column, column + 1), path[level])
            else:
                span = range(columns[0], columns[-1] + 1)
                yield Placed(range(level, level + 1), span, path[level])
    for number, row in enumerate(table.rows, start=depth):
        for column, text in [(0, row.label), *((cell.column, cell.text) for cell in row.cells)]:
            yield Placed(range(number, number + 1), range(column, column + 1), text)


def score(pdf: Path) -> Score:
    """Where the organisers give two readings of a file, the nearer one counts."""
    found: Relations = Counter()
    for table in tieout.parse(pdf).tables:
        found += relations(found_cells(table))
    readings = pdf.parent.glob(f"{pdf.stem.rstrip('a')}*-str.xml")
    scores = (
        Score((found & truth).total(), found.total(), truth.total())
        for truth in map(true_relations, readings)
    )
    return max(scores, key=lambda score: score.correct / (score.found + score.true))


def summary(name: str, scores: Sequence[Score]) -> str:
    pooled = Score(*map(sum, zip(*scores, strict=True)))
    averaged = mean(s.precision for s in scores), mean(s.recall for s in scores)
    figures = (
        f"P {precision:.3f}  R {recall:.3f}  F1 {2 * precision * recall / (precision + recall):.3f}"
        for precision, recall in (averaged, (pooled.precision, pooled.recall))
    )
    return "{:12} {:2} files   per document: {}   pooled: {}".format(name, len(scores), *figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.pdf and NAME-str.xml")
    files = sorted(parser.parse_args().folder.glob("*.pdf"))
    scores = [score(file) for file in files]
    for file, result in zip(files[::2], scores[::2], strict=True):
        print(f"{file.stem:12} P {result.precision:.3f}  R {result.recall:.3f}  of {result.true}")
    print(summary("development", scores[::2]))
    print(summary("held out", scores[1::2]))
    print(summary("all", scores))


if __name__ == "__main__":
    main()
