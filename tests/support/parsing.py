"""Parsing in the test's own process, which is quicker and lets a test patch a reader."""

from pathlib import Path

from tieout.ingest.assemble import assemble
from tieout.ingest.readers import reader_for


def parse_here(path):
    """Raises `UnreadableError` where `tieout.parse` would raise a `DocumentError`."""
    path = Path(path)
    return assemble(path.name, reader_for(path.suffix).read(path.read_bytes()))
