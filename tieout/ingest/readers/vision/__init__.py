"""PDF pages transcribed by a vision LLM, with each number checked against the page's own text."""

from dataclasses import dataclass
from pathlib import Path

from tieout.ingest.readers import Reading, UnreadableError
from tieout.models.llm import LlmEndpoint


@dataclass(frozen=True, slots=True)
class VisionReader:
    """`cache` is the user's cache folder. Replies are kept in its subfolder `llm`."""

    llm: LlmEndpoint
    cache: Path

    @property
    def version(self) -> str:
        return f"vision/1 {self.llm.model}"

    def read(self, content: bytes) -> Reading:
        raise UnreadableError("the vision reader is not available yet")
