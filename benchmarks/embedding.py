"""Embedding speed by batch size, on a real report's chunks, as a ratio to what tieout does."""

import argparse
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import tieout
from tieout.ingest.chunks import Chunker
from tieout.models.embedder import usable_cores
from tieout.models.minilm import MiniLm
from tieout.settings import Settings

BATCH_SIZES = (1, 2, 4, 8, 32)
REPEATS = 3


def embed_in_batches(embedder: MiniLm, texts: Sequence[str], size: int) -> None:
    """A batch a core, sorted by length so that it is padded least."""

    def embed(batch: list[list[int]]) -> None:
        ids = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch], np.int64)
        mask = (ids > 0).astype(np.int64)
        embedder.session.run(
            None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        )

    rows = sorted((embedder.tokenizer.encode(text).ids for text in texts), key=len)
    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(embed, (rows[start : start + size] for start in range(0, len(rows), size))))


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    embedder = MiniLm(Settings.read().cache)
    chunks = Chunker(embedder.count_tokens, embedder.window).chunks(
        tieout.parse(parser.parse_args().report)
    )
    texts = list(dict.fromkeys(chunk.text for chunk in chunks))[:300]
    ways: dict[str, Callable[[], object]] = {"tieout": partial(embedder.embed, texts)}
    ways |= {f"batches of {n}": partial(embed_in_batches, embedder, texts, n) for n in BATCH_SIZES}
    rounds = [{name: seconds(work) for name, work in ways.items()} for _ in range(REPEATS)]
    best = {name: min(timings[name] for timings in rounds) for name in ways}
    tokens = sum(map(embedder.count_tokens, texts))
    print(f"{len(texts)} chunks, {tokens:,} tokens, {usable_cores()} cores, best of {REPEATS}")
    for name, taken in best.items():
        print(f"{name:14} {tokens / taken:8,.0f} tokens/s  {best['tieout'] / taken:.2f}x")


if __name__ == "__main__":
    main()
