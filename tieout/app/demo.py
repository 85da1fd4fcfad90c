"""The fictional corpus that comes with tieout, and the questions that show it off."""

from pathlib import Path

from tieout.corpus import Corpus
from tieout.domain.errors import InputError
from tieout.domain.inventory import IngestReport

QUESTIONS = (
    "What was Halden Robotics' revenue in 2024?",
    "How much did Halden's inventories change from 2022 to 2023?",
    "What was Marlowe Foods' gross margin in 2024?",
    "Why did Marlowe's inventories rise in 2023?",
    "Who can apply for the Alder Bay mortgage?",
    "What was Halden's revenue in 2015?",
)
SEARCH = "Why did Halden's inventories fall?"
RETRIEVERS = ("vector", "keyword", "hybrid", "raptor", "graphrag", "ppr", "gnn", "auto")


def corpus_folder() -> Path:
    """In a wheel it lies beside this file; in a checkout, under examples."""
    installed = Path(__file__).with_name("demo_corpus")
    return installed if installed.is_dir() else Path(__file__).parents[2] / "examples" / "corpus"


def ingest_demo(corpus: Corpus) -> IngestReport:
    own = {file.name for file in corpus_folder().iterdir()}
    if others := [d.name for d in corpus.status().documents if d.name not in own]:
        raise InputError(
            f"this corpus holds other documents, such as {others[0]}, and the demo is fiction. "
            "Give the demo a home of its own: tieout demo --home demo.tieout"
        )
    return corpus.ingest(corpus_folder())
