"""The words that are written in advance: the arc of an improvised story, and what Puck says around any story."""

import random
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from goodfellow.tales.data_files import read_toml, read_toml_folder
from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.live.plot.steps import Ask, Challenge, Improvise, Ritual, Step, Tell
from goodfellow.tales.moves.catalogue import MOVES, MoveName
from goodfellow.tales.story.engine import AgentName
from goodfellow.tales.text.sentences import split_sentences


class StockLines(FrozenModel):
    """See script.toml for when each is said."""

    greeting: str
    bedtime_greeting: str
    recollection: str
    welcome_back: str
    farewell: str
    bedtime_farewell: str
    picked_for_you: str
    winding_up: str
    last_farewell: str
    no_time: str
    waiting: str
    turn_back: str
    wondering: tuple[str, ...]
    unclear: str
    no_reply: str
    cannot_hear: str
    own_idea: str
    choose_again: str
    plain_idea: str
    bridges: tuple[str, ...]
    own_choice: str
    reassurance: str
    soothing: str
    go_on: str
    cosy: str
    cosy_ending: str
    cosy_scene: str
    drafting: str
    at_work: dict[AgentName, str]
    still_drafting: str
    withheld: str
    drafted: str
    drafted_unheard: str
    wake: str
    woken: str
    from_the_library: str
    chapter_begun: str
    chapter_awaited: str
    chapter_ready: str
    other_chapter: str
    chapter_over: str
    no_chapter: str
    warm_up: str
    warmed_up: str
    ask_word: str
    ask_word_now: str
    word_together: str
    ask_done: str
    done: tuple[str, ...]
    extra_challenge: str
    easier: str
    unseen_praise: str
    move_on: str
    badge: str
    counting: tuple[str, ...]


class _Obstacle(FrozenModel):
    """A challenge whose move is picked when the story begins."""

    kind: Literal["obstacle"]
    text: str
    scene: str | None = None


class _Arc(FrozenModel):
    """The shape of an improvised story: questions for the narrator and the child, around three obstacles."""

    bedtime: bool = False
    steps: tuple[Annotated[Ask | Improvise | Ritual | _Obstacle, Field(discriminator="kind")], ...]


class Script(FrozenModel):
    stock: StockLines
    by_name: dict[str, str]
    magic_words: tuple[str, ...]
    names: tuple[str, ...]
    first_scene: str
    topic: Ask
    arcs: dict[str, _Arc]

    @classmethod
    def load(cls) -> Self:
        arcs = read_toml_folder(__package__, "arcs")
        return cls.model_validate({**read_toml(__package__, "script.toml"), "arcs": arcs})

    def arcs_to_try(self, dice: random.Random, *, bedtime: bool, last: str) -> list[str]:
        """In any order, but with the last story's at the end."""
        suited = [name for name, arc in self.arcs.items() if arc.bedtime == bedtime]
        return sorted(dice.sample(suited, len(suited)), key=lambda name: name == last)

    def improvised(self, arc: str, moves: Sequence[MoveName], dice: random.Random) -> list[Step]:
        """The arc, with three different moves and magic words."""
        picks = zip(dice.sample(moves, 3), dice.sample(self.magic_words, 3), strict=True)
        names = dice.sample(self.names, len(self.names))
        steps: list[Step] = []
        story: list[str] = []
        for step in self.arcs[arc].steps:
            if isinstance(step, _Obstacle):
                steps.append(self.challenge(step.text, *next(picks), scene=step.scene))
                story = split_sentences(step.text)[:-1] or [step.text]
            elif isinstance(step, Ask):
                steps.append(step.model_copy(update={"name": names.pop()}) if step.wanted == "someone" else step)
                story = [] if step.slot == "hero" else split_sentences(step.text)[:-1]
            else:
                told = " ".join(story)
                steps.append(step.model_copy(update={"story": told}) if isinstance(step, Improvise) else step)
        return [*steps, self.farewell(bedtime=self.arcs[arc].bedtime)]

    def challenge(self, lead: str, move: MoveName, magic_word: str, *, scene: str | None = None) -> Challenge:
        text = f"{lead} {MOVES[move].ask} {self.stock.ask_word.format(word=magic_word)}"
        return Challenge(scene=scene, text=text, move=move, magic_word=magic_word, own=True)

    def farewell(self, *, bedtime: bool) -> Tell:
        return stock_line(self.stock.bedtime_farewell if bedtime else self.stock.farewell)


def stock_line(text: str) -> Tell:
    return Tell(text=text, own=True)
