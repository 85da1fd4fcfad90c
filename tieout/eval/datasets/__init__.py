"""Loaders of question sets."""

import os
from importlib.metadata import entry_points
from pathlib import Path

from tieout.domain.errors import InputError
from tieout.eval.dataset import Dataset, Gold, GoldCell, Question, Quote
from tieout.eval.datasets import question_file

__all__ = ["Dataset", "Gold", "GoldCell", "Question", "Quote", "load"]


def load(name: str | os.PathLike[str], path: str | os.PathLike[str] | None = None) -> Dataset:
    """A benchmark by its name and folder, or your own questions as JSON Lines, CSV or XLSX."""
    loaders = entry_points(group="tieout.datasets")
    if name in loaders.names:
        if path is None:
            raise InputError(f"give the folder that holds {name}: it does not come with tieout")
        folder = Path(path).expanduser()
        try:
            dataset: Dataset = loaders[str(name)].load()(folder)
        except OSError as error:
            raise InputError(f"cannot open {error.filename}: {error.strerror}") from error
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(
                f"{folder} does not hold {name} as it is published: {error!r}"
            ) from error
        return dataset
    if path is None and Path(name).suffix:
        return question_file.load(Path(name).expanduser())
    known = ", ".join(sorted(loaders.names))
    raise InputError(
        f"there is no data set {str(name)!r}; give a .jsonl, .csv or .xlsx file, or one of: {known}"
    )
