"""How many cores this process may use, and how many threads to give a model."""

import math
import os
import sys
from pathlib import Path

_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_MAX_THREADS = 8


def usable_cores(quota_file: Path = _CONTAINER_QUOTA) -> int:
    """A container sees all of its host's cores, however few it may use."""
    logical = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    try:
        quota_us, period_us = quota_file.read_text(encoding="ascii").split()
        return min(logical, math.ceil(int(quota_us) / int(period_us)))
    except (OSError, ValueError):  # With no limit, the quota is the word "max".
        return logical


def threads_for_a_model() -> int:
    """A model's threads wait for each other, so one too many costs far more than one too few."""
    logical = usable_cores()
    # Past four, half of what a machine counts are usually second threads of a core, or slow cores.
    return min(max(min(logical, 4), logical // 2), _MAX_THREADS)
