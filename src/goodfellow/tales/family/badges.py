"""Every badge, and the rule that earns it. No rule counts days, so none can be lost by staying away."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Achievements:
    """What one child has done, in all their stories."""

    moves: Mapping[str, int]
    """Challenges that the camera saw met, by move."""
    stories: int
    questions: int
    active_s: int

    def met(self, *moves: str) -> int:
        return sum(self.moves.get(move, 0) for move in moves)


@dataclass(frozen=True)
class Badge:
    name: str
    picture: str
    how: str
    rule: Callable[[Achievements], bool]


BADGES: Mapping[str, Badge] = {
    "bunny_hop": Badge("Bunny Hop", "🐰", "Jump in a story", lambda child: child.met("jump", "jumping_jack") >= 1),
    "wizard_wave": Badge("Wizard Wave", "🧙", "Wave or reach up", lambda child: child.met("wave", "arms_up") >= 1),
    "graceful_leaf": Badge("Graceful Leaf", "🍃", "Twirl or balance", lambda child: child.met("twirl", "balance") >= 1),
    "dragon_wings": Badge("Dragon Wings", "🐉", "Flap in two challenges", lambda child: child.met("flap") >= 2),
    "shape_shifter": Badge("Shape Shifter", "🦎", "Do five different moves", lambda child: len(child.moves) >= 5),
    "busy_bee": Badge("Busy Bee", "🐝", "Move for ten minutes in all", lambda child: child.active_s >= 600),
    "curious_explorer": Badge("Curious Explorer", "🔭", "Ask Puck three questions", lambda child: child.questions >= 3),
    "story_lover": Badge("Story Lover", "📖", "Hear a story to its end", lambda child: child.stories >= 1),
}
