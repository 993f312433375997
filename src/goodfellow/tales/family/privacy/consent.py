"""What a grown-up agrees to before Puck hears or sees their child."""

import hashlib
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel

from goodfellow.core.errors import InputError
from goodfellow.store.documents import Documents
from goodfellow.tales.family.saved import read_saved

TERMS = (
    "During a story, Puck listens through the microphone and watches for moves through the camera. Sound and camera "
    "pictures are never saved, and nor is a photo that a hero is painted from.",
    "Your child's profile, hero, books and badges are saved, with the minutes played and a transcript of each story. "
    "You choose for how long, and can export or delete them at any time.",
    "All of it stays with whoever runs this Goodfellow, unless you choose a cloud service, or they have given it a "
    "model elsewhere. The grown-ups' corner says what each one receives.",
    "Puck is a computer, and its safety checks can miss things. Stay within earshot.",
)
TERMS_ID = hashlib.sha256("\n".join(TERMS).encode()).hexdigest()[:16]
"""Consent that was given to other words no longer counts."""

CONSENT_KEY = "family.consent"
NO_CONSENT = "A grown-up must first agree to stories, in the grown-ups' corner."


class _Consent(BaseModel):
    format: Literal[1] = 1
    terms_id: str
    given_at: datetime


def consented_at(preferences: Documents) -> datetime | None:
    unreadable = "The consent could not be read, so it must be given again."
    consent = read_saved(_Consent, preferences.load(CONSENT_KEY), unreadable)
    return consent.given_at if consent and consent.terms_id == TERMS_ID else None


def give_consent(preferences: Documents, accepted_terms_id: str) -> None:
    if accepted_terms_id != TERMS_ID:
        raise InputError("What you are asked to agree to has changed: reload the page, and read it again.")
    preferences.save(CONSENT_KEY, _Consent(terms_id=TERMS_ID, given_at=datetime.now(UTC)).model_dump_json())
