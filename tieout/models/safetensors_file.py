"""Weights in the safetensors format: the header's length, the header in JSON, and the arrays."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[np.float32]]


def read_weights(file: Path) -> Weights:
    """The float32 arrays of a file whose hash has been checked. They are mapped, not copied."""
    content = np.asarray(np.memmap(file, np.uint8, "r"))
    end_of_header = 8 + int.from_bytes(content[:8].tobytes(), "little")
    header, arrays = json.loads(content[8:end_of_header].tobytes()), content[end_of_header:]
    return {
        name: arrays[slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in header.items()
        if entry.get("dtype") == "F32"
    }
