"""Whether a document knows its company, currency, year end and period.

The truth for `worldwide` is documents.tsv, model-labelled from the files' own pages. It is blank
where a file has no such thing. For a filing read without its tags, the truth is what they say.
"""

import argparse
import csv
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.facts.filings import arguments, filings, read
from tieout.domain.document import Profile
from tieout.ingest.assemble import assemble
from tieout.ingest.profile.legal_names import key_of
from tieout.ingest.readers import Reading

Aspects = dict[str, str]


def aspects_of(profile: Profile) -> Aspects:
    return {
        "company": profile.company or "",
        "currency": profile.currency or "",
        "year end": str(profile.to_dict()["year_end_month"] or ""),
        "period": profile.period.name if profile.period else "",
        "ticker": next(iter(profile.tickers), ""),
    }


def worldwide(given: argparse.Namespace) -> Iterator[tuple[str, Aspects, Aspects]]:
    """Each file is read under a name that says nothing."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as labels:
        for truth in csv.DictReader(labels, delimiter="\t"):
            name, is_held_out = truth.pop("file"), truth.pop("split") == "held-out"
            if is_held_out == given.held_out and name.startswith(given.only):
                reading = _reading(given.data / "worldwide" / name, given.keep)
                yield name, truth, aspects_of(assemble("file", reading).profile)


def tagged(given: argparse.Namespace) -> Iterator[tuple[str, Aspects, Aspects]]:
    for filing in filings(given):
        yield filing.name, aspects_of(filing.tagged.profile), aspects_of(filing.document.profile)


def _reading(path: Path, folder: Path) -> Reading:
    folder.mkdir(exist_ok=True)
    if not (kept := folder / f"{path.name}.pickle").exists():
        kept.write_bytes(pickle.dumps(read(path.suffix, path.read_bytes())))
    return pickle.loads(kept.read_bytes())


def _verdict(aspect: str, truth: str, found: str) -> str:
    if not found:
        return "unknown"
    is_right = key_of(truth) == key_of(found) if aspect == "company" else truth == found
    return "right" if is_right else "wrong"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tagged", action="store_true", help="the filings; else worldwide")
    given = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, truth, found in (tagged if given.tagged else worldwide)(given):
        for aspect, value in truth.items():
            if value or (found[aspect] and aspect != "year end"):
                counts[aspect][verdict := _verdict(aspect, value, found[aspect])] += 1
                if given.failures and verdict != "right":
                    print(f"{name}: {aspect} is {value!r}, and was read as {found[aspect]!r}")
    for aspect, own in counts.items():
        print(f"{aspect:9}", *(f"{own[v]:3} {v}" for v in ("right", "unknown", "wrong")))


if __name__ == "__main__":
    main()
