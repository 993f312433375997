"""The models and the written material that a story is told with."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.activities.writers import FromLibrary
from goodfellow.tales.live.gemini.port import GeminiAccess
from goodfellow.tales.live.ideas.finder import IdeaFinder
from goodfellow.tales.live.narration.port import Narrator
from goodfellow.tales.live.pictures.illustrator import Studio
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.voice.expecting import Listener
from goodfellow.voice.ports import Speaker, TurnDetector


@dataclass(frozen=True)
class Cast:
    script: Script
    narrator: Callable[[HouseRules], Narrator]
    idea_finder: IdeaFinder
    engine: StoryEngine
    library: FromLibrary
    library_sentences: Collection[str]
    gate: Supply[Gate]
    rules_gate: Gate
    speaker: Supply[Speaker]
    transcriber: Supply[Listener]
    turn_detector: TurnDetector
    studio: Studio
    gemini: GeminiAccess | None = None
    """Only if a grown-up has chosen it."""
    timeouts: Timeouts = field(default_factory=Timeouts)
    dice: random.Random = field(default_factory=random.Random)
