"""A model's name, as a user gives it."""

import os
from pathlib import Path


def name_or_folder(name: str) -> str:
    """A folder becomes its whole path, so that it is found from anywhere."""
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (it leaves an unknown ~user alone)
    return str(folder.resolve()) if name.startswith((".", "~")) or folder.is_dir() else name
