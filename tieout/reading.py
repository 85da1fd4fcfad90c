"""Reading a file with no corpus, and the options that `parse` and `ingest` share."""

import os
from pathlib import Path

from tieout.domain.document import Document
from tieout.domain.errors import InputError
from tieout.domain.overrides import Overrides
from tieout.ingest.files import Found
from tieout.ingest.isolation import Parsers
from tieout.ingest.options import Options, checked_overrides
from tieout.ingest.worker import Job
from tieout.settings import Settings
from tieout.text.clean import storable


def parse(
    path: str | os.PathLike[str], *, decimal_mark: str | None = None, vision: bool = False
) -> Document:
    """What a reader sees in a file. It needs no database. The options are `Corpus.ingest`'s."""
    overrides = checked_overrides(None, None, None, None, decimal_mark)
    options = reading_options(Settings.read(), overrides, vision)
    location = Path(path).expanduser()
    file = Found(storable(location.name), location)
    job = Job(file.name, file.content(), options.reader(file), overrides, wants_links=False)
    with Parsers(options.patience) as parsers:
        return parsers.parse(job, lambda *_: None).document


def reading_options(settings: Settings, overrides: Overrides, vision: bool) -> Options:
    if not vision:
        return Options(overrides, None, settings.parse_seconds)
    from tieout.ingest.readers.vision import VisionReader

    if settings.llm is None:
        raise InputError(
            "the vision reader needs a model: set TIEOUT_LLM_MODEL, and TIEOUT_LLM_URL for a "
            "server other than OpenAI's"
        )
    return Options(overrides, VisionReader(settings.llm, settings.cache), settings.parse_seconds)
