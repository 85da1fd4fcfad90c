"""Which documents have lost their files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tieout.domain.inventory import StoredDocument
from tieout.ingest.files import Found
from tieout.ingest.triage import is_gone


def without_files(
    stored: Mapping[str, StoredDocument], paths: Sequence[Path], found: Sequence[Found]
) -> list[str]:
    """Only those from the folders given, or from where such a folder stood before it was moved."""
    present = {file.name for file in found if not is_gone(file.location)}
    roots = {path.resolve() for path in paths if path.is_dir()}
    for file in found:
        earlier = stored.get(file.name)
        if not file.asked_for and earlier and earlier.path and is_gone(earlier.path):
            old_root = Path(earlier.path).parents[file.name.count("/") :][:1]
            roots.update(root for root in old_root if is_gone(str(root)))
    return [
        name
        for name, document in stored.items()
        if document.path
        and name not in present
        and not roots.isdisjoint(Path(document.path).parents)
        and is_gone(document.path)
    ]
