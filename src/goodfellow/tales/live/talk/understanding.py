"""From a cue to what it means. Unjudged words get no further than this file."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from goodfellow.tales.live.senses.cues import Button, Pressed, Said, Tapped
from goodfellow.tales.live.talk import intents
from goodfellow.tales.live.talk.answers import answers_in, place_in, words_of
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.live.talk.intents import Command
from goodfellow.tales.safety.gate import Verdict


@dataclass(frozen=True)
class Expecting:
    answers: tuple[str, ...] = ()
    one_of: bool = False
    """The answers are options in a row, and exactly one is wanted."""
    any_idea: bool = False
    """The answers are only suggestions, to be tapped."""
    meanwhile: Callable[[str], None] | None = None
    """Told of an idea that has passed the gate, while the child may still add to it."""


@dataclass(frozen=True)
class Answer:
    """Expected answers in their own spelling, or an idea in words that passed the gate."""

    given: tuple[str, ...]


@dataclass(frozen=True)
class Remark:
    """Words that passed the gate, and answer nothing that was asked."""

    text: str


class Miss(Enum):
    SILENCE = auto()
    UNCLEAR = auto()
    SIDETRACKED = auto()
    """Something else was dealt with, so the question needs asking again."""


Meaning = Answer | Remark | Command | Verdict | Button | Miss
"""A verdict here is always one that stopped the words."""


async def understand(cue: Said | Tapped | Pressed, expecting: Expecting, gate: Gatekeeper, before: str) -> Meaning:
    if isinstance(cue, Pressed):
        return cue.button
    if isinstance(cue, Tapped):
        return Answer((cue.answer,)) if cue.answer in expecting.answers else Miss.SILENCE
    if not words_of(cue.text):
        return Miss.UNCLEAR
    if known := _known_phrase(cue.text, expecting):
        return known
    verdict = await gate.on_child(cue.text, before=before)
    if verdict and not verdict.safe:
        return verdict
    meant = cue.meant or cue.text
    if known := _known_phrase(meant, expecting):
        return known
    if found := _expected_in(meant, expecting):
        return Answer(found)
    if not verdict or intents.holds_no_idea(cue.text):
        return Miss.UNCLEAR
    return Answer((cue.text,)) if expecting.any_idea and not _asks(cue.text, expecting) else Remark(cue.text)


def is_complete(text: str, expecting: Expecting) -> bool:
    """Whether nothing more need be waited for. An idea can always be added to."""
    if _expected_in(text, expecting):
        return True
    match intents.command_in(text):
        case None:
            return _asks(text, expecting) and text.endswith("?")
        # "Go" may be the start of "go to the moon".
        case Command.GO_ON:
            return not expecting.any_idea
        # "I'm scared" may be the start of a telling of harm, which the gate must read whole.
        case command:
            return command is not Command.TOO_SCARY and "i" not in words_of(text)


def _asks(text: str, expecting: Expecting) -> bool:
    return intents.is_question(text) and not (expecting.any_idea and intents.is_guess(text))


def _known_phrase(text: str, expecting: Expecting) -> Answer | Command | None:
    """An answer or a command and nothing else, which leaves nothing for the gate to judge."""
    if exact := [answer for answer in expecting.answers if words_of(answer) == words_of(text)]:
        return Answer((exact[0],))
    command = intents.command_in(text)
    if command is not Command.GO_ON:
        return command
    if alike := [answer for answer in expecting.answers if intents.command_in(answer) is command]:
        return Answer((alike[0],))
    return None if _expected_in(text, expecting) else command


def _expected_in(text: str, expecting: Expecting) -> tuple[str, ...]:
    if expecting.any_idea:
        # "Two" may be the start of "two kittens".
        return tuple(place_in(text, expecting.answers)) if "one" in words_of(text)[1:] else ()
    if intents.is_question(text) and words_of(text)[0] in ("why", "how", "what", "whats"):
        return ()
    found = answers_in(text, expecting.answers)
    if expecting.one_of:
        found = found or place_in(text, expecting.answers)
    return () if expecting.one_of and len(found) > 1 else tuple(found)
