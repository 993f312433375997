"""Loading a model's library without holding up the event loop."""

import asyncio
import os
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# By default OpenMP's threads spin for milliseconds while they wait for each other, which makes llama.cpp and
# CTranslate2 several times slower as soon as anything else needs a core. It reads this once, as it loads.
SHARE_CORES = {"GOMP_SPINCOUNT": "3000"}
# Two threads that import the same library at once can each see the other's half-made module.
_IMPORTING = threading.Lock()


async def in_thread(load: Callable[..., T], *given: object) -> T:
    def load_alone() -> T:
        with _IMPORTING:
            os.environ.update(SHARE_CORES)
            return load(*given)

    return await asyncio.to_thread(load_alone)
