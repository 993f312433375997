"""Gemini, through Google's Developer API."""

import copy
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Self, cast
from urllib.parse import urlsplit

import httpx2
from google import genai
from google.genai import errors, types

from goodfellow.core.errors import ModelError
from goodfellow.core.settings.values import is_loopback
from goodfellow.llm.port import JsonSchema, Message
from goodfellow.llm.remote import REPLY_TIMEOUT_S, RETRIES, RemoteModel

_WHOLE_ENDINGS = (None, types.FinishReason.STOP, types.FinishReason.MAX_TOKENS)


class GeminiModel(RemoteModel):
    def __init__(self, name: str, base_url: str, key: str, timeout_s: float = REPLY_TIMEOUT_S) -> None:
        super().__init__(name, timeout_s)
        self._host = urlsplit(base_url).hostname or ""
        self._tools: types.ToolListUnion | None = None
        # Given a client, the SDK does not switch to aiohttp, with errors of its own, where that is installed.
        self._http = httpx2.AsyncClient(trust_env=not is_loopback(self._host))
        self._client = genai.Client(
            api_key=key,
            vertexai=False,
            http_options=types.HttpOptions(
                base_url=base_url,
                # As in ADK. Preview models are not in the SDK's default version.
                api_version="v1beta",
                timeout=round(timeout_s * 1000),
                retry_options=types.HttpRetryOptions(attempts=1 + RETRIES, initial_delay=0.5, max_delay=2, jitter=0.25),
                httpx_async_client=self._http,
            ),
        )

    def with_google_search(self) -> Self:
        searching = copy.copy(self)
        searching._tools = [types.Tool(google_search=types.GoogleSearch())]
        return searching

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _reply(
        self, messages: Sequence[Message], max_tokens: int, temperature: float, schema: JsonSchema | None
    ) -> AsyncGenerator[str, None]:
        contents: list[types.ContentUnion] = [
            types.Content(role="user" if each.role == "user" else "model", parts=_parts(each))
            for each in messages
            if each.role != "system"
        ]
        config = types.GenerateContentConfig(
            system_instruction="\n\n".join(each.text for each in messages if each.role == "system") or None,
            max_output_tokens=max_tokens,
            temperature=temperature,
            response_mime_type="application/json" if schema else None,
            response_json_schema=dict(schema) if schema else None,
            tools=self._tools,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        answered = False
        try:
            begun = await self._client.aio.models.generate_content_stream(
                model=self._name, contents=contents, config=config
            )
            async with aclosing(cast("AsyncGenerator[types.GenerateContentResponse, None]", begun)) as chunks:
                async for chunk in chunks:
                    answered = answered or bool(chunk.candidates)
                    yield self._text_of(chunk)
        except errors.APIError as error:
            raise self._refusal(error.code, str(error.message), "GOOGLE_API_KEY") from error
        except httpx2.TimeoutException as error:
            raise self._too_slow() from error
        except httpx2.HTTPError as error:
            raise ModelError(f"{self._host} is not answering for {self._name}: check the connection.") from error
        except ValueError as error:
            raise self._unreadable() from error
        if not answered:
            raise self._unreadable()

    def _text_of(self, chunk: types.GenerateContentResponse) -> str:
        # Neither a blocked prompt nor a blocked reply makes the SDK raise.
        candidate = chunk.candidates[0] if chunk.candidates else types.Candidate()
        blocked = chunk.prompt_feedback and chunk.prompt_feedback.block_reason
        if blocked or candidate.finish_reason not in _WHOLE_ENDINGS:
            raise ModelError(f"The service's own filter stopped the reply of {self._name}.")
        parts = (candidate.content and candidate.content.parts) or []
        return "".join(part.text or "" for part in parts if not part.thought)


def _parts(message: Message) -> list[types.Part]:
    picture = [types.Part.from_bytes(data=message.jpeg, mime_type="image/jpeg")] if message.jpeg else []
    return [types.Part(text=message.text), *picture]
