"""all-MiniLM-L6-v2 as int8 ONNX, on every core."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tieout.models.files import ModelFiles

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

# Both libraries report usage to their makers unless told otherwise before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

_GRAPH = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
MINILM = ModelFiles(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        _GRAPH: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Embedder:
    """Loads at first use. Each core embeds one text at a time, which measures faster than batches.

    It is also exact: int8 ranges are set per batch, so in one a text's neighbours shift its vector.
    """

    name = "all-MiniLM-L6-v2-int8"
    dimensions = 384
    window = 254  # The model's 256 word pieces, less its start and end marks.

    def __init__(self, cache: Path) -> None:
        self._cache = cache

    def count_tokens(self, text: str) -> int:
        return len(self.tokenizer.encode(text, add_special_tokens=False))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text. What lies past the window is not read."""
        distinct = list(dict.fromkeys(texts))
        if len(distinct) == 1:
            vectors = [self._embed_one(distinct[0])]
        else:
            _ = self.session, self.tokenizer  # Loaded once, before the threads want them.
            with ThreadPoolExecutor(usable_cores()) as pool:
                vectors = list(pool.map(self._embed_one, distinct))
        by_text = dict(zip(distinct, vectors, strict=True))
        return np.array([by_text[text] for text in texts], np.float32).reshape(-1, self.dimensions)

    def _embed_one(self, text: str) -> NDArray[np.float32]:
        *pieces, end_mark = self.tokenizer.encode(text).ids
        ids = np.array([[*pieces[: self.window + 1], end_mark]], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: NDArray[np.float32] = self.session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    @cached_property
    def _folder(self) -> Path:
        return MINILM.fetch(self._cache)

    @cached_property
    def tokenizer(self) -> "CompiledTokenizer":
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(self._folder / _TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile()

    @cached_property
    def session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(
            self._folder / _GRAPH, options, ["CPUExecutionProvider"]
        )
