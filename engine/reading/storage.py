"""The model file: plain arrays, with the embedding table in eight bits."""

import hashlib
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.reading.encoding import Vocabulary
from engine.reading.network import Floats, Network

BUNDLED_MODEL = Path(__file__).with_name("model.npz")


class Model(NamedTuple):
    version: str
    vocabulary: Vocabulary
    network: Network


def save(path: Path, keys: NDArray[np.uint64], weights: dict[str, Floats]) -> None:
    table = weights["embedding"]
    step = np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-9) / 127
    arrays = weights | {"keys": keys, "embedding": np.round(table / step).astype(np.int8), "step": step}
    np.savez(path, allow_pickle=False, **arrays)


def load(path: Path) -> Model:
    data = path.read_bytes()
    arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
    arrays["embedding"] = arrays["embedding"] * arrays.pop("step")
    return Model(hashlib.sha256(data).hexdigest()[:12], Vocabulary(arrays.pop("keys")), Network(arrays))
