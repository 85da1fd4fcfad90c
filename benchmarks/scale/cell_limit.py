"""Adds, replaces and removes a sheet at the cell limit, on the smallest heap that tieout chooses.

    python benchmarks/scale/cell_limit.py [--cells N]

A cheap embedder stands in, as the test is of Neo4j's memory.
"""

import argparse
import os
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from stand_ins import hashed_words

from tieout import Corpus
from tieout.database import Database
from tieout.ingest import limits
from tieout.settings import Settings

_SMALLEST_HEAP_MB = 512
_YEARS = range(2015, 2025)


def write_sheet(path: Path, cells: int, seed: int) -> None:
    chance = random.Random(seed)
    with path.open("w") as file:
        print("Item (USD thousands)", *_YEARS, sep=",", file=file)
        for row in range(cells // (len(_YEARS) + 1) - 1):  # Labels and headers count too.
            figures = (chance.randrange(100, 99_999) for _ in _YEARS)
            print(f"Account A{row}", *figures, sep=",", file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=limits.CELLS)
    cells = parser.parse_args().cells
    os.environ |= {"TIEOUT_HEAP_MB": str(_SMALLEST_HEAP_MB), "TIEOUT_PARSE_SECONDS": "0"}
    with TemporaryDirectory() as folder, hashed_words():
        sheet, home = Path(folder, "ledger.csv"), Path(folder, "home")
        try:
            with Corpus.open(home) as corpus:
                for seed, step in enumerate(["add", "replace", "remove"]):
                    write_sheet(sheet, cells, seed)
                    started = time.monotonic()
                    if step == "remove":
                        corpus.remove(sheet.name)
                    elif failed := corpus.ingest(sheet).failed:
                        raise SystemExit(failed[0].error)
                    seconds, held = time.monotonic() - started, corpus.status().counts["cells"]
                    print(f"{step}: {held:,} cells in the store, {seconds:.0f} s", flush=True)
        finally:
            Database(Settings.read(home)).stop()


if __name__ == "__main__":
    main()
