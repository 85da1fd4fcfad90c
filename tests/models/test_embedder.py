import subprocess
import sys

import numpy as np
import pytest

from tieout.domain.errors import ModelError
from tieout.models.files import ModelFiles
from tieout.models.minilm import MiniLm
from tieout.settings import Settings


def test_like_meanings_are_near_and_a_vector_does_not_depend_on_its_company():
    embedder = MiniLm(Settings.read().cache)
    texts = ["Sales rose sharply.", "Revenue increased a lot.", "The cat sleeps.", "word " * 5000]
    vectors = embedder.embed(texts)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert np.array_equal(embedder.embed(texts[:1])[0], vectors[0])


def test_telemetry_is_off_before_the_runtime_is_imported():
    probe = (
        "import os, sys; os.environ.pop('ORT_DISABLE_TELEMETRY', None); import tieout.corpus;"
        "print('onnxruntime' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).split() == [
        "False",
        "1",
    ]


def test_a_file_with_another_hash_is_refused(tmp_path, monkeypatch):
    served = tmp_path / "served"
    served.write_text("not the model")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: str(served))
    files = ModelFiles("fictional/model", "main", {"model.onnx": "0" * 64})
    with pytest.raises(ModelError, match="SHA-256"):
        files.fetch(tmp_path)
    assert not (files.folder(tmp_path) / "model.onnx").exists()
