"""One version of a document, laid out as the nodes that will hold it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from tieout.domain.document import Chunk, Document, Heading, Table, box_list
from tieout.domain.inventory import StoredDocument
from tieout.graph.records import Properties, cell_properties, document_key, document_properties

_PIECE_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Revision:
    """Every node's id starts with the revision's, so one index seek finds them all."""

    id: str
    sha256: str
    reader: str
    content: bytes
    document: Document
    chunks: Sequence[Chunk]
    vectors: NDArray[np.float32]

    def document_node(self) -> Properties:
        document = self.document
        stored = StoredDocument(
            self.id, document.name, self.sha256, document.pages, document.profile
        )
        return {
            **document_properties(stored),
            "reader": self.reader,
            "warnings": list(document.warnings),
        }

    def piece_rows(self) -> Iterator[Properties]:
        for index, start in enumerate(range(0, len(self.content), _PIECE_BYTES)):
            content = self.content[start : start + _PIECE_BYTES]
            node = {"id": f"{self.id}:file:{index}", "position": index, "content": content}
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
            blocks.append({"parent": sections[-1]["node"]["id"], "node": node})
        return sections, blocks

    def cell_rows(self) -> Iterator[Properties]:
        for position, table in enumerate(self.document.blocks):
            if isinstance(table, Table):
                parent = self._block_id(position)
                for cell in table.cells:
                    identity = {"id": f"{parent}:r{cell.row}c{cell.column}"}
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
            }
            covers = [self._block_id(block) for block in chunk.covers]
            yield {"node": node, "vector": vector.tolist(), "covers": covers}

    def _block_id(self, position: int) -> str:
        return f"{self.id}:{position}"

    def _opening_section(self) -> Properties:
        """Holds what comes before the first heading."""
        title = PurePosixPath(self.document.name).stem
        return {"id": f"{self.id}:opening", "kind": "Section", "title": title, "level": 0}

    def _table_properties(self, table: Table) -> Properties:
        paths = (path for cell in table.cells for path in (cell.row_path, cell.column_path))
        return {
            "title": table.title,
            "caption": table.caption,
            "scale_in_doubt": table.scale_in_doubt,
            "columns": len(table.columns),
            "labels": list(dict.fromkeys(label for path in paths for label in path)),
            "document_key": document_key(self.document.name),
        }
