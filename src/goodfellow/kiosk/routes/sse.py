"""Events as a server-sent stream."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from uuid import uuid4

from ag_ui import core as ag
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event

from goodfellow.kiosk.hosting.event_log import Frame


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, frames: AsyncIterator[Frame], status_code: int = 200) -> None:
        encoded = (format_sse_event(data_str=data, id=str(number) if number else None) async for number, data in frames)
        super().__init__(encoded, status_code, {"Cache-Control": "no-store", "X-Accel-Buffering": "no"})


async def with_messages(frames: AsyncIterator[Frame]) -> AsyncGenerator[Frame, None]:
    """Whatever is spoken also comes as a chat message, since a general AG-UI client shows nothing else."""
    async for frame in frames:
        yield frame
        event = json.loads(frame.data)
        if event.get("name") == "tts_generated":
            message = ag.TextMessageChunkEvent(message_id=str(uuid4()), role="assistant", delta=event["value"]["text"])
            yield Frame(None, message.model_dump_json(by_alias=True))
