"""The models that the settings name, each fetched and loaded when it is first needed."""

from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from goodfellow.core.cpu import threads_for_a_model
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.weights.catalogue import CATALOGUE, EMBEDDER, GATE_ENCODER, Job
from goodfellow.weights.choice import Weights, choose_weights
from goodfellow.weights.hub import Hub
from goodfellow.weights.status import ModelStatus
from goodfellow.wiring.loading import in_thread
from goodfellow.wiring.local_model import LocalModel
from goodfellow.wiring.model_servers import ModelEndpoint, RemoteModel, served_hearing, served_language, served_speech

if TYPE_CHECKING:
    from goodfellow.llm.bert_encoder import BertEncoder
    from goodfellow.llm.llama import LlamaModel
    from goodfellow.llm.port import Embedder, LanguageModel
    from goodfellow.voice.expecting import Listener
    from goodfellow.voice.ports import HintedTranscriber, Speaker, TurnDetector
    from goodfellow.voice.whisper import WhisperTranscriber


class Models:
    """Belongs to one event loop. Every method that fetches raises ModelError, and tries again when next called."""

    def __init__(self, settings: Settings) -> None:
        self._cache = settings.cache / "models"
        self._origin = settings.models_folder or Hub(settings.hub_url)
        self._use_gpu = settings.use_gpu
        self._cleanup = AsyncExitStack()
        self._language = served_language(settings) or LocalModel(
            self._weights(settings.language_model, Job.LANGUAGE), self._start_llama
        )
        self._hearing = served_hearing(settings) or LocalModel(
            self._weights(settings.hearing_model, Job.HEARING), partial(in_thread, _load_whisper, self._use_gpu)
        )
        self._speaking = served_speech(settings) or LocalModel(
            self._weights(settings.voice, Job.SPEAKING), partial(in_thread, _load_piper)
        )
        self._embedding = LocalModel(self._weights(EMBEDDER.name, EMBEDDER.job), partial(in_thread, _load_embedder))
        self._guarding = LocalModel(self._weights(GATE_ENCODER.name, GATE_ENCODER.job), partial(in_thread, _load_bert))
        # In the order of fetching: the small ones, which a story from the library needs, come first.
        self._chosen = (self._speaking, self._embedding, self._guarding, self._hearing, self._language)
        self._own = [model.weights for model in self._chosen if isinstance(model, LocalModel)]
        self._others: dict[str, Weights] = {}

    async def language(self) -> "LanguageModel":
        return await self._language.get()

    async def transcriber(self) -> "Listener":
        return await self._hearing.get()

    async def hinted_transcriber(self) -> "HintedTranscriber":
        """The same model."""
        return await self._hearing.get()

    async def speaker(self) -> "Speaker":
        return await self._speaking.get()

    async def embedder(self) -> "Embedder":
        return await self._embedding.get()

    async def gate_encoder(self) -> "BertEncoder":
        return await self._guarding.get()

    async def turn_detector(self) -> "TurnDetector":
        """A new one, for one microphone. It needs no download."""
        return await in_thread(_load_silero)

    def statuses(self) -> list[ModelStatus]:
        """The models that the settings name, then any others that `fetch` was asked for."""
        return [model.status() for model in self._chosen] + [weights.status() for weights in self._others.values()]

    def elsewhere(self) -> list[ModelEndpoint]:
        """The models that the settings put on servers."""
        return [model.place for model in self._chosen if isinstance(model, RemoteModel)]

    def alternatives(self) -> list[ModelStatus]:
        """The rest of the catalogue."""
        listed = {status.name for status in self.statuses()}
        return [self._weights(name, entry.job).status() for name, entry in CATALOGUE.items() if name not in listed]

    def needed_bytes(self) -> int:
        """The most free disk that fetching the chosen models would take."""
        return sum(weights.needed_bytes for weights in self._own)

    async def fetch(self, *names: str) -> None:
        """Get these models, or else the chosen ones, onto the disk without loading them."""
        wanted = [self._named(name) for name in names] or self._own
        for weights in wanted:
            await weights.fetch()

    async def aclose(self) -> None:
        """Stop any download, which a later run resumes, and the language model's server."""
        for model in self._chosen:
            await model.aclose()
        await self._cleanup.aclose()

    def _weights(self, name: str, job: Job) -> Weights:
        return choose_weights(name, job, self._cache, self._origin)

    def _named(self, name: str) -> Weights:
        if not (entry := CATALOGUE.get(name.strip().lower())):
            raise InputError(f"No model is called “{name}”: choose from {', '.join(CATALOGUE)}.")
        for weights in self._own:
            if weights.status().name == entry.name:
                return weights
        return self._others.setdefault(entry.name, self._weights(entry.name, entry.job))

    async def _start_llama(self, path: Path) -> "LanguageModel":
        model = await in_thread(_make_llama, self._use_gpu, path)
        self._cleanup.push_async_callback(model.aclose)
        await model.start()
        return model


def _make_llama(use_gpu: bool, path: Path) -> "LlamaModel":
    from goodfellow.llm.llama import LlamaModel

    return LlamaModel(path, threads_for_a_model(), use_gpu=use_gpu)


def _load_whisper(use_gpu: bool, path: Path) -> "WhisperTranscriber":
    from goodfellow.voice.whisper import WhisperTranscriber

    return WhisperTranscriber(path.parent, threads_for_a_model(), use_gpu=use_gpu)


def _load_piper(path: Path) -> "Speaker":
    from goodfellow.voice.piper import PiperSpeaker

    return PiperSpeaker(path, threads_for_a_model())


def _load_embedder(path: Path) -> "Embedder":
    from goodfellow.llm.embedding import OnnxEmbedder

    return OnnxEmbedder(path, threads_for_a_model())


def _load_bert(path: Path) -> "BertEncoder":
    from goodfellow.llm.bert_encoder import BertEncoder

    return BertEncoder(path.parent, threads_for_a_model())


def _load_silero() -> "TurnDetector":
    from goodfellow.voice.silero import Silero
    from goodfellow.voice.turns import PauseDetector

    return PauseDetector(Silero())
