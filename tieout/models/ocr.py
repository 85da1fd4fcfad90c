"""RapidOCR's two bundled models: one finds lines of print, the other reads them."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tieout.domain.document import Box
from tieout.domain.errors import ModelError
from tieout.models.embedder import usable_cores

# onnxruntime reports usage to its maker unless told otherwise before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Pixels = NDArray[np.uint8]

_MOST_THREADS = 8


class Character(NamedTuple):
    """`x` is where in its image it was seen, in pixels."""

    text: str
    x: float
    confidence: float
    follows_space: bool


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def find_lines(image: Pixels) -> list[Box]:
    """Loose boxes, in pixels, around the print in a grey image."""
    found = _engine()(_in_colour(image), use_det=True, use_cls=False, use_rec=False)
    outlines = getattr(found, "boxes", None)
    if outlines is None:
        return []
    return [
        Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()) for corners in outlines
    ]


def read_lines(images: Sequence[Pixels]) -> Iterator[list[Character]]:
    """The characters in each grey image of one line. Each core reads one image at a time."""
    _engine()  # Loaded once, before the threads want it.
    with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as pool:
        yield from pool.map(_read_line, images)


def _read_line(image: Pixels) -> list[Character]:
    result = _engine().recognize_txt([_in_colour(image)])
    text, details = result.txts[0], result.word_results[0]
    if not text.strip():
        return []
    steps = (step for word in details.word_cols for step in word)
    pixels_a_step = image.shape[1] / details.line_txt_len
    return [
        Character(character, (next(steps) + 0.5) * pixels_a_step, confidence, before.isspace())
        for before, character, confidence in zip(f"_{text}", text, details.confs, strict=False)
        if not character.isspace()
    ]


def _in_colour(image: Pixels) -> Pixels:
    return np.repeat(image[:, :, None], 3, axis=2)


@cache
def _engine() -> Any:
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.return_word_box": True,
            "Global.use_preprocess_img": False,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            # Given a path, it never looks for a model to download.
            "Det.model_path": _bundled("det"),
            "Rec.model_path": _bundled("rec"),
            "Det.limit_side_len": 32,
            "Det.max_candidates": 5000,
            # Figures are short, and padding each to the usual 320 pixels triples their cost.
            "Rec.rec_img_shape": [3, 48, 96],
        }
    )


def _bundled(task: str) -> str:
    for file in files("rapidocr").joinpath("models").iterdir():
        if f"_{task}_small" in file.name and file.name.endswith(".onnx"):
            return str(file)
    raise ModelError('rapidocr lacks its models; run `pip install --force-reinstall ".[ocr]"`')
