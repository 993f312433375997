"""Refusing a guess that comes too soon after wrong ones."""

import math

from fastapi import HTTPException

from goodfellow.store.access.attempts import Attempts


def count_guess(attempts: Attempts) -> None:
    if wait := attempts.begin():
        wait_s = math.ceil(wait.total_seconds())
        minutes = math.ceil(wait_s / 60)
        how_long = "a minute" if minutes == 1 else f"{minutes} minutes"
        raise HTTPException(429, f"That was too many wrong tries: wait {how_long}.", {"Retry-After": str(wait_s)})
