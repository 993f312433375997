"""The kiosk agent's hearing and speech, as the settings choose them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from goodfellow.core.errors import InputError, SetupError
from goodfellow.core.once import Once
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.core.settings import Settings
from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.speech.announcer import Voices
from goodfellow.voice.audio import read_audio
from goodfellow.voice.cosyvoice import MAX_SAMPLE_S, CosyVoiceSpeaker
from goodfellow.voice.ports import HintedTranscriber, Speaker
from goodfellow.wiring.models import Models


@dataclass(frozen=True)
class Speech:
    transcriber: Callable[[], Awaitable[HintedTranscriber]]
    voices: Voices


@asynccontextmanager
async def open_speech(settings: Settings, models: Models) -> AsyncIterator[Speech]:
    async with AsyncExitStack() as owner:
        transcriber = Once(partial(order_transcriber, settings, models), owner)
        yield Speech(transcriber.get, Voices(_voices(settings, models, owner)))


async def order_transcriber(settings: Settings, models: Models) -> HintedTranscriber:
    if settings.kiosk_hearing == "google":
        return await asyncio.to_thread(_google, settings)
    return await models.hinted_transcriber()


def _google(settings: Settings) -> HintedTranscriber:
    keep_libraries_offline()
    try:
        from goodfellow.voice.google_speech import GoogleTranscriber, credentials_from
    except ImportError as error:
        raise SetupError("Google Cloud Speech-to-Text needs an extra: install goodfellow[google-speech].") from error
    key = settings.google_api_key.get_secret_value() if settings.google_api_key else None
    key_file = Path(named) if (named := settings.google_application_credentials) else None
    return GoogleTranscriber(settings.google_speech_url, credentials_from(key_file, key))


def _voices(
    settings: Settings, models: Models, owner: AsyncExitStack
) -> dict[Language, Callable[[], Awaitable[Speaker]]]:
    if settings.kiosk_voice == "cosyvoice":
        cosyvoice = Once(partial(asyncio.to_thread, _cosyvoice, settings), owner)
        return {"ko": cosyvoice.get, "en": cosyvoice.get}
    if settings.kiosk_voice == "server":
        if not settings.voice_url:
            raise InputError("GOODFELLOW_KIOSK_VOICE=server needs that server's address: set GOODFELLOW_VOICE_URL.")
        return {"ko": models.speaker, "en": models.speaker}
    return {"en": models.speaker} if settings.kiosk_voice == "local" else {}


def _cosyvoice(settings: Settings) -> Speaker:
    if not settings.cosyvoice_sample:
        raise SetupError("CosyVoice needs a voice to copy: set GOODFELLOW_COSYVOICE_SAMPLE to a short recording.")
    try:
        return CosyVoiceSpeaker(settings.cosyvoice_url, read_audio(settings.cosyvoice_sample, MAX_SAMPLE_S))
    except InputError as error:
        raise SetupError(f"The setting GOODFELLOW_COSYVOICE_SAMPLE is wrong: {error}") from error
