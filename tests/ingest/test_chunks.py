import pytest

import tieout
from tests.support.reports import annual_report, write
from tieout.domain.document import Document, Heading, Paragraph, Profile
from tieout.ingest.chunks import Chunker
from tieout.models.minilm import MiniLm
from tieout.settings import Settings


@pytest.fixture(scope="module")
def embedder():
    return MiniLm(Settings.read().cache)


def chunked(embedder, path):
    document = tieout.parse(path)
    chunks = Chunker(embedder.count_tokens, embedder.window).chunks(document)
    assert max(embedder.count_tokens(chunk.text) for chunk in chunks) <= embedder.window
    covered = {position for chunk in chunks for position in chunk.covers}
    assert covered == {
        at for at, block in enumerate(document.blocks) if not isinstance(block, Heading)
    }
    return chunks


def test_every_piece_of_a_long_table_has_whole_rows_its_years_and_its_scale(embedder, tmp_path):
    rows = {f"Product line {n}": (f"{n},001", f"{n},002") for n in range(1, 201)}
    chunks = chunked(embedder, write(tmp_path, "long.md", annual_report(rows=rows)))
    pieces = [chunk.text for chunk in chunks if "Product line" in chunk.text]
    assert len(pieces) > 5
    assert all("| 2023 | 2022" in piece and "In millions" in piece for piece in pieces)
    lines = [line for piece in pieces for line in piece.splitlines() if line.startswith("Product")]
    assert lines == [f"{label} | {now} | {before}" for label, (now, before) in rows.items()]


def test_a_row_wider_than_the_window_keeps_each_figure_under_its_header(embedder, tmp_path):
    header, figures = (" | ".join(f"{word}{n}" for n in range(150)) for word in ("Fund ", "7,0"))
    table = f"| | {header} |\n|{'-|' * 151}\n| Assets | {figures} |"
    pairs = []
    for chunk in chunked(embedder, write(tmp_path, "wide.md", table)):
        names, printed = (line.split(" | ")[1:] for line in chunk.text.splitlines()[-2:])
        pairs += zip(names, printed, strict=True)
    assert pairs == [(f"Fund {n}", f"7,0{n}") for n in range(150)]


@pytest.mark.parametrize(
    "text", ["Größe wächst um 1.20%. " * 300, "净收入增长" * 400, "word " * 2000]
)
def test_long_prose_is_cut_without_losing_a_character(embedder, tmp_path, text):
    chunks = chunked(embedder, write(tmp_path, "prose.md", text))
    bodies = "".join(chunk.text.partition("\n")[2] for chunk in chunks)
    assert "".join(bodies.split()) == "".join(text.split())


def test_a_real_report_fits_the_window(embedder, shared_data):
    chunks = chunked(embedder, shared_data / "financebench/pdfs/BESTBUY_2024Q2_10Q.pdf")
    assert all(chunk.text.startswith("BEST BUY") for chunk in chunks)


def test_a_heading_with_nothing_under_it_is_in_a_chunk():
    facts = [Heading(1, f"Charge {number}: none", 2) for number in range(5)]
    blocks = (*facts, Paragraph(1, "Values may fall."), Heading(1, "Call 0800 123"))
    chunks = Chunker(len, 500).chunks(Document("a.md", 1, Profile(), blocks))
    assert all(any(block.text in chunk.text for chunk in chunks) for block in blocks)
