import lxml.html
import pytest

from tests.support.reports import write
from tieout.eval.bench import Bench
from tieout.eval.statistics import Statistics

NOTE = (
    "# Fees\n\nThe fund pays taxes in Norway.\n\n## Rates\n\n| | Year |\n|-|-|\n| Bonds | 1.5 |\n"
)


def test_each_measure_is_as_defined(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "a.md", NOTE), write(tmp_path, "b.md", "It rains. It rains."))
    statistics = Statistics.of(Bench(corpus))
    note, other = statistics.documents
    assert (note.words, note.term_density, note.layout_complexity) == (11, 3 / 11, 1 + 2 + 2)
    assert (other.type_token_ratio, other.centrality) == (0.5, None)
    assert "tieout build" in statistics.notes[0]


def test_the_command_plots_the_demo(demo, demo_home, cli, tmp_path):
    data = cli("status", "--corpus", "-o", "c.html", "--home", demo_home, "--json").data
    reports, sheets = data["by_type"]["annual report"], data["by_type"]["fact sheet"]
    assert (reports["documents"], sheets["documents"]) == (6, 4)
    assert 1 > reports["centrality"] > sheets["centrality"] > 0
    assert sheets["entity_density"] == pytest.approx(0.1, abs=0.07)
    assert len(lxml.html.parse(tmp_path / "c.html").xpath("//svg")) == 9
