"""The statements among FinanceBench's evidence pages, from the text that comes with them.

That text has one cell a line and no dashes, so only rows with a figure for every year are used.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from benchmarks.cells.scoring import Column, Expected, columns_of, printed_value, words

_TITLE = re.compile(
    r"consolidated(?:balancesheet|statements?of)|^(?:income|cashflows)statements|^balancesheets"
)
_TITLE_LINES = 8
_COLUMN_HEAD = re.compile(r"(?:[A-Z][a-z]+ \d\d?, ?)?20\d\d")
_DATE_WORD = re.compile(r"\b(?:[A-Z][a-z]+|[A-Z]+) \d\d?\b")
_PERIOD_WORDS = words("for the fiscal year years ended at as of")
_BREAKS_OFF = re.compile(r"(?:[,;]|\b(?:and|of|to|for|in|on|from|by))$", re.I)
_MAY_WRAP = 45


def statements(folder: Path) -> dict[Path, list[Expected]]:
    pages = {
        (evidence["doc_name"], evidence["evidence_page_num"] + 1): evidence
        for line in (folder / "questions.jsonl").read_text("utf-8").splitlines()
        for evidence in json.loads(line)["evidence"]
    }
    truth = defaultdict(list)
    for (name, page), evidence in sorted(pages.items()):
        for expected in _cells(page, evidence["evidence_text_full_page"]):
            truth[folder / "pdfs" / f"{name}.pdf"].append(expected)
    return truth


def _cells(page: int, text: str) -> Iterator[Expected]:
    lines = [line.strip() for line in text.splitlines() if line.strip(" $")]
    if not any(_TITLE.search(line.lower().replace(" ", "")) for line in lines[:_TITLE_LINES]):
        return
    heads = [at for at, line in enumerate(lines[:20]) if _COLUMN_HEAD.fullmatch(line)]
    if len({lines[at] for at in heads}) != len(heads) or len(heads) < 2:
        return
    columns = _columns([lines[at] for at in heads], " ".join(lines[: heads[-1] + 2]))
    body = "\n".join(lines[heads[-1] + 1 :]).replace("\n)", ")").splitlines()
    above: list[str] = []
    for are_figures, group in groupby(body, lambda line: bool(_figures(line))):
        if not are_figures:
            above = list(group)
            continue
        values = [value for line in group for value in _figures(line)]
        if len(values) == len(columns) and above:
            for column, value in zip(columns, values, strict=True):
                yield Expected(page, _labels(above), column, value)


def _columns(heads: Sequence[str], top_of_page: str) -> list[Column]:
    dates = _PERIOD_WORDS | words(" ".join(_DATE_WORD.findall(top_of_page)))
    return [
        replace(column, allowed=column.allowed | dates - column.rivals)
        for column in columns_of([[head] for head in heads])
    ]


def _figures(line: str) -> list[Decimal | None]:
    values = [printed_value(piece) for piece in line.replace("$", " ").split()]
    return [] if None in values else values


def _labels(lines: Sequence[str]) -> tuple[str, ...]:
    """The last line, with those above it that plainly run on into it, or that may."""
    *above, label = lines
    forms = []
    for line in reversed(above):
        if not (label[0].islower() or _BREAKS_OFF.search(line) or _is_open(label)):
            if line.endswith(":") or len(line) < _MAY_WRAP:
                break
            forms.append(label)
        label = f"{line} {label}"
    return (*forms, label)


def _is_open(label: str) -> bool:
    return label.count(")") > label.count("(")
