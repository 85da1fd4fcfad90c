"""From the options of a build to its run."""

from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from pathlib import Path

from tieout.domain.errors import InputError
from tieout.domain.layers import LAYERS, BuildReport
from tieout.graph.store import Store
from tieout.ingest.crew import Crew
from tieout.ingest.enrich.build import Build
from tieout.ingest.enrich.entities.openie import ImportedTriples
from tieout.ingest.enrich.estimate import estimate
from tieout.ingest.enrich.makers import Makers
from tieout.ingest.enrich.plan import Plan
from tieout.models.llm import Budget, Llm, Prompts
from tieout.settings import Settings


def chosen_layers(only: Sequence[str] | None, triples: Path | None) -> list[str]:
    wanted = LAYERS if only is None else [only] if isinstance(only, str) else only
    if unknown := [layer for layer in wanted if layer not in LAYERS]:
        raise InputError(f"there is no layer {unknown[0]!r}; choose from {', '.join(LAYERS)}")
    if triples and "entities" not in wanted:
        raise InputError("imported triples belong to the layer `entities`, which is left out")
    return [layer for layer in LAYERS if layer in wanted]


def checked_budget(max_cost: Decimal | float | str | None, max_calls: int | None) -> Budget:
    try:
        cost = None if max_cost is None else Decimal(str(max_cost).removeprefix("$"))
    except InvalidOperation:
        cost = Decimal("NaN")
    if cost is not None and not (cost.is_finite() and cost >= 0):
        raise InputError(f"{max_cost!r} is not a cost; give US dollars, such as 2.50")
    if max_calls is not None and max_calls < 0:
        raise InputError(f"the most calls must be 0 or more, not {max_calls}")
    return Budget(cost, max_calls)


def chosen_makers(settings: Settings, llm: Llm | None, triples: Path | None) -> Makers:
    imported = ImportedTriples(triples) if triples else None
    return Makers.choose(llm, Prompts(settings.prompts), imported)


def build(
    store: Store,
    crew: Crew,
    makers: Makers,
    layers: Sequence[str],
    *,
    rebuild: bool,
    dry_run: bool,
) -> BuildReport:
    plan = Plan(store, makers, layers, rebuild)
    if makers.imported and plan.imports_nothing:
        raise InputError(
            f"no record of {makers.imported.path} has the text of a page or paragraph of this "
            "corpus; ingest its passages first"
        )
    if "entities" not in layers and "communities" in layers:
        store.layers.require("entities")
    if dry_run:
        return estimate(store, crew.embedder, makers, plan)
    return Build(store, crew, makers, plan).run()
