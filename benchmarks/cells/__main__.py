"""The share of cells read right on financial statement pages, beside camelot's stream mode.

Run as `python -m benchmarks.cells ../shared/data`. Camelot is scored if it is installed.
"strict" needs the value with its sign, the whole row label, and every header word that tells
the column from the others, with no stray word. "lenient" needs only the column's lowest header,
and no word of another column's. Unit, scale and period are scored on the cells that are strictly
right, against the XBRL tags, which the PDF does not have.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import tieout
from benchmarks.cells.evidence_truth import statements
from benchmarks.cells.readers import camelot_cells, tieout_cells
from benchmarks.cells.scoring import Expected, Verdict, has_period, judge
from benchmarks.cells.tagged_truth import printed_filing

# The failures of other companies are never listed, so nothing is tuned on them.
_TUNING = ("3M", "AMAZON", "BESTBUY", "COCACOLA", "GENERALMILLS", "LOCKHEED", "PFIZER", "apple")
_PARTS = ("tuning", "held out")
_STATEMENTS = "All statements"


def sources(data: Path, folder: Path) -> Iterator[tuple[Path, list[Expected]]]:
    for filing in sorted((data / "documents" / "ixbrl").iterdir()):
        yield printed_filing(filing, folder)
    yield from statements(data / "financebench").items()


def sets_of(expected: Expected) -> list[str]:
    if expected.meaning is None:
        return ["FinanceBench statements", _STATEMENTS]
    return ["XBRL, all table cells", *["XBRL statements", _STATEMENTS] * expected.is_primary]


def meaning_faults(verdict: Verdict) -> dict[str, bool]:
    """Empty where there is no tag to judge by, or no right figure to judge."""
    meaning, cell = verdict.expected.meaning, verdict.found and verdict.found.cell
    if verdict.fault or not meaning or not cell or cell.value is None:
        return {}
    return {
        "unit": cell.unit != meaning.unit,
        "scale": cell.scale != meaning.scale,
        "period": not has_period(cell, meaning),
    }


def summary(verdicts: Sequence[Verdict]) -> str:
    judged = list(filter(None, map(meaning_faults, verdicts)))
    shares = [
        sum(verdict.fault in passes for verdict in verdicts) / len(verdicts)
        for passes in ([""], ["", "header"])
    ]
    shares += [1 - sum(f[key] for f in judged) / len(judged) for key in next(iter(judged), ())]
    return f"{len(verdicts):6}" + "".join(f"{share:9.1%}" for share in shares)


def describe(verdict: Verdict) -> str:
    expected, found = verdict.expected, verdict.found
    fault = verdict.fault or ", ".join(k for k, wrong in meaning_faults(verdict).items() if wrong)
    header = " ".join(sorted(expected.column.needed))
    text = f"page {expected.page} {fault}: {expected.labels[-1]} | {header} | {expected.value}"
    if found and found.cell and not verdict.fault:
        cell = found.cell
        return f"{text}\n    {expected.meaning}\n    read {cell.unit} {cell.scale} {cell.period}"
    return text + (f"\n    read {found.label} | {found.header} | {found.value}" if found else "")


def run(data: Path, folder: Path, lists_failures: bool) -> None:
    results: dict[tuple[str, str, str], list[Verdict]] = defaultdict(list)
    footings = defaultdict(list)
    for pdf, truth in sources(data, folder):
        part = _PARTS[not pdf.name.startswith(_TUNING)]
        document = tieout.parse(pdf)
        found = {"tieout": list(tieout_cells(document))}
        if find_spec("camelot"):
            found["camelot"] = list(camelot_cells(pdf, sorted({cell.page for cell in truth})))
        for reader, cells in found.items():
            for verdict in judge(truth, cells):
                for name in sets_of(verdict.expected):
                    results[name, part, reader].append(verdict)
                is_wrong = verdict.fault or any(meaning_faults(verdict).values())
                if is_wrong and lists_failures and (part, reader) == (_PARTS[0], "tieout"):
                    print(pdf.name, describe(verdict))
        pages = {cell.page for cell in truth if cell.is_primary}
        footings[part] += [table.footing for table in document.tables if table.page in pages]

    print(f"{'':44} cells   strict  lenient     unit    scale   period")
    for (name, part, reader), verdicts in sorted(results.items()):
        print(f"{name:25}{part:10}{reader:9}{summary(verdicts)}")
    for part, tables in footings.items():
        footed = sum(footing.footed for footing in tables)
        totals = footed + sum(footing.unfooted for footing in tables)
        print(f"Totals that foot on statement pages, {part}: {footed} of {totals}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with documents/ and financebench/")
    parser.add_argument("--printed", type=Path, help="a folder to keep the printed filings in")
    parser.add_argument("--failures", action="store_true", help="list those of the tuning part")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = (arguments.printed or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        run(arguments.data, folder, arguments.failures)


if __name__ == "__main__":
    main()
