"""A benchmark made from a corpus."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random

from tieout.building import checked_budget
from tieout.corpus import Corpus
from tieout.domain.errors import InputError
from tieout.eval.bench import Bench
from tieout.eval.generation import levels as by_level
from tieout.eval.generation import packs, templates
from tieout.eval.generation.drafts import Draft, shares
from tieout.eval.generation.funnel import Generated
from tieout.models.llm import BudgetSpentError
from tieout.retrievers.layered import at_least

METHODS = ("templates", "levels", "packs")
_OPTIONS = {"levels": "levels and personas", "packs": "focus points"}


def generate(
    corpus: Corpus,
    count: int = 100,
    *,
    methods: Sequence[str] | None = None,
    levels: Sequence[str] | None = None,
    documents: Sequence[str] | None = None,
    focus: Sequence[str] | None = None,
    personas: Sequence[str] | None = None,
    llm: bool = True,
    seed: int = 0,
    max_cost: Decimal | float | str | None = None,
    max_calls: int | None = None,
) -> Generated:
    """Draft `count` questions, and keep those that pass the verifier.

    The `methods` are "templates", and with an LLM "levels" and "packs", which are then the default.
    `personas` ask the questions of L4, and `focus` names the topics that packs are planned around.
    """
    at_least(1, count=count)
    bench = Bench(corpus, checked_budget(max_cost, max_calls))
    rules = by_level.named(_listed(levels))
    wished = ["levels"] * bool(levels or personas) + ["packs"] * bool(focus)
    chosen = _methods(_listed(methods) or wished, has_llm=llm and bench.llm is not None)
    if unused := [method for method in wished if method not in chosen]:
        raise InputError(
            f"{_OPTIONS[unused[0]]} are for the method {unused[0]}, which is not chosen"
        )
    in_scope = bench.documents(documents)
    notes: list[str] = []

    def drafted(method: str, size: int) -> Iterator[Draft]:
        random = Random(f"{method} {seed}")
        if method == "templates":
            return templates.drafts(bench, in_scope, size, random, notes)
        if method == "levels":
            return by_level.drafts(bench, in_scope, size, rules, _listed(personas), random, notes)
        return packs.drafts(bench, in_scope, size, _listed(focus), random, notes)

    drafts, stopped = [], None
    try:
        for method, size in zip(chosen, shares(count, len(chosen)), strict=True):
            for draft in drafted(method, size) if size else ():
                drafts.append(draft)
    except BudgetSpentError as error:
        stopped = str(error)
    return Generated.of(drafts, notes, bench.usage, stopped)


def _listed(names: Sequence[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names or ()))


def _methods(asked: Sequence[str], has_llm: bool) -> Sequence[str]:
    for method in asked:
        if method not in METHODS:
            raise InputError(f"there is no method {method!r}; use {', '.join(METHODS)}")
        if method != "templates" and not has_llm:
            raise InputError(
                f"the method {method} needs a model: TIEOUT_LLM_MODEL, and no --no-llm"
            )
    return asked or (METHODS[1:] if has_llm else METHODS[:1])
