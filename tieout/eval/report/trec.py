"""Run files and judgements in TREC's formats, by page."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tieout.domain.errors import InputError
from tieout.eval.outcome import Outcome
from tieout.eval.places import Page, Target
from tieout.eval.scoring.retrieval import pages_of
from tieout.output import Output, PathLike


def folder_for(given: PathLike, replace: bool) -> Path:
    """Makes it, and refuses one in which files of these names hold someone's work."""
    folder = Path(given).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    for path in (folder / "qrels.txt", folder / "record.json"):
        Output.at(path, replace=replace)
    return folder


def write(
    folder: Path,
    outcomes: Sequence[Outcome],
    targets: Mapping[str, Target],
    record: Mapping[str, Any],
    replace: bool,
) -> None:
    gold = {question: _named(target) for question, target in targets.items()}
    files = {
        "qrels.txt": [f"{_word(q)} 0 {name} 1" for q, items in gold.items() for name in items],
        "record.json": [json.dumps(record, indent=2)],
    }
    for outcome in outcomes:
        question, system = _word(outcome.question_id), _word(outcome.system)
        if any("@" in metric for metric in outcome.scores):
            files.setdefault(f"{system}.run", [])
        for rank, name in enumerate(_ranking(outcome, gold[outcome.question_id]), start=1):
            line = f"{question} Q0 {name} {rank} {1 / rank:.8f} {system}"
            files.setdefault(f"{system}.run", []).append(line)
    outputs = {Output.at(folder / name, replace=replace): lines for name, lines in files.items()}
    for output, lines in outputs.items():
        output.write("".join(f"{line}\n" for line in lines).encode())


def _named(target: Target) -> dict[str, frozenset[Page]]:
    """Evidence that several pages print goes by one name."""
    return {"|".join(sorted(map(_name, pages))): pages for pages in pages_of(target)}


def _ranking(outcome: Outcome, gold: Mapping[str, frozenset[Page]]) -> Iterator[str]:
    """A page may stand only once, so a hit that repeats one holds its rank under a filler."""
    used: set[str] = set()
    for rank, hit in enumerate(outcome.hits, start=1):
        keys = {key for name, page in hit.pages for key in ((name, page), (name, None))}
        met = [name for name, pages in gold.items() if pages & keys]
        own = (name for name in met or map(_name, hit.pages) if name not in used)
        used.add(name := next(own, f"rank-{rank}"))
        yield name


def _name(page: Page) -> str:
    return _word(page[0]) + f"#{page[1]}" * bool(page[1])


def _word(text: str) -> str:
    return quote(text, safe="+")
