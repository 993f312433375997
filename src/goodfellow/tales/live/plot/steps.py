"""A story is a list of steps. A blueprint becomes one, and so does the arc that Puck improvises along."""

import secrets
from collections.abc import Mapping
from string import Template
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from goodfellow.tales.live.ideas.phrases import Wanted
from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.story.blueprint import Beat, Blueprint, Option


class _Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    scene: str | None = None
    """What the picture shows from here on."""


class _Spoken(_Step):
    text: str
    own: bool = False
    """Whether the words are Puck's own written ones, which need no gate."""


class Tell(_Spoken):
    kind: Literal["tell"] = "tell"


class Choose(_Spoken):
    kind: Literal["choose"] = "choose"
    options: tuple[Option, ...]


class Challenge(_Spoken):
    kind: Literal["challenge"] = "challenge"
    move: MoveName
    magic_word: str
    challenge_id: str = Field(default_factory=lambda: secrets.token_hex(8))
    """Saved with the story, so that a challenge which is played twice pays once."""


class Ask(_Step):
    """An open question. Its answer is the idea for the next step."""

    kind: Literal["ask"] = "ask"
    text: str
    nudge: str
    suggestions: tuple[str, ...]
    """To be tapped. One of them stands in for an answer that does not come."""
    wanted: Wanted = "something"
    slot: str = "answer"
    """Later steps say $slot for the answer. For someone, that is their name, and $slot_kind says what they are."""
    name: str = ""
    """For someone whom the child does not name."""
    title: str = ""
    """Of the story, once the hero is known."""


class Improvise(_Step):
    kind: Literal["improvise"] = "improvise"
    story: str = ""
    """What the step before told in written words, which the narrator has to follow on from."""
    opening: str = ""
    """Written words to begin with, which can be spoken while the narrator is still reading. $idea is the answer."""
    opening_holds_answer: bool = False
    direction: str
    """The question that the narrator answers. A small model keeps to a question better than to an order."""
    fallback: str
    """Spoken if the narrator has nothing fit to say."""


class Care(_Step):
    """The caring answer to a child who told of harm, and a pause until a grown-up comes."""

    kind: Literal["care"] = "care"
    answer: str


class Ritual(_Step):
    """A step that is the same in every story."""

    kind: Literal["draft", "wake", "warm_up", "soothe"]


Step = Annotated[Tell | Choose | Challenge | Ask | Improvise | Care | Ritual, Field(discriminator="kind")]

AnyStep = TypeVar("AnyStep", bound=BaseModel)


def filled(step: AnyStep, slots: Mapping[str, str]) -> AnyStep:
    texts = {field: Template(text).safe_substitute(slots) for field, text in step if isinstance(text, str)}
    return step.model_copy(update=texts)


def steps_of(blueprint: Blueprint) -> list[Step]:
    return [_step_of(beat) for beat in blueprint.beats]


def _step_of(beat: Beat) -> Step:
    if beat.move and beat.magic_word:
        return Challenge(scene=beat.scene, text=beat.text, move=beat.move, magic_word=beat.magic_word)
    return (
        Choose(scene=beat.scene, text=beat.text, options=beat.options)
        if beat.options
        else Tell(scene=beat.scene, text=beat.text)
    )
