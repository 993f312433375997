"""Copying a checkpoint's tensors into the layers of a CTranslate2 model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensors = dict[str, NDArray[np.float32]]


def fill_linear(linear: Any, weights: Tensors, *names: str) -> None:
    """Several projections are stacked into one. Whisper's key projections have no bias."""
    linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    no_bias = np.zeros(len(linear.weight) // len(names), dtype=np.float32)
    linear.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])


def fill_norm(norm: Any, weights: Tensors, name: str) -> None:
    norm.gamma = weights[f"{name}.weight"]
    norm.beta = weights[f"{name}.bias"]
