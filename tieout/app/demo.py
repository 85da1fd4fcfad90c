"""The fictional corpus that comes with tieout, and the questions that show it off."""

from pathlib import Path

from tieout.corpus import Corpus
from tieout.domain.errors import InputError
from tieout.domain.inventory import IngestReport
from tieout.domain.upload import Upload

QUESTIONS = (
    "What was Halden Robotics' revenue in 2024?",
    "How much did Halden's inventories change from 2022 to 2023?",
    "What was Marlowe Foods' gross margin in 2024?",
    "Why did Marlowe's inventories rise in 2023?",
    "Who can apply for the Alder Bay mortgage?",
    "What was Halden's revenue in 2015?",
)
MEMO = Upload(
    "halden-memo.md",
    b"Halden Robotics' revenue was $3,527 million in 2024. "
    b"Its inventories were $692 million at the end of 2022.",
)
SEARCH = "Why did Halden's inventories fall?"
RETRIEVERS = ("vector", "keyword", "hybrid", "raptor", "graphrag", "ppr", "gnn", "auto")


def corpus_folder() -> Path:
    """In a wheel it lies beside this file; in a checkout, under examples."""
    installed = Path(__file__).with_name("demo_corpus")
    return installed if installed.is_dir() else Path(__file__).parents[2] / "examples" / "corpus"


def ingest_demo(corpus: Corpus) -> IngestReport:
    if others := _others(corpus):
        raise InputError(
            f"this corpus holds other documents, such as {others[0]}, and the demo is fiction. "
            "Give the demo a home of its own: tieout demo --home demo.tieout"
        )
    return corpus.ingest(corpus_folder())


def load_if_unused(corpus: Corpus) -> None:
    """A load that was cut short goes on. A corpus that has been asked anything is left alone."""
    asked = "MATCH (question:Question:Tieout) RETURN question.id LIMIT 1"
    if corpus.exists and (_others(corpus) or corpus.cypher(asked)):
        return
    corpus.ingest(corpus_folder())
    corpus.build(llm=False)
    corpus.check(MEMO)
    corpus.ask(QUESTIONS[1], reader="local")


def _others(corpus: Corpus) -> list[str]:
    own = {file.name for file in corpus_folder().iterdir()}
    return [document.name for document in corpus.status().documents if document.name not in own]
