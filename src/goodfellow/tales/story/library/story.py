"""A written story, whose challenges are worded for several moves so that it can obey any wish."""

import itertools
from collections.abc import Collection, Iterator, Mapping

from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.story.blueprint import Beat, Blueprint, Option
from goodfellow.tales.story.wish import OLDEST, YOUNGEST

_HERO_SLOT = "{hero}"


class WrittenBeat(FrozenModel):
    text: str
    scene: str | None = None
    options: tuple[Option, ...] = ()
    magic_word: str | None = None
    moves: Mapping[MoveName, str] = {}
    """How each move is asked for, the best fit first. The next beat follows on from any of them."""

    def told(self, move: MoveName | None, hero_name: str) -> Beat:
        text = " ".join(self.text.split())
        if move:
            text = f"{text} {self.moves[move]} And say the magic word: {self.magic_word}!"
        text = text.replace(_HERO_SLOT, hero_name)
        return Beat(text=text, move=move, magic_word=self.magic_word, options=self.options, scene=self.scene)


class WrittenStory(FrozenModel):
    title: str
    hero: str = "our hero"
    """A chapter borrows the hero of the story that it joins."""
    topics: tuple[str, ...]
    """What a child who would enjoy it might ask for, the chief ones first."""
    ages: tuple[int, int] = (YOUNGEST, OLDEST)
    bedtime: bool = False
    fact: str | None = None
    beats: tuple[WrittenBeat, ...]

    def blueprint(self, allowed: Collection[MoveName], hero: str) -> Blueprint:
        """The story with as many different moves as are allowed."""
        fitting: list[list[MoveName | None]] = [
            [move for move in beat.moves if move in allowed] if beat.moves else [None] for beat in self.beats
        ]
        moves = max(itertools.product(*fitting), key=lambda choice: len(set(choice)))
        name = hero.partition(",")[0].strip() or self.hero
        beats = tuple(beat.told(move, name) for beat, move in zip(self.beats, moves, strict=True))
        return Blueprint(title=self.title, hero=hero, fact=self.fact, beats=beats)

    def passages(self) -> Iterator[str]:
        """Everything that may be shown or spoken, in every wording."""
        for beat in self.beats:
            wordings = [beat.told(move, self.hero) for move in beat.moves] or [beat.told(None, self.hero)]
            yield from Blueprint(title=self.title, hero=self.hero, fact=self.fact, beats=tuple(wordings)).passages()
