"""What the built-in models run on. Neither library is imported until a model is used."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_tokenizer(file: Path) -> Any:
    """It neither pads nor truncates. All of a process's corpora share it."""
    from tokenizers import Tokenizer

    whole_texts = json.loads(file.read_bytes()) | {"padding": None, "truncation": None}
    tokenizer = Tokenizer.from_str(json.dumps(whole_texts))
    # Version 1 has this step. transformers, and so sentence-transformers, needs an older one.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def open_session(graph: Path | bytes) -> Any:
    """A run keeps to one core, so that a caller can give each core a text of its own."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
