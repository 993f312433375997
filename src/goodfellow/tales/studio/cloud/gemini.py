"""Scenes and portraits by Gemini."""

from google.genai import types

from goodfellow.tales.studio.cloud.chats import Chats, Subject, Turn
from goodfellow.tales.studio.cloud.errors import BadRequestError, UnusableError, declined
from goodfellow.tales.studio.cloud.media import stills
from goodfellow.tales.studio.cloud.prompts import look_of, prompt
from goodfellow.tales.studio.cloud.service import Service
from goodfellow.tales.studio.encoding import jpeg, png
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.painting import shapes
from goodfellow.tales.studio.photo import framing
from goodfellow.tales.studio.ports import MediaFile, Picture
from goodfellow.tales.studio.puppet.views import sketch
from goodfellow.tales.studio.threads import in_thread

# The safety gate reads only words, so Google's filters are all that looks at a picture.
_STRICTEST = [
    types.SafetySetting(category=category, threshold=types.HarmBlockThreshold.BLOCK_LOW_AND_ABOVE)
    for category in (
        types.HarmCategory.HARM_CATEGORY_HARASSMENT,
        types.HarmCategory.HARM_CATEGORY_HATE_SPEECH,
        types.HarmCategory.HARM_CATEGORY_SEXUALLY_EXPLICIT,
        types.HarmCategory.HARM_CATEGORY_DANGEROUS_CONTENT,
    )
]


class GeminiArtist:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._chats = Chats()

    async def paint(self, text: str, *, hero: str = "", puppet: Hero | None = None) -> Picture:
        subject = Subject(puppet, hero)
        history = self._chats.history(subject)
        parts = [_words("scene", text=text)]
        if hero:
            parts.append(_words("hero", hero=hero))
        if puppet:
            parts += [_words("puppet", look=look_of(puppet)), *([] if history else await _sketched(puppet))]
        try:
            content, turn = await self._ask(history, parts, "3:2")
        except BadRequestError:
            # The fault may be in the history, which would then spoil every later page.
            self._chats.forget(subject)
            raise
        picture = await in_thread(lambda: png(stills.received(content, (shapes.WIDTH, shapes.HEIGHT))))
        if hero:
            self._chats.remember(subject, turn)
        return Picture(picture, text)

    async def portray(self, hero: Hero, photo: bytes | None) -> MediaFile:
        self._chats.forget(Subject(hero))
        parts = [_words("portrait", look=look_of(hero)), *await _sketched(hero)]
        if photo:
            parts += [_words("photo"), _picture(await in_thread(lambda: stills.to_send(photo)))]
        content, turn = await self._ask([], parts, "4:5")
        portrait = await in_thread(lambda: jpeg(stills.received(content, (framing.WIDTH, framing.HEIGHT))))
        # The answer to a photo is left out with it: it is the child's face, and its signature may hold the photo.
        if not photo:
            self._chats.remember(Subject(hero), turn)
        return MediaFile(portrait, "jpg")

    async def _ask(self, history: list[Turn], parts: list[types.Part], aspect_ratio: str) -> tuple[bytes, Turn]:
        asked = types.Content(role="user", parts=parts)
        contents: list[types.ContentUnion] = [*(content for turn in history for content in turn), asked]
        config = types.GenerateContentConfig(
            system_instruction=prompt("manner"),
            response_modalities=["IMAGE"],
            image_config=types.ImageConfig(aspect_ratio=aspect_ratio),
            safety_settings=_STRICTEST,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        async with self._service.client() as client:
            answer = await client.models.generate_content(model=self._service.model, contents=contents, config=config)
        if not (answer.candidates or answer.prompt_feedback):
            raise UnusableError("it is not an answer")
        # A refusal does not make the SDK raise, and a model that thinks may send its drafts too.
        candidate = answer.candidates[0] if answer.candidates else types.Candidate()
        given = (candidate.content and candidate.content.parts) or []
        pictures = [part.inline_data.data for part in given if part.inline_data and not part.thought]
        if candidate.finish_reason not in (None, types.FinishReason.STOP) or not pictures:
            raise declined(self._service.model)
        kept = [part for part in given if part.thought_signature or not part.thought]
        return pictures[-1] or b"", Turn(asked, types.Content(role="model", parts=kept))


async def _sketched(puppet: Hero) -> list[types.Part]:
    return [_words("sketch"), _picture(await in_thread(lambda: stills.to_send(sketch(puppet))))]


def _words(name: str, **words: str) -> types.Part:
    return types.Part(text=prompt(name, **words))


def _picture(content: bytes) -> types.Part:
    return types.Part.from_bytes(data=content, mime_type="image/jpeg")
