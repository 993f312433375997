"""The rules that one story follows: the child's age, how they can move, bedtime and banned topics."""

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.moves.catalogue import Focus, MoveName, Ways, allowed_moves
from goodfellow.tales.story.wish import Age, BannedTopics, StorySoFar, Wish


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
