"""One version of a document, laid out as the nodes that will hold it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from tieout.domain.document import Chunk, Document, Heading, Table, box_list
from tieout.domain.inventory import StoredDocument
from tieout.domain.links import Links
from tieout.domain.overrides import Overrides
from tieout.graph.records import (
    Properties,
    cell_properties,
    document_key,
    document_properties,
    table_properties,
)
from tieout.text.keywords import indexed_terms

_PIECE_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Source:
    """A file, and how it was read. `unlocked` is a PDF's copy that needs no password."""

    content: bytes
    sha256: str
    path: str
    reader: str
    overrides: Overrides
    unlocked: bytes | None = None


@dataclass(frozen=True)
class Revision:
    """Every node's id starts with the revision's, so one index seek finds them all."""

    source: Source
    document: Document
    links: Links
    chunks: Sequence[Chunk]
    vectors: NDArray[np.float32]

    @cached_property
    def id(self) -> str:
        """It covers all that shapes the reading, so an id never comes to mean another figure."""
        source, document = self.source, self.document
        identity = [document.name, source.sha256, source.reader]
        identity += [f"{name}={value}" for name, value in source.overrides.to_dict().items()]
        identity += map(str, document.unread_pages)
        return hashlib.sha256("\n".join(identity).encode()).hexdigest()[:16]

    def document_node(self) -> Properties:
        source, document = self.source, self.document
        stored = StoredDocument(
            self.id,
            document.name,
            source.sha256,
            document.pages,
            document.profile,
            source.reader,
            source.path,
            source.overrides,
            document.unread_pages,
            document.warnings,
        )
        return document_properties(stored) | {"decimal_mark": document.decimal_mark}

    def piece_rows(self) -> Iterator[Properties]:
        for copy, whole in [
            ("file", self.source.content),
            ("unlocked", self.source.unlocked or b""),
        ]:
            for index, start in enumerate(range(0, len(whole), _PIECE_BYTES)):
                content = whole[start : start + _PIECE_BYTES]
                node = {"id": f"{self.id}:{copy}:{index}", "position": index, "content": content}
                yield {"parent": self.id, "node": node}

    def outline_rows(self) -> tuple[list[Properties], list[Properties]]:
        """Sections, parents first; then the paragraphs and tables in them."""
        sections: list[Properties] = []
        blocks: list[Properties] = []
        open_sections: list[tuple[int, str]] = []
        for position, block in enumerate(self.document.blocks):
            node = {
                "id": self._block_id(position),
                "document": self.document.name,
                "page": block.page,
                "position": position,
                "bbox": box_list(block.bbox),
            }
            if isinstance(block, Heading):
                open_sections = [entry for entry in open_sections if entry[0] < block.level]
                parent = open_sections[-1][1] if open_sections else self.id
                node |= {"kind": "Section", "title": block.text, "level": block.level}
                sections.append({"parent": parent, "node": node})
                open_sections.append((block.level, self._block_id(position)))
                continue
            if not sections:
                sections.append({"parent": self.id, "node": node | self._opening_section()})
            node |= {"kind": type(block).__name__, "text": block.text}
            if isinstance(block, Table):
                node |= self._table_properties(block)
            else:
                tagged = [span.to_dict() for span in block.tagged]
                node |= {
                    "marks": list(block.marks) or None,
                    "xbrl": json.dumps(tagged) if tagged else None,
                }
            blocks.append({"parent": sections[-1]["node"]["id"], "node": node})
        return sections, blocks

    def cell_rows(self) -> Iterator[Properties]:
        for position, table in enumerate(self.document.blocks):
            if isinstance(table, Table):
                parent = self._block_id(position)
                for cell in table.cells:
                    identity = {"id": self._cell_id(position, cell.row, cell.column)}
                    node = cell_properties(cell) | identity | {"document": self.document.name}
                    yield {"parent": parent, "node": node}

    def chunk_rows(self) -> Iterator[Properties]:
        for position, (chunk, vector) in enumerate(zip(self.chunks, self.vectors, strict=True)):
            node = {
                "id": f"{self.id}:chunk:{position}",
                "document": self.document.name,
                "document_key": document_key(self.document.name),
                "page": chunk.page,
                "position": position,
                "text": chunk.text,
                "terms": indexed_terms(chunk.text),
            }
            covers = [self._block_id(block) for block in chunk.covers]
            yield {"node": node, "vector": vector.tolist(), "covers": covers}

    def explains_rows(self) -> Iterator[Properties]:
        for link in self.links.explanations:
            paragraph, table = self._block_id(link.paragraph), self._block_id(link.table)
            yield {"paragraph": paragraph, "table": table, "score": link.score}

    def states_rows(self) -> Iterator[Properties]:
        """A link to a cell that has since been corrected rests on the misread value."""
        corrected = {
            self._cell_id(position, cell.row, cell.column)
            for position, table in enumerate(self.document.blocks)
            if isinstance(table, Table)
            for cell in table.cells
            if cell.correction
        }
        for link in self.links.statements:
            if (cell := self._cell_id(link.table, link.row, link.column)) not in corrected:
                paragraph = self._block_id(link.paragraph)
                yield {"paragraph": paragraph, "cell": cell, "start": link.start, "end": link.end}

    def _cell_id(self, table: int, row: int, column: int) -> str:
        return f"{self._block_id(table)}:r{row}c{column}"

    def _block_id(self, position: int) -> str:
        return f"{self.id}:{position}"

    def _opening_section(self) -> Properties:
        """Holds what comes before the first heading."""
        title = PurePosixPath(self.document.name).stem
        return {"id": f"{self.id}:opening", "kind": "Section", "title": title, "level": 0}

    def _table_properties(self, table: Table) -> Properties:
        paths = (path for cell in table.cells for path in (cell.row_path, cell.column_path))
        labels = list(dict.fromkeys(label for path in paths for label in path))
        return {
            "title": table.title,
            "caption": table.caption,
            **table_properties(table),
            "columns": len(table.columns),
            "labels": labels,
            "terms": indexed_terms(table.title, *labels),
            "document_key": document_key(self.document.name),
        }
