"""What a grown-up has decided for a story."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from goodfellow.tales.moves.catalogue import Focus, MoveName, Ways, allowed_moves
from goodfellow.tales.story.wish import OLDEST, YOUNGEST, StorySoFar, Topic, Wish

MAX_BANNED_TOPICS = 50

Age = Annotated[int, Field(ge=YOUNGEST, le=OLDEST)]
BannedTopics = Annotated[tuple[Topic, ...], Field(max_length=MAX_BANNED_TOPICS)]


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    age: Age = 6
    ways: Ways = "any"
    bedtime: bool = False
    banned_topics: BannedTopics = ()

    def moves(self, focus: Focus) -> tuple[MoveName, ...]:
        return allowed_moves(focus, self.ways, bedtime=self.bedtime)

    def wish(self, topic: str, focus: Focus, so_far: StorySoFar | None = None) -> Wish:
        return Wish(topic=topic, focus=focus, so_far=so_far, **self.model_dump())
