"""`check` on memos whose right figures and planted errors are known.

Sentences are written from templates over the rows of a corpus's primary statements, or of each
document's tables if it has no statements. The truth is the cell as tieout parsed it, so this does
not measure parsing. `--copied` takes the reports' own sentences in place of templates.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tieout import Corpus
from tieout.domain.check import CheckedFigure
from tieout.eval.metrics.resampling import Resampler
from tieout.text.sentences import sentences
from tieout.text.statements import statement_titled

CELLS = """
MATCH (:Document {name: $name})-[:HAS_SECTION|CONTAINS*]->(table:Table)-[:HAS_CELL]->(cell)
WHERE cell.value IS NOT NULL AND cell.fiscal_year IS NOT NULL AND cell.quarter IS NULL
  AND coalesce(cell.months, 12) = 12 AND size(cell.row_path) > 0
RETURN table.id AS table, table.title AS title, cell.row AS row, cell.row_path[-1] AS label,
  cell.value AS value, cell.unit AS unit, cell.scale AS scale, cell.fiscal_year AS year
ORDER BY table, row, year"""
TEXTS = """
MATCH (:Document {name: $name})-[:HAS_SECTION|CONTAINS*]->(p:Paragraph)
RETURN p.text AS text ORDER BY p.position"""
LEVELS = [
    "{whose}{item} was {figure} in {year}.",
    "In fiscal {year}, {who} reported {item} of {figure}.",
    "For FY{year}, {whose}{item} came to {figure}.",
    "{whose}{year} {item} stood at {figure}, according to the annual report.",
    "Turning to the accounts, {who} recorded {figure} of {item} in {year}.",
    "{whose}{item} for {year}: {figure}.",
]
MOVES = [
    "{whose}{item} {moved} {percent} in {year}.",
    "In {year}, {whose}{item} {moved} by {difference} compared with {before}.",
    "{whose}{item} {moved} by {percent} from {before} to {year}.",
    "{who} saw a {percent} {move} in {item} in fiscal {year}.",
    "{whose}{item} {moved} to {figure} in {year}.",
]
WORDS = {
    True: ("rose increased grew", "rise increase"),
    False: ("fell decreased declined", "decline drop"),
}
SCALES = {10**3: " thousand", 10**6: " million", 10**9: " billion", 10**12: " trillion", 1: ""}
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", None: ""}
A_MOVE = re.compile(r"\b(increased|decreased) (?:by )?(\$[\d,.]*\d [mb]illion)")


class Row(NamedTuple):
    label: str
    year: int
    later: Decimal
    earlier: Decimal
    unit: str | None
    scale: int


class Case(NamedTuple):
    """`truth` is the whole amount that a wrong digit has to be answered with."""

    kind: str
    sentence: str
    figure: str
    truth: Decimal | None = None


def rows_of(cells: Sequence[dict[str, Any]], company: str | None) -> Iterator[Row]:
    """Those whose label no other row has, so that a sentence about it has one right value."""
    kinds = {c["table"]: statement_titled(c["title"], company) for c in cells}
    statements = [c for c in cells if (s := kinds[c["table"]]) and s.kind in ("income", "balance")]
    by_row = defaultdict(list)
    for cell in statements or cells * (len(kinds) == 1):
        by_row[cell["table"], cell["row"]].append(cell)
    uses = Counter(row[0]["label"].lower() for row in by_row.values())
    for row in by_row.values():
        years = {cell["year"]: cell for cell in row}
        later, earlier = years[max(years)], years.get(max(years) - 1)
        is_plain = re.fullmatch(r"[A-Za-z][A-Za-z ,&'’-]{5,60}", later["label"])
        if earlier and is_plain and len(years) == len(row) and uses[later["label"].lower()] == 1:
            values = Decimal(later["value"]), Decimal(earlier["value"])
            is_telling = min(values) > 0 and abs(values[0] / values[1] - 1) > 0.02
            if is_telling and later["unit"] in SIGNS:
                yield Row(later["label"], later["year"], *values, later["unit"], later["scale"])


def written(value: Decimal, row: Row, is_rounded: bool, off: int = 1) -> str:
    scale = row.scale
    if is_rounded and value >= 10_000 and 1 < scale < 10**9:
        value, scale = (value / 1000).quantize(Decimal("0.1")), scale * 1000
    return f"{SIGNS[row.unit]}{value:,f}{SCALES[scale * off]}"


def with_a_wrong_digit(figure: str, random: Random) -> str:
    place = random.choice([at for at, letter in enumerate(figure) if letter.isdigit()])
    others = [digit for digit in "123456789" if digit != figure[place]]
    return figure[:place] + random.choice(others) + figure[place + 1 :]


def templated(row: Row, company: str | None, random: Random) -> Iterator[Case]:
    is_rounded, rose = random.random() < 0.5, row.later > row.earlier
    right = written(row.later, row, is_rounded)
    fields = {
        "who": company or "the company",
        "whose": f"{company}'s " if company else "",
        "item": row.label if random.random() < 0.3 else row.label.lower(),
        "year": row.year,
        "before": row.year - 1,
        "percent": f"{abs(row.later / row.earlier - 1):.1%}",
        "difference": written(abs(row.later - row.earlier), row, False),
    }

    def sentence(template: str, figure: str, up: bool = rose) -> str:
        moved, move = (random.choice(words.split()) for words in WORDS[up])
        text = template.format(**fields, figure=figure, moved=moved, move=move)
        return text[0].upper() + text[1:]

    level, move = random.choice(LEVELS), random.choice(MOVES)
    wrong = {
        "digit": with_a_wrong_digit(right, random),
        "scale": written(row.later, row, is_rounded, 1000),
        "year": written(row.earlier, row, is_rounded),
    }
    yield Case("right", sentence(level, right), right)
    for kind, figure in wrong.items():
        yield Case(kind, sentence(level, figure), figure, row.later * row.scale)
    figure = next((str(fields[k]) for k in ("percent", "difference") if k in move), right)
    yield Case("right", sentence(move, right), figure)
    yield Case("direction", sentence(move, right, not rose), figure)


def copied(sentence: str, random: Random) -> Iterator[Case]:
    found = A_MOVE.search(sentence)
    assert found is not None
    verb, figure = found.groups()
    other_scale = figure.translate(str.maketrans("mb", "bm"))
    opposite = "decreased" if verb == "increased" else "increased"
    yield Case("right", sentence, figure)
    for kind, wrong in (("digit", with_a_wrong_digit(figure, random)), ("scale", other_scale)):
        yield Case(kind, sentence.replace(found[0], found[0].replace(figure, wrong), 1), wrong)
    yield Case("direction", sentence.replace(found[0], found[0].replace(verb, opposite), 1), figure)


def checked(
    corpus: Corpus, cases: Sequence[Case], **filters: Any
) -> Iterator[CheckedFigure | None]:
    memo, start = "\n\n".join(case.sentence for case in cases), 0
    figures = corpus.check(text=memo, **filters).figures
    for case in cases:
        at = start + case.sentence.index(case.figure)
        yield next((f for f in figures if f.start < at + len(case.figure) and at < f.end), None)
        start += len(case.sentence) + 2


def scores_of(case: Case, figure: CheckedFigure | None) -> Iterator[tuple[str, bool]]:
    if case.kind == "right":
        yield "right figures supported or derived", bool(figure and figure.ties)
        return
    for name in ("planted errors not passed", f"  {case.kind}"):
        yield name, bool(figure and not figure.ties)
    if case.kind == "digit" and case.truth:
        claim = figure.expected if figure and figure.status == "contradicted" else None
        value = claim.value * claim.scale if claim and claim.value else None
        yield "wrong digits contradicted, with the right value", value == case.truth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a corpus that has documents")
    parser.add_argument("--rows", type=int, default=6, help="how many to take of each document")
    parser.add_argument("--copied", action="store_true")
    parser.add_argument("--tuning", action="store_true", help="use the other half, and list misses")
    arguments = parser.parse_args()
    random, scores = Random(0), defaultdict(list)
    with Corpus.open(arguments.home) as corpus:
        documents = corpus.status().documents
        companies = sorted(
            {d.profile.company for d in documents if d.profile.company and d.profile.period}
        )
        for document in documents:
            profile, filters = document.profile, {"documents": [document.name]}
            company = (
                profile.company if profile.company in companies and document.pages > 2 else None
            )
            if company and (companies.index(company) % 2 == 0) != arguments.tuning:
                continue
            if company and (not profile.period or profile.period.is_interim):
                continue
            if arguments.copied:
                texts = (row["text"] for row in corpus.cypher(TEXTS, name=document.name))
                found = [s for text in texts for s in sentences(text) if A_MOVE.search(s)]
                chosen = random.sample(found, min(arguments.rows, len(found)))
                cases = [case for sentence in chosen for case in copied(sentence, random)]
                filters |= {"period": profile.period.name} if profile.period else {}
            else:
                rows = list(rows_of(corpus.cypher(CELLS, name=document.name), profile.company))
                sample = random.sample(rows, min(arguments.rows, len(rows)))
                cases = [case for row in sample for case in templated(row, company, random)]
                # A report is looked for in the whole corpus, with its restatements left out.
                filters = {"as_of": profile.period.end} if company and profile.period else filters
            for case, figure in zip(
                cases, checked(corpus, cases, **filters) if cases else (), strict=True
            ):
                for name, score in scores_of(case, figure):
                    scores[name].append(score)
                    if arguments.tuning and not score and not name.startswith(" "):
                        says = figure and (
                            figure.status,
                            figure.reason,
                            figure.expected and figure.expected.text,
                        )
                        print(f"{case.kind} | {document.name} | {case.sentence}\n    {says}")
    for name, own in scores.items():
        print(f"{name:50} {Resampler(range(len(own))).estimate(own)} of {len(own)}")


if __name__ == "__main__":
    main()
