"""A portrait brought to life by Gemini Omni, or by Veo, which only Vertex AI still serves."""

import asyncio
from dataclasses import dataclass

from google.genai import types

from goodfellow.tales.studio.cloud.errors import (
    QuotaError,
    RefusedError,
    ServiceError,
    UnusableError,
    declined,
)
from goodfellow.tales.studio.cloud.media.video_loop import ASPECT_RATIO, first_frame, looped_mp4
from goodfellow.tales.studio.cloud.prompts import prompt, style_of
from goodfellow.tales.studio.cloud.service import Service
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.ports import VIDEO_SECONDS, MediaFile
from goodfellow.tales.studio.threads import in_thread

_MISSED_POLLS = 3
# An operation's error has one of gRPC's codes.
_INVALID_ARGUMENT, _RESOURCE_EXHAUSTED = 3, 8


@dataclass(frozen=True)
class OmniAnimator:
    """It is waited for and not polled, since Google would have to store an interaction that could be polled."""

    service: Service

    async def animate(self, hero: Hero, portrait: MediaFile) -> MediaFile:
        clip = await self.service.interact(
            prompt("video", style=style_of(hero)),
            await in_thread(lambda: first_frame(portrait.content)),
            "video",
            duration=f"{VIDEO_SECONDS}s",
            aspect_ratio=ASPECT_RATIO,
            delivery="inline",
        )
        return MediaFile(await in_thread(lambda: looped_mp4(clip)), "mp4")


@dataclass(frozen=True)
class VeoAnimator:
    service: Service
    poll_s: float

    async def animate(self, hero: Hero, portrait: MediaFile) -> MediaFile:
        still = types.Image(image_bytes=await in_thread(lambda: first_frame(portrait.content)), mime_type="image/jpeg")
        async with self.service.client() as client:
            operation = await client.models.generate_videos(
                model=self.service.model,
                source=types.GenerateVideosSource(prompt=prompt("video", style=style_of(hero)), image=still),
                config=types.GenerateVideosConfig(
                    number_of_videos=1,
                    duration_seconds=VIDEO_SECONDS,
                    aspect_ratio=ASPECT_RATIO,
                    last_frame=still,
                    generate_audio=False,
                ),
            )
        clip = self._clip_of(await self._finished(operation))
        return MediaFile(await in_thread(lambda: looped_mp4(clip)), "mp4")

    async def _finished(self, operation: types.GenerateVideosOperation) -> types.GenerateVideosOperation:
        missed = 0
        while not operation.done:
            await asyncio.sleep(self.poll_s)
            try:
                async with self.service.client() as client:
                    operation, missed = await client.operations.get(operation), 0
            except ServiceError:
                # The video is paid for by now, and asking after it is free.
                if (missed := missed + 1) == _MISSED_POLLS:
                    raise
        return operation

    def _clip_of(self, operation: types.GenerateVideosOperation) -> bytes:
        model, answer = self.service.model, operation.response or types.GenerateVideosResponse()
        code = operation.error.get("code") if isinstance(operation.error, dict) else None
        if code == _RESOURCE_EXHAUSTED:
            raise QuotaError(f"Google's {model} is over its quota, or too busy.")
        if code == _INVALID_ARGUMENT or answer.rai_media_filtered_count:
            raise RefusedError(f"{declined(model)} It may refuse any picture of a child.")
        if operation.error:
            raise ServiceError(f"Google's {model} could not finish the video.")
        for each in answer.generated_videos or ():
            if each.video and each.video.video_bytes:
                return each.video.video_bytes
        raise UnusableError("the video itself is not in it")
