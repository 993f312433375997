"""The /stt and /tts routes: hearing a customer, and speaking to them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Response, UploadFile
from pydantic import BaseModel, Field, StringConstraints

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.model import BuiltInLanguage
from goodfellow.kiosk.routes.shop import Shop, ShopDependencies
from goodfellow.kiosk.speech.announcer import MAX_SENTENCE_CHARACTERS, Announcement
from goodfellow.kiosk.speech.hints import MAX_ORDER_S, hints_for
from goodfellow.kiosk.wire.agent import Id
from goodfellow.voice.audio import decode_audio
from goodfellow.voice.ports import HintedTranscriber

MAX_UPLOAD_BYTES = 25 * 1024 * 1024
MAX_WAITING = 8
MAX_WAITING_TO_SPEAK = 32
MAX_CHOICES = 100
_WAIT_FOR_MODEL_S = 20


class Transcript(BaseModel):
    text: str


class Sentence(BaseModel):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SENTENCE_CHARACTERS)]
    language: BuiltInLanguage


def hearing_router(shops: ShopDependencies, transcriber: Callable[[], Awaitable[HintedTranscriber]]) -> APIRouter:
    router = APIRouter(prefix="/stt", tags=["speech"])
    limit = ConcurrencyLimit(MAX_WAITING, "recordings are waiting to be heard")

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
        shop: Annotated[Shop, Depends(shops.for_anyone)],
        language: Annotated[
            BuiltInLanguage | None, Form(description="The likelier one. The other is understood too.")
        ] = None,
        thread_id: Annotated[Id | None, Form(description="The order whose kiosk's menu helps.")] = None,
        device: Annotated[Id | None, Form(description="The kiosk whose menu helps, before there is an order.")] = None,
        choices: Annotated[tuple[str, ...], Form(description="Likely answers."), Field(max_length=MAX_CHOICES)] = (),
    ) -> Transcript:
        """Write down up to a minute of Korean or English, from a browser's recording or any audio file."""
        async with limit:
            audio = await asyncio.to_thread(decode_audio, file.file, "The recording", MAX_ORDER_S)
            order = await shop.threads.stored_orders.find(thread_id) if thread_id else None
            menu = await asyncio.to_thread(shop.menus.known, order.record.request.device if order else device)
            hints = await asyncio.to_thread(hints_for, menu, language, choices)
            text = await (await transcriber()).transcribe_hinted(audio.samples, hints)
        if not text:
            raise InputError("No speech was heard in the recording: speak close to the microphone, and try again.")
        return Transcript(text=text)

    return router


def speaking_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(prefix="/tts", tags=["speech"])
    limit = ConcurrencyLimit(MAX_WAITING_TO_SPEAK, "sentences are waiting to be spoken")

    @router.post("/synthesize")
    async def synthesize(sentence: Sentence, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Announcement:
        """How to say a sentence: what a `tts_generated` event would carry for it."""
        return await shop.context.announcer.announce(sentence.text, sentence.language)

    @router.get("/audio/{name}", response_class=Response, responses={200: {"content": {"audio/wav": {}}}})
    async def audio(name: str, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Response:
        """The sound that an `audio_url` names."""
        async with limit:
            wav = await shop.context.announcer.wav(name)
        if wav is None:
            raise HTTPException(404, "This audio is no longer kept: ask /tts/synthesize for it again.")
        return Response(wav, media_type="audio/wav", headers={"Cache-Control": "no-store"})

    return router
