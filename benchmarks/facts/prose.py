"""The tagged figures of the notes' prose, read without their tags, against those.

python -m benchmarks.facts.prose DATA [--held-out]
"""

from benchmarks.facts.filings import arguments, filings
from benchmarks.facts.shares import Shares
from tieout.domain.document import Paragraph


def main() -> None:
    given, shares = arguments(__doc__).parse_args(), Shares()
    for filing in filings(given):
        read = {b.text: b for b in filing.document.blocks if isinstance(b, Paragraph)}
        for block in filing.tagged.blocks:
            if not isinstance(block, Paragraph) or block.text not in read:
                continue
            found = {figure.start: figure for figure in read[block.text].figures}
            for truth in (f for f in block.figures if f.fact.sources.get("unit") == "tag"):
                figure = found.get(truth.start)
                results = {"found": figure is not None}
                if figure:
                    results["amount and unit"] = (figure.scale, figure.unit) == (
                        truth.scale,
                        truth.unit,
                    )
                    results["has an item"] = figure.fact.item is not None
                    results["has a period"] = figure.period is not None
                if figure and figure.period and truth.period:
                    own, tagged = (
                        (f.period.fiscal_year, f.period.quarter) for f in (figure, truth)
                    )
                    results["that period is right"] = own == tagged
                for measure, is_right in results.items():
                    shares.add(measure, filing.name, is_right)
                    if given.failures and not is_right and not measure.startswith("has"):
                        around = block.text[max(0, truth.start - 120) : truth.end + 120]
                        said = figure and (figure.period, figure.fact.sources.get("period"))
                        print(measure, truth.text, said, truth.period.name, around, sep="\t")
    shares.show()


if __name__ == "__main__":
    main()
