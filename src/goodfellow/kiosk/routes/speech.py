"""The /stt and /tts routes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from pydantic import BaseModel, Field, StringConstraints

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.speech.announcer import MAX_SENTENCE_CHARACTERS, Announcement, Announcer
from goodfellow.kiosk.speech.hints import MAX_ORDER_S, hints_for
from goodfellow.voice.audio import decode_audio
from goodfellow.voice.ports import HintedTranscriber

MAX_UPLOAD_BYTES = 25 * 1024 * 1024
MAX_WAITING = 8
MAX_CHOICES = 100
_WAIT_FOR_MODEL_S = 20

MenuFinder = Callable[[str | None, str | None], Awaitable[Menu]]
"""From a thread's id or else a device's name to what is known of that kiosk's menu."""


class Transcript(BaseModel):
    text: str


class Sentence(BaseModel):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SENTENCE_CHARACTERS)]
    language: Language


def hearing_router(transcriber: Callable[[], Awaitable[HintedTranscriber]], menu_of: MenuFinder) -> APIRouter:
    router = APIRouter(prefix="/stt", tags=["speech"])
    places = asyncio.Semaphore(MAX_WAITING)

    @router.post("/prepare", status_code=204, responses={202: {"description": "The model is still on its way."}})
    async def prepare() -> Response:
        """Fetch and load the hearing model, so that the first recording need not wait for it."""
        try:
            async with asyncio.timeout(_WAIT_FOR_MODEL_S):
                await transcriber()
        except TimeoutError:
            return Response(status_code=202)
        return Response(status_code=204)

    @router.post("/transcribe", max_body_size=MAX_UPLOAD_BYTES)
    async def transcribe(
        file: UploadFile,
        language: Annotated[Language | None, Form(description="The likelier one. The other is understood too.")] = None,
        thread_id: Annotated[str | None, Form(description="The order whose kiosk's menu helps.")] = None,
        device: Annotated[str | None, Form(description="The kiosk whose menu helps, before there is an order.")] = None,
        choices: Annotated[tuple[str, ...], Form(description="Likely answers."), Field(max_length=MAX_CHOICES)] = (),
    ) -> Transcript:
        """Write down up to a minute of Korean or English, from a browser's recording or any audio file."""
        if places.locked():
            raise HTTPException(429, "Too many recordings are waiting to be heard: try again in a moment.")
        async with places:
            audio = await asyncio.to_thread(decode_audio, file.file, "The recording", MAX_ORDER_S)
            hints = await asyncio.to_thread(hints_for, await menu_of(thread_id, device), language, choices)
            text = await (await transcriber()).transcribe_hinted(audio.samples, hints)
        if not text:
            raise InputError("No speech was heard in the recording: speak close to the microphone, and try again.")
        return Transcript(text=text)

    return router


def speaking_router(announcer: Announcer) -> APIRouter:
    router = APIRouter(prefix="/tts", tags=["speech"])

    @router.post("/synthesize")
    async def synthesize(sentence: Sentence) -> Announcement:
        """How to say a sentence: what a `tts_generated` event would carry for it."""
        return announcer.announce(sentence.text, sentence.language)

    @router.get("/audio/{name}", response_class=Response, responses={200: {"content": {"audio/wav": {}}}})
    async def audio(name: str) -> Response:
        """The sound that an `audio_url` names."""
        if (wav := await announcer.wav(name)) is None:
            raise HTTPException(404, "This audio is no longer kept: ask /tts/synthesize for it again.")
        return Response(wav, media_type="audio/wav", headers={"Cache-Control": "no-store"})

    return router
