"""PDF parsing on one core beside bare PDFium text, and the memory that 500 pages take.

    python benchmarks/parsing.py REPORT.pdf...

Speeds are in pages for each CPU second, in one worker that is already started, as in an ingest.
The long report is the given ones, joined and cut.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import psutil
import pypdfium2 as pdfium

import tieout
from tieout.app.demo import corpus_folder
from tieout.domain.overrides import Overrides
from tieout.ingest.isolation import Parsers
from tieout.ingest.readers import reader_for
from tieout.ingest.worker import Job

LONG_REPORT_PAGES = 500


def cpu_seconds(work: Callable[[Path], object], path: Path) -> float:
    """Those of this process and of the worker that parses."""

    def used() -> float:
        workers = (child.cpu_times() for child in psutil.Process().children())
        return time.process_time() + sum(times.user + times.system for times in workers)

    before = used()
    work(path)
    return used() - before


def parse(parsers: Parsers, path: Path) -> None:
    job = Job(path.name, path.read_bytes(), reader_for(".pdf"), Overrides(), wants_links=False)
    parsers.run(job, lambda *_: None)


def bare_text(path: Path) -> list[str]:
    with pdfium.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def speeds(paths: list[Path], work: Callable[[Path], None]) -> None:
    start = cpu_seconds(work, corpus_folder() / "alder-bay-mortgage.pdf")
    print(f"starting the worker and parsing one page: {start:.1f} CPU seconds")
    rows = []
    for path in paths:
        with pdfium.PdfDocument(path) as pdf:
            pages = len(pdf)
        bare, ours = cpu_seconds(bare_text, path), cpu_seconds(work, path)
        rows.append((pages, bare, ours))
        print(
            f"{path.name:48} {pages:4} p.  PDFium {pages / bare:4.0f}  tieout {pages / ours:3.0f}"
        )
    pages, bare, ours = (sum(column) for column in zip(*rows, strict=True))
    print(f"all {pages} pages: PDFium {pages / bare:.0f}, tieout {pages / ours:.1f}, ", end="")
    print(f"{ours / bare:.1f} times as long; median file {median(r[0] / r[2] for r in rows):.1f}")


def long_report(paths: list[Path], target: Path) -> None:
    with pdfium.PdfDocument.new() as joined:
        while len(joined) < LONG_REPORT_PAGES:
            for path in paths:
                with pdfium.PdfDocument(path) as pdf:
                    if wanted := min(len(pdf), LONG_REPORT_PAGES - len(joined)):
                        joined.import_pages(pdf, list(range(wanted)))
        joined.save(target)


def peak_memory(path: Path) -> None:
    pages = tieout.parse(path).pages
    for spare in psutil.Process().children():
        spare.kill()
        spare.wait()  # Only a child that has ended is counted.
    caller, worker = (
        resource.getrusage(whose).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"{pages} pages: peak of {worker} MB in the worker and {caller} MB in its caller")


def in_new_process(work: Callable[..., None], *arguments: object) -> None:
    process = multiprocessing.get_context("spawn").Process(target=work, args=arguments)
    process.start()
    process.join()


if __name__ == "__main__":
    reports = [Path(name) for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        in_new_process(long_report, reports, Path(folder, "long.pdf"))
        in_new_process(peak_memory, Path(folder, "long.pdf"))
    with Parsers(patience=120) as started:
        speeds(reports, partial(parse, started))
