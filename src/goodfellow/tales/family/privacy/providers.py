"""Who does each job in a story: this computer, unless a grown-up has read a cloud service's terms and chosen it."""

import asyncio
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.core.errors import InputError, StorageError
from goodfellow.store.documents import Documents
from goodfellow.tales.family.saved import read_saved

Job = Literal["narrator", "pictures", "video", "music"]
Provider = Literal["local", "google"]

_AGE_TERMS = (
    "Google's terms are for people aged 18 or over. They forbid using its models in a service that is aimed at, or "
    "likely to be used by, anyone under 18. With an unpaid key, Google may keep what it receives, have people review "
    "it, and train on it."
)
_TERMS_URL = "https://ai.google.dev/terms"
_NAME_AND_RECEIVES: Mapping[Job, tuple[str, str]] = {
    "narrator": (
        "Gemini Live",
        "The sound of anyone who speaks near the microphone, before the safety gate has judged it; one camera picture "
        "a second while the camera is on; what is typed or tapped; the story's words; and the child's age, moves, "
        "badges and topics to leave out.",
    ),
    "pictures": (
        "Gemini",
        "For each scene: its words and the story's hero, which may hold what the child said; a drawing of the child's "
        "own hero, with its skin, hair and eye colours; and up to three pictures that Gemini painted before, with "
        "their words. For a portrait from a photo: the photo of the child's head, once, without its metadata. The "
        "safety gate cannot check the pictures that come back.",
    ),
    "video": (
        "Gemini Omni or Veo",
        "Each time that Animate is pressed: the hero's style and portrait, which shows the child's face if it was "
        "painted from a photo. The safety gate cannot check the video that comes back.",
    ),
    "music": (
        "Lyria",
        "For each scene: its picture and its words, which may hold what the child said. For a theme tune: the theme, "
        "and the hero's style and portrait, which shows the child's face if it was painted from a photo. Lyria is "
        "asked not to sing, but the safety gate cannot check the music that comes back.",
    ),
}


class Offer(BaseModel):
    """A cloud service for one job."""

    model_config = ConfigDict(frozen=True)

    job: Job
    provider: Provider
    name: str
    receives: str
    age_terms: str
    terms_url: str
    terms_id: str
    """Stands for the words above. A choice made under other words no longer counts."""
    lacking: str | None
    """Why it cannot be chosen."""
    chosen: bool


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    provider: Provider
    accepted_terms_id: str | None = None


class _Saved(BaseModel):
    format: Literal[1] = 1
    provider: Provider
    accepted_terms_id: str | None


@dataclass(frozen=True)
class Providers:
    """Every method but `may_send` raises StorageError."""

    preferences: Documents
    lacking: Mapping[Job, str | None]
    """The jobs that a cloud service can do, each with a sentence if its credentials are missing."""

    async def chosen(self, job: Job) -> Provider:
        """Ask before each thing that is sent, since a grown-up may change their mind at any moment."""
        document = await asyncio.to_thread(self.preferences.load, choice_key(job))
        unreadable = f"The choice of provider for the {job} could not be read, so nothing is sent out."
        saved = read_saved(_Saved, document, unreadable)
        return saved.provider if saved and saved.accepted_terms_id == _terms_id(job) else "local"

    async def may_send(self, job: Job) -> bool:
        """A choice that cannot be looked up sends nothing out."""
        try:
            return await self.chosen(job) == "google"
        except StorageError:
            return False

    async def offers(self) -> list[Offer]:
        return [
            Offer(
                job=job,
                provider="google",
                name=_NAME_AND_RECEIVES[job][0],
                receives=_NAME_AND_RECEIVES[job][1],
                age_terms=_AGE_TERMS,
                terms_url=_TERMS_URL,
                terms_id=_terms_id(job),
                lacking=lacking,
                chosen=await self.chosen(job) == "google",
            )
            for job, lacking in self.lacking.items()
        ]

    async def choose(self, job: Job, decision: Decision) -> None:
        """Raises InputError for a cloud service that cannot be used, or whose terms were not accepted."""
        if decision.provider != "local":
            if lacking := self.lacking.get(job, f"No cloud service can be chosen for the {job}."):
                raise InputError(lacking)
            if decision.accepted_terms_id != _terms_id(job):
                raise InputError("A grown-up must first read and accept the provider's present terms.")
        saved = _Saved(provider=decision.provider, accepted_terms_id=decision.accepted_terms_id)
        await asyncio.to_thread(self.preferences.save, choice_key(job), saved.model_dump_json())


def choice_key(job: Job) -> str:
    return f"provider.{job}"


def _terms_id(job: Job) -> str:
    return hashlib.sha256("\n".join((*_NAME_AND_RECEIVES[job], _AGE_TERMS)).encode()).hexdigest()[:16]
