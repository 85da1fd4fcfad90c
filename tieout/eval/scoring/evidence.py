"""An answer's cells and spans against the gold ones, as ARQA scores them."""

from collections.abc import Sequence

from tieout.domain.answer import Span
from tieout.eval.metrics import arqa
from tieout.eval.places import Place, Target


def scores(target: Target, cited: Sequence[Place]) -> dict[str, float]:
    gold_cells, gold_spans = target.of_kinds("cell", "label"), target.of_kinds("span")
    cells = arqa.cell_matches(
        {place.node or place for place in cited if place.kind == "cell"},
        [{cell for place in item for cell in place.cells} for item in gold_cells],
    )
    ours = [_stretch(place, "cited") for place in cited if place.kind == "span"]
    theirs = [_stretch(place, "gold") for place, *_ in gold_spans]
    spans = arqa.span_matches(ours, theirs)
    found = {"cell_f1": cells.f1} if gold_cells else {}
    if gold_spans:
        shared = {each.paragraph for each in ours} & {each.paragraph for each in theirs}
        found |= {"span_f1": spans.f1, "paragraph_hit_rate": float(bool(shared))}
    return found | ({"evidence_f1": cells.pooled_with(spans).f1} if found else {})


def _stretch(place: Place, if_lost: str) -> arqa.Stretch:
    if isinstance(span := place.source, Span):
        return arqa.Stretch(span.id, span.start, span.end)
    return arqa.Stretch(if_lost, 0, 0)
