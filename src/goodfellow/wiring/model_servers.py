"""The language, hearing and speech models, where the settings put them on OpenAI-compatible servers."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar
from urllib.parse import urlsplit

from pydantic import SecretStr

from goodfellow.core.once import Once
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import is_loopback
from goodfellow.weights.catalogue import Job
from goodfellow.weights.status import ModelStatus
from goodfellow.wiring.loading import in_thread

if TYPE_CHECKING:
    from goodfellow.llm.openai_compatible import OpenAiCompatibleModel
    from goodfellow.voice.openai_audio import ServerSpeaker, ServerTranscriber

_CHECK_S = 10


class _Client(Protocol):
    async def aclose(self) -> None: ...


C = TypeVar("C", bound=_Client, covariant=True)


@dataclass(frozen=True)
class ModelEndpoint:
    job: Job
    model: str
    url: str
    key: str | None = field(repr=False)

    def problem(self) -> str | None:
        """Blocks. Not every server lists its models, so any answer but a refusal or a fault will do."""
        import httpx

        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            answer = httpx.get(
                f"{self.url}/models", headers=headers, timeout=_CHECK_S, trust_env=not is_loopback(self.host)
            )
        except (httpx.HTTPError, httpx.InvalidURL):
            return f"{self.host} cannot be reached: start the server, or check its address."
        if answer.status_code in (401, 403):
            return f"{self.host} did not accept the key: check it."
        return (
            f"{self.host} answered with error {answer.status_code}: check its log." if answer.is_server_error else None
        )

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


class RemoteModel(Generic[C]):
    """A model that needs no download. Nothing is sent until it is asked something."""

    def __init__(self, place: ModelEndpoint, connect: Callable[[ModelEndpoint], C]) -> None:
        async def load() -> C:
            client = await in_thread(connect, place)
            self._held.push_async_callback(client.aclose)
            return client

        self.place = place
        self._held = AsyncExitStack()
        self._client = Once(load, self._held)

    async def get(self) -> C:
        return await self._client.get()

    def status(self) -> ModelStatus:
        purpose = self.place.job.value
        return ModelStatus(
            name=self.place.model, purpose=purpose, state="ready", done_bytes=0, total_bytes=0, error=None
        )

    async def aclose(self) -> None:
        await self._held.aclose()


def served_language(settings: Settings) -> "RemoteModel[OpenAiCompatibleModel] | None":
    def connect(place: ModelEndpoint) -> "OpenAiCompatibleModel":
        from goodfellow.llm.openai_compatible import OpenAiCompatibleModel
        from goodfellow.llm.remote import Server

        server = Server("GOODFELLOW_LANGUAGE_URL", "GOODFELLOW_LANGUAGE_KEY")
        return OpenAiCompatibleModel(place.model, place.url, place.key, settings.model_server_seconds, server)

    return _served(Job.LANGUAGE, settings.language_model, settings.language_url, settings.language_key, connect)


def served_hearing(settings: Settings) -> "RemoteModel[ServerTranscriber] | None":
    def connect(place: ModelEndpoint) -> "ServerTranscriber":
        from goodfellow.voice.openai_audio import ServerTranscriber

        return ServerTranscriber(place.model, place.url, place.key, settings.model_server_seconds)

    return _served(Job.HEARING, settings.hearing_model, settings.hearing_url, settings.hearing_key, connect)


def served_speech(settings: Settings) -> "RemoteModel[ServerSpeaker] | None":
    def connect(place: ModelEndpoint) -> "ServerSpeaker":
        from goodfellow.voice.openai_audio import ServerSpeaker

        return ServerSpeaker(place.model, settings.voice, place.url, place.key, settings.model_server_seconds)

    return _served(Job.SPEAKING, settings.voice_model, settings.voice_url, settings.voice_key, connect)


def _served(
    job: Job, model: str, url: str | None, key: SecretStr | None, connect: Callable[[ModelEndpoint], C]
) -> RemoteModel[C] | None:
    return (
        RemoteModel(ModelEndpoint(job, model, url, key.get_secret_value() if key else None), connect) if url else None
    )
