"""The Storysmith: passed findings in, a blueprint out."""

import time
from collections.abc import Awaitable, Callable

from goodfellow.tales.story.agents.messages import StorysmithRequest
from goodfellow.tales.story.agents.typed_agent import TypedAgent
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.writing.port import Writer


def storysmith_agent(writer: Callable[[], Awaitable[Writer]]) -> TypedAgent:
    async def write(request: StorysmithRequest) -> Blueprint:
        # Loading the model comes out of the same budget.
        due = time.monotonic() + request.budget_s
        ready = await writer()
        return await ready.write(request.wish, request.findings, budget_s=max(due - time.monotonic(), 0))

    return TypedAgent(
        name="storysmith",
        description="The Storysmith writes a story, or a new chapter, from findings that the Guardian has passed.",
        takes=StorysmithRequest,
        work=write,
    )
