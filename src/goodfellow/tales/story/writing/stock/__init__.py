"""The written parts that stories are made of: plots, worlds, challenges, and the steps that a small model fills in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from goodfellow.tales.data_files import read_toml, read_toml_folder
from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.moves.catalogue import MOVES, MoveName


class World(FrozenModel):
    any_topic: bool = False
    """Plain enough for a topic that is near no world."""
    cues: tuple[str, ...]
    """Things that a topic set here may name."""
    heroes: tuple[str, ...]
    """Cues that can also be the hero."""
    slots: Mapping[str, str]
    """Its cast, places and props, and the obstacle that each move's challenge names. Each is drawn once a story."""


class PlotOption(FrozenModel):
    label: str
    outcome: str


class PlotBeat(FrozenModel):
    text: str
    scene: str | None = None
    challenge: Literal["obstacle", "spell"] | None = None
    """An obstacle brings its own trouble and result. For a spell, this beat and the next tell them."""
    options: tuple[PlotOption, ...] = ()


class Plot(FrozenModel):
    outline: str
    cues: tuple[str, ...] = ()
    any_topic: bool = False
    calm: bool = False
    """Takes quiet moves where the child has them."""
    title: str
    slots: Mapping[str, str] = {}
    beats: tuple[PlotBeat, ...]


class Challenge(FrozenModel):
    trouble: str
    do: str
    works: str
    spell: str
    words: tuple[str, ...]


class Lines(FrozenModel):
    echo: str
    dodge: str
    surprise_me: str
    opening: str
    meet: str
    pal: str
    calls: tuple[str, ...]
    ask: str
    answer: str
    remark: str
    names: Mapping[str, tuple[str, ...]]
    words: Mapping[str, tuple[str, ...]]

    def with_opening(self, template: str) -> str:
        """The template with the shared opening written out, so that its slots can be found and filled."""
        return template.replace("{opening}", self.opening).replace("{meet}", self.meet).replace("{pal}", self.pal)


class Step(FrozenModel):
    name: str
    note: str = ""
    start: str
    phrase: Literal["thing", "action"] | None = None
    shun: tuple[str, ...] = ()
    otherwise: str = ""


class Prompts(FrozenModel):
    system: str
    request: str
    find_hero: str
    hero: str
    hero_with_passion: str
    steps: tuple[Step, ...]
    whole: Mapping[str, str]


@dataclass(frozen=True)
class Stock:
    worlds: Mapping[str, World]
    plots: Mapping[str, Plot]
    chapter: Plot
    challenges: Mapping[MoveName, Challenge]
    lines: Lines
    prompts: Prompts


@cache
def stock() -> Stock:
    worlds, challenges = read_toml_folder(__package__, "worlds"), read_toml(__package__, "challenges.toml")
    return Stock(
        worlds={name: World(**world) for group in worlds.values() for name, world in group.items()},
        plots={name: Plot(**plot) for name, plot in read_toml_folder(__package__, "plots").items()},
        chapter=Plot(**read_toml(__package__, "chapter.toml")),
        challenges={move: Challenge(**challenges[move]) for move in MOVES},
        lines=Lines(**read_toml(__package__, "lines.toml")),
        prompts=Prompts(**read_toml(__package__, "prompts.toml")),
    )
