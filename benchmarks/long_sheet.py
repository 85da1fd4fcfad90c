"""The CPU time a cell of parsing a long CSV file, against a short one of the same form.

    python benchmarks/long_sheet.py [--rows 200000]

The file is a made-up ledger. Each parse has a process of its own, so that none finds a warm cache.
"""

import argparse
import gc
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from random import Random
from statistics import median
from time import process_time

from tieout.ingest.assemble import assemble
from tieout.ingest.readers import reader_for

SHORT = 2000
HEADER = "Date,Account,Debit (EUR),Credit (EUR)"  # 200,000 rows must stay within the cell limit.
ACCOUNTS = ("Revenue", "Cost of sales", "Rent", "Salaries", "Receivables", "Cash at bank")


def ledger(rows: int) -> bytes:
    random, lines = Random(0), [HEADER]
    for row in range(rows):
        day = date(2023, 1, 1) + timedelta(days=730 * row // rows)
        amounts = (f"{random.uniform(1, 90_000):.2f}" for _ in range(2))
        lines.append(",".join([str(day), random.choice(ACCOUNTS), *amounts]))
    return "\n".join(lines).encode()


def microseconds_a_cell(rows: int) -> float:
    reader, content = reader_for(".csv"), ledger(rows)
    assemble("first.csv", reader.read(ledger(5)))  # Patterns are compiled on first use.
    gc.set_threshold(3_000_000)  # As in the process that parses for an ingest.
    start = process_time()
    assemble("ledger.csv", reader.read(content))
    return 1e6 * (process_time() - start) / (rows * len(HEADER.split(",")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000)
    rows = parser.parse_args().rows
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        *shorts, long = pool.map(microseconds_a_cell, [SHORT, SHORT, SHORT, rows])
    print(f"{SHORT:,} rows: {median(shorts):.1f} µs a cell")
    print(f"{rows:,} rows: {long:.1f} µs a cell, {long / median(shorts):.2f} times as much")


if __name__ == "__main__":
    main()
