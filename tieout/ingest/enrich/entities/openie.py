"""Triples that were extracted elsewhere, in HippoRAG's OpenIE file or as JSON Lines."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tieout.domain.errors import InputError
from tieout.domain.knowledge import digest
from tieout.domain.layers import IMPORTED
from tieout.ingest.enrich.entities.findings import Findings
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.entities.local import LocalExtractor
from tieout.ingest.enrich.entities.locating import Locator
from tieout.ingest.enrich.passages import Passage
from tieout.text.clean import tidy
from tieout.text.decoding import EncodingError, decode

_SHAPE = 'each record needs "text" or "passage", and a list in "triples" or "extracted_triples"'


@dataclass(frozen=True, slots=True)
class _Record:
    entities: list[Any]
    triples: list[Any]


class ImportedTriples:
    """A record belongs to the page or paragraph that has its text. The rest is read locally."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._records: dict[str, list[_Record]] = defaultdict(list)
        self._matched: set[str] = set()
        for number, fields in enumerate(_read(path), start=1):
            text, record = _record(fields, f"{path}: record {number}")
            self._records[_fingerprint(text)].append(record)
        self.name = f"{IMPORTED}{path.name}/{digest([repr(self._records)])[:12]}"

    @property
    def unmatched(self) -> int:
        return sum(len(own) for text, own in self._records.items() if text not in self._matched)

    def covers(self, passages: Sequence[Passage]) -> bool:
        matched = {fingerprint for fingerprint, _ in self._matches(passages)}
        self._matched |= matched
        return bool(matched)

    def extract(self, passages: Sequence[Passage], lexicon: Lexicon) -> list[Findings]:
        found = LocalExtractor().extract(passages, lexicon)
        for fingerprint, places in self._matches(passages):
            for at in places:
                found[at] = found[at] if found[at].made_by == self.name else Findings(self.name)
            locator = Locator([(passages[at], found[at]) for at in places], lexicon)
            for record in self._records[fingerprint]:
                _propose(record, locator)
        return found

    def _matches(self, passages: Sequence[Passage]) -> Iterator[tuple[str, list[int]]]:
        units: dict[int | str, list[tuple[int, str]]] = defaultdict(list)
        for at, passage in enumerate(passages):
            for sentence in passage.sentences:
                units[sentence.paragraph.page].append((at, sentence.text))
                units[sentence.paragraph.id].append((at, sentence.text))
        for unit in dict.fromkeys(map(tuple, units.values())):
            if (fingerprint := _fingerprint("".join(text for _, text in unit))) in self._records:
                yield fingerprint, list(dict.fromkeys(at for at, _ in unit))


def _propose(record: _Record, locator: Locator) -> None:
    for name in record.entities:
        if isinstance(name, str):
            locator.add_entity(tidy(name))
    for triple in record.triples:
        parts = triple if isinstance(triple, list) else []
        if len(parts) == 3 and all(isinstance(part, str | int) for part in parts):
            locator.add_triple(*(tidy(str(part)) for part in parts))
        else:
            locator.drop()


def _read(path: Path) -> list[Any]:
    try:
        text = decode(path.read_bytes())
        try:
            whole = json.loads(text, parse_float=str)
        except ValueError:
            if not re.match(r"\s*\{.*\}\s*\n", text):
                raise
            whole = [json.loads(line, parse_float=str) for line in text.split("\n") if line.strip()]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except EncodingError as error:
        raise InputError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON or JSON Lines: {error}") from error
    records = whole.get("docs", [whole]) if isinstance(whole, dict) else whole
    if not isinstance(records, list) or not records:
        raise InputError(f"{path} holds no records; {_SHAPE}")
    return records


def _record(fields: Any, where: str) -> tuple[str, _Record]:
    fields = fields if isinstance(fields, dict) else {}
    text, passage = fields.get("text"), fields.get("passage")
    if text is None and isinstance(passage, str):
        text = passage.partition("\n")[2] or passage  # Its first line is the title.
    triples = fields.get("triples", fields.get("extracted_triples"))
    entities = fields.get("entities", fields.get("extracted_entities"))
    if not isinstance(text, str) or not isinstance(triples, list):
        raise InputError(f"{where}: {_SHAPE}")
    return text, _Record(entities if isinstance(entities, list) else [], triples)


def _fingerprint(text: str) -> str:
    return digest([re.sub(r"[\W_]+", "", tidy(text)).casefold()])
