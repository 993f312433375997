"""A child who plays story after story by tapping, and knows only what the server has said."""

import asyncio
import json
import random
from collections import Counter
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import connect

from benchmarks.server.kills.ledger import Ledger
from goodfellow.tales.family.child import ENERGY_PER_MOVE
from goodfellow.tales.live.plot.steps import Challenge, Choose, Step, Tell
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.story.blueprint import Option

PLACES = ("meadow", "river", "mountain")
WAYS = ("Left", "Right")
LINE_S = 0.03


def _arrival(place: str) -> str:
    return f"They came to the {place}."


def _question(place: str) -> str:
    return f"Which way from the {place}?"


def _outcome(place: str, way: str) -> str:
    return f"They went {way.lower()} from the {place}."


def _obstacle(place: str) -> str:
    return f"A tall gate stood beyond the {place}."


def tale() -> Tale:
    """No sentence of its pages comes twice, so its book shows exactly what was lost or doubled."""
    steps: list[Step] = []
    for place in PLACES:
        options = tuple(Option(label=way, outcome=_outcome(place, way)) for way in WAYS)
        steps += [
            Tell(text=_arrival(place), scene=f"A {place}"),
            Choose(text=_question(place), options=options),
            Challenge(text=f"{_obstacle(place)} Reach up high. Say Sunbeam.", move="arms_up", magic_word="Sunbeam"),
        ]
    return Tale(steps=[*steps, Tell(text="Goodbye for now.", own=True)], drafted=True, title="Three Gates", hero="Pip")


@dataclass
class Story:
    id: str
    place: str = ""
    energy: int = 0
    tried: set[str] = field(default_factory=set)
    paid: set[str] = field(default_factory=set)
    tapped: dict[str, str] = field(default_factory=dict)
    answered: set[str] = field(default_factory=set)
    """The places from which Puck has gone on the way that was tapped."""
    has_ended: bool = False


class Child:
    def __init__(self, name: str, ledger: Ledger, dice: random.Random) -> None:
        self.name, self._ledger, self._dice = name, ledger, dice
        self.stories: list[Story] = []
        self._audited = 0

    async def play(self, client: httpx.AsyncClient, most_stories: int) -> None:
        """Goes on with the story in hand, and then begins others until there have been so many."""
        await self.audit(client, self.stories[self._audited :])
        self._audited = sum(story.has_ended for story in self.stories)
        while (is_in_hand := self.stories and not self.stories[-1].has_ended) or len(self.stories) < most_stories:
            if not is_in_hand:
                self.stories.append(Story(f"story-{len(self.stories)}"))
            await self._attend(client, self.stories[-1])

    async def audit(self, client: httpx.AsyncClient, stories: list[Story]) -> None:
        shelf = Counter(book["id"] for book in (await client.get(f"/api/books/{self.name}")).json()["books"])
        for story in (story for story in stories if story.has_ended):
            self._expect(shelf[story.id] == 1, "books_lost", story)
            if shelf[story.id]:
                book = (await client.get(f"/api/books/{self.name}/{story.id}")).json()
                self._judge_book(story, [line for page in book["pages"][1:-1] for line in page["lines"]])
                self._expect((await client.get(book["picture_url"])).is_success, "pages_lost", story, "its cover")
            # An ended story tells its energy once more, and ends again.
            await self._attend(client, story)

    def _judge_book(self, story: Story, lines: list[dict]) -> None:
        found = Counter(line["text"] for line in lines if line["kind"] != "move")
        wanted = Counter(
            text
            for place, way in story.tapped.items()
            for text in (_arrival(place), _question(place), way, _outcome(place, way), _obstacle(place))
        )
        self._expect(not wanted - found, "pages_lost", story, str(list(wanted - found)))
        self._expect(not found - wanted, "pages_doubled", story, str(list(found - wanted)))

    async def _attend(self, client: httpx.AsyncClient, story: Story) -> None:
        address = client.base_url.copy_with(scheme="ws", path=f"/ws/puck_live/{self.name}/{story.id}")
        async with connect(str(address), max_size=None, proxy=None) as socket:
            await socket.send(json.dumps({"type": "mirror_opened", "sample_rate_hz": 16_000}))
            async for text in socket:
                message = json.loads(text)
                self._note(story, message)
                if message["type"] == "story_ended":
                    return
                if reply := await self._reply(story, message):
                    await socket.send(json.dumps(reply))
                    self._ledger.moment("tales")

    def _note(self, story: Story, message: dict) -> None:
        told = self._ledger.told
        match message:
            case {"type": "line_voiced", "text": text}:
                self._hear(story, text)
            case {"type": "energy_changed", "energy": energy, "earned": earned}:
                self._expect(energy >= story.energy, "rewards_lost", story)
                self._expect(energy <= ENERGY_PER_MOVE * len(story.tried), "rewards_doubled", story)
                story.energy = max(story.energy, energy)
                if earned:
                    self._expect(story.place not in story.paid, "rewards_doubled", story, story.place)
                    story.paid.add(story.place)
                    told["rewards"] += 1
            case {"type": "story_ended"} if not story.has_ended:
                self._expect(story.energy >= ENERGY_PER_MOVE * len(PLACES), "rewards_lost", story)
                story.has_ended = True
                told["books"] += 1
            case {"type": "trouble_met", "message": trouble}:
                self._expect(False, "errors_shown", story, trouble)

    def _hear(self, story: Story, text: str) -> None:
        for place in (place for place in PLACES if place in text):
            story.place = place
            if text == _question(place):
                self._expect(place not in story.answered, "answers_lost", story, place)
            elif text in (_outcome(place, way) for way in WAYS):
                self._expect(text == _outcome(place, story.tapped.get(place, "")), "answers_lost", story, place)
                self._ledger.told["children's answers"] += place not in story.answered
                story.answered.add(place)

    async def _reply(self, story: Story, message: dict) -> dict | None:
        match message:
            case {"type": "line_voiced", "line_id": line_id}:
                await asyncio.sleep(LINE_S)
                return {"type": "line_played", "line_id": line_id}
            case {"type": "listening_began"}:
                # Asked again, a child may well choose otherwise.
                story.tapped[story.place] = self._dice.choice([w for w in WAYS if w != story.tapped.get(story.place)])
                return {"type": "answer_tapped", "answer": story.tapped[story.place]}
            case {"type": "watching_began"}:
                story.tried.add(story.place)
                return {"type": "answer_tapped", "answer": "Done"}
        return None

    def _expect(self, holds: object, fault: str, story: Story, detail: str = "") -> None:
        self._ledger.expect(holds, fault, f"{self.name}'s {story.id} {detail}".strip())
