"""The default retriever."""

from tieout.domain.search import Hit, Scope
from tieout.retrievers.auto.catalogue import catalogue_of
from tieout.retrievers.auto.general import general
from tieout.retrievers.auto.plan import plan_of
from tieout.retrievers.auto.ranking import ranked
from tieout.retrievers.layered import layered
from tieout.retrievers.protocol import CorpusView
from tieout.text.glossary import load_glossary


class Auto:
    """Prefers the reports that a question names, and finds in them the line items that it needs."""

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        view = layered(corpus)
        glossary, catalogue = load_glossary(view.resources.glossary), catalogue_of(view)
        if plan := plan_of(question, scope, catalogue, glossary, view):
            return ranked(plan, k, scope, catalogue, view)
        return general(question, k, scope, view)
