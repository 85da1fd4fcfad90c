"""Loaders of question sets."""

import os
from collections import Counter
from importlib.metadata import entry_points
from pathlib import Path

from tieout.domain.errors import InputError
from tieout.eval.dataset import Dataset, Gold, Question
from tieout.eval.datasets import question_file

__all__ = ["Dataset", "Gold", "Question", "load"]


def load(name: str | os.PathLike[str], path: str | os.PathLike[str] | None = None) -> Dataset:
    """A benchmark by its name and folder, or a JSON Lines file of your own questions."""
    loaders = entry_points(group="tieout.datasets")
    if name in loaders.names:
        if path is None:
            raise InputError(f"give the folder that holds {name}: it does not come with tieout")
        dataset: Dataset = loaders[str(name)].load()(Path(path).expanduser())
    elif path is None and Path(name).suffix:
        dataset = question_file.load(Path(name).expanduser())
    else:
        known = ", ".join(sorted(loaders.names))
        raise InputError(
            f"there is no data set {str(name)!r}; give a .jsonl file, or one of: {known}"
        )
    ((commonest, count),) = Counter(question.id for question in dataset.questions).most_common(1)
    if count > 1:
        raise InputError(f"{name}: {count} questions have the id {commonest!r}")
    return dataset
