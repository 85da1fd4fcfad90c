"""FinQA (Chen et al., 2021), as UDA selected it: a folder with bench_fin_qa.json."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout.eval.context import Context, Exercise

_TAG = re.compile(r"<sup>.*?</sup>|<[^>]+>")
_OPERAND = re.compile(r"(?<=[( ])-?(\d+(?:\.\d+)?)%?(?=[,)])")


def contexts(folder: Path) -> list[Context]:
    """One for each question that has a number for its answer, named for its report."""
    reports = json.loads((folder / "bench_fin_qa.json").read_text("utf-8"))
    return [
        _context(f"{report}.md", entry)
        for report, entries in reports.items()
        for entry in entries
        if not isinstance(entry["answers"]["exe_answer"], str)
    ]


def _context(name: str, entry: dict[str, Any]) -> Context:
    around, answers = entry["context"], entry["answers"]
    number = Decimal(str(answers["exe_answer"]))
    is_a_fraction = "%" in answers["str_answer"] and "const_100" not in entry["program"]
    exercise = Exercise(
        _detokenised(entry["question"]),
        number * 100 if is_a_fraction and "divide" in entry["program"] else number,
        facts=frozenset(map(Decimal, _OPERAND.findall(entry["program"]))),
    )
    grid = [[_TAG.sub("", text) for text in row] for row in around["table_ori"]]
    sentences = [_detokenised(text) for text in around["pre_text"] + around["post_text"]]
    return Context(name, grid, [text for text in sentences if len(text) > 1], [exercise])


def _detokenised(text: str) -> str:
    text = re.sub(r"% \( [\d.]+ % \)", "%", text).replace(" 2019s", "'s")
    return re.sub(r" (?=[,.;:)?])|(?<=[($]) ", "", text)
