"""Reading a file with no corpus, and the options that `parse` and `ingest` share."""

import hashlib
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from tieout.answer.memo.memo import Memo
from tieout.domain.document import Document
from tieout.domain.errors import InputError
from tieout.domain.overrides import Overrides
from tieout.domain.upload import Upload
from tieout.ingest.files import Found, Held
from tieout.ingest.isolation import Parsers
from tieout.ingest.members import listed, one_document
from tieout.ingest.options import Options, checked_overrides
from tieout.ingest.readers.decode import as_utf8, decode
from tieout.ingest.worker import Job
from tieout.settings import Settings
from tieout.text.clean import storable

_PLAIN_TEXT = (".txt", ".md", ".markdown")


def parse(
    path: str | os.PathLike[str] | Upload,
    *,
    decimal_mark: str | None = None,
    vision: bool = False,
    encoding: str | None = None,
    password: str | None = None,
) -> Document:
    """What a reader sees in a file. It needs no database. The options are `Corpus.ingest`'s."""
    overrides = checked_overrides(None, None, None, None, decimal_mark, encoding)
    options = reading_options(Settings.read(), overrides, vision, password)
    file, others = one_document(_found(path))
    return _parsed(file, file.content(), options, others)


def read_memo(
    path: str | os.PathLike[str] | Upload | None,
    text: str | None,
    settings: Settings,
    encoding: str | None,
    password: str | None,
) -> Memo:
    if (path is None) == (text is None):
        raise InputError("give either a memo's file or its text")
    overrides = checked_overrides(None, None, None, None, None, encoding if text is None else None)
    file, others = one_document(_found(path)) if path else (Found("memo.md", Path("memo.md")), [])
    content = file.content() if text is None else storable(text).encode()
    options = reading_options(settings, overrides, False, password)
    document = _parsed(file, content, options, others)
    if document.unread_pages:
        raise InputError(
            f"{file.name}: page {document.unread_pages[0]} is an image that was not read"
        )
    if text is None and file.path.suffix.lower() in _PLAIN_TEXT:
        text = decode(as_utf8(content, encoding) if encoding else content, "text")
    return Memo(document, hashlib.sha256(content).hexdigest(), text and storable(text))


def _found(path: str | os.PathLike[str] | Upload) -> Found:
    if isinstance(path, Upload):
        return Held.of(path)
    location = Path(path).expanduser()
    return Found(storable(location.name), location)


def _parsed(file: Found, content: bytes, options: Options, others: list[str]) -> Document:
    """`others` are the documents beside it in its container."""
    job = Job(file.name, content, options.reader(file), options.overrides, False, options.password)
    with Parsers(options.patience) as parsers:
        document = parsers.run(job, lambda *_: None).document
    unread = (
        [f"the other documents in its container were not read: {listed(others)}"] if others else []
    )
    return replace(document, warnings=(*document.warnings, *unread))


def reading_options(
    settings: Settings, overrides: Overrides, vision: bool, password: str | None
) -> Options:
    options = Options(overrides, None, settings.parse_seconds, password=password)
    if not vision:
        return options
    from tieout.ingest.readers.vision import VisionReader

    if settings.llm is None:
        raise InputError(
            "the vision reader needs a model: set TIEOUT_LLM_MODEL, and TIEOUT_LLM_URL for a "
            "server other than OpenAI's"
        )
    return replace(options, vision=partial(VisionReader, settings.llm, settings.cache))
