"""What a story is asked for: a topic, and the rules for the child who will hear it."""

from typing import Annotated

from pydantic import Field, StringConstraints

from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.moves.catalogue import Focus, Ways
from goodfellow.tales.story.blueprint import Passage, Phrase

YOUNGEST, OLDEST = 4, 12
MAX_TOPIC_CHARS = 200
MAX_BANNED_TOPICS = 50

Topic = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TOPIC_CHARS)]
BannedTopics = Annotated[tuple[Topic, ...], Field(max_length=MAX_BANNED_TOPICS)]
Age = Annotated[int, Field(ge=YOUNGEST, le=OLDEST)]


class StorySoFar(FrozenModel):
    hero: Phrase
    last_told: Passage


class Wish(FrozenModel):
    topic: Topic
    age: Age = 6
    focus: Focus = "solar"
    ways: Ways = "any"
    bedtime: bool = False
    banned_topics: BannedTopics = ()
    so_far: StorySoFar | None = None
    """Given in mid-story, to ask for one new chapter rather than a whole story."""
