"""`goodfellow tales story`."""

import json
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from goodfellow.cli.models import run_with_models
from goodfellow.core.errors import InputError

if TYPE_CHECKING:
    from goodfellow.core.settings import Settings
    from goodfellow.tales.story.engine import Drafted
    from goodfellow.tales.story.wish import Wish
    from goodfellow.wiring.models import Models

_LINE_CHARS = 88


def story(
    topic: Annotated[str, typer.Argument(help="What the story is about.")],
    focus: Annotated[
        Literal["sky", "earth", "solar"], typer.Option(help="Moves for the arms, the legs or the whole body.")
    ] = "solar",
    age: Annotated[int, typer.Option(help="The listener's age, from 4 to 12.")] = 6,
    ways: Annotated[Literal["any", "no_jumping", "seated"], typer.Option(help="How the listener can move.")] = "any",
    bedtime: Annotated[bool, typer.Option("--bedtime", help="A calm story, with quiet moves.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write the story as JSON.")] = False,
) -> None:
    """Have the agents write a story."""
    from goodfellow.core.settings import Settings
    from goodfellow.tales.story.wish import MAX_TOPIC_CHARS, OLDEST, YOUNGEST, Wish
    from goodfellow.wiring.language import check_story_models

    # Bytes that the terminal's encoding could not read arrive as halves of surrogate pairs.
    topic = " ".join(topic.encode(errors="replace").decode().split())
    if not 0 < len(topic) <= MAX_TOPIC_CHARS:
        raise InputError(f"Give a topic of 1 to {MAX_TOPIC_CHARS} characters, such as “a shy dragon”.")
    if not YOUNGEST <= age <= OLDEST:
        raise InputError(f"Stories are for ages {YOUNGEST} to {OLDEST}, not {age}.")
    settings = Settings()
    if not settings.orchestrator_url and (terms := check_story_models(settings)):
        typer.echo(terms, err=True)

    wish = Wish(topic=topic, age=age, focus=focus, ways=ways, bedtime=bedtime)
    drafted = run_with_models(lambda models: _draft(wish, settings, models, show_progress=not as_json))
    if as_json:
        about = drafted.model_dump(include={"source", "note", "needs_grown_up"})
        typer.echo(json.dumps(drafted.blueprint.model_dump() | about, ensure_ascii=False))
    else:
        wrapper = textwrap.TextWrapper(_LINE_CHARS, break_on_hyphens=False)
        typer.echo("\n\n".join(map(wrapper.fill, _paragraphs(drafted))))


async def _draft(wish: "Wish", settings: "Settings", models: "Models", *, show_progress: bool) -> "Drafted":
    from contextlib import aclosing

    from goodfellow.wiring.tales.story import open_story_engine

    async with (
        open_story_engine(settings, models, wait_for_downloads=True) as engine,
        aclosing(engine.draft(wish)) as messages,
    ):
        while (message := await anext(messages)).type == "progress":
            if show_progress:
                took = f" ({message.seconds:.1f} s)" if message.seconds else ""
                typer.echo(f"{message.agent.capitalize()}: {message.said}{took}", err=True)
        return message


def _paragraphs(drafted: "Drafted") -> Iterator[str]:
    if drafted.note:
        yield drafted.note
    if drafted.needs_grown_up:
        return
    yield drafted.blueprint.title
    for beat in drafted.blueprint.beats:
        yield beat.text
        if beat.move:
            yield f"[Move: {beat.move.replace('_', ' ')}. Magic word: {beat.magic_word}]"
        for option in beat.options:
            yield f"[{option.label}] {option.outcome}"
