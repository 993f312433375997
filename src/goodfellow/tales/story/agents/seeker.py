"""The Adventure Seeker: a wish and any feedback in, true facts and play ideas out."""

import random
import re
from collections.abc import Awaitable, Callable, Collection

from google.adk.models.base_llm import BaseLlm
from google.adk.tools.google_search_tool import google_search

from goodfellow.core.errors import ModelError
from goodfellow.tales.moves.catalogue import MOVES, allowed_moves
from goodfellow.tales.story.agents.messages import SeekerRequest
from goodfellow.tales.story.agents.model_question import ModelQuestion
from goodfellow.tales.story.agents.typed_agent import TypedAgent
from goodfellow.tales.story.findings import Fact, Findings, PlayIdea
from goodfellow.tales.story.lore.search import NEAR, Lore
from goodfellow.tales.story.wish import Wish

_FACTS = 3
_FEWEST_IDEAS, _MOST_IDEAS = 3, 4
# A whole sentence, less any bullet before it and any citation such as [1] after it.
_LISTED_FACT = re.compile(r"(?:[-•]|\d\.)?\s*(\w.{15,300}?[.!])(?:\s*\[[\d, ]+\])*")


def seeker_agent(
    model: BaseLlm, lore: Callable[[], Awaitable[Lore]], chance: random.Random, *, searches_web: bool
) -> TypedAgent:
    return TypedAgent(
        name="seeker",
        description="The Adventure Seeker finds true facts and play ideas for a child's wish.",
        takes=SeekerRequest,
        work=_Seeker(model, lore, chance, searches_web).seek,
    )


class _Seeker:
    def __init__(
        self, model: BaseLlm, lore: Callable[[], Awaitable[Lore]], chance: random.Random, searches_web: bool
    ) -> None:
        self._lore = lore
        self._chance = chance
        self._search_words = ModelQuestion("search_words", model)
        self._web_search = ModelQuestion("web_search", model, tools=[google_search]) if searches_web else None

    async def seek(self, request: SeekerRequest) -> Findings:
        unfit = {text for ruling in request.feedback for text in ruling.unfit}
        facts, warning = await self._from_web(request, unfit), None
        if not facts:
            lore = await self._lore()
            facts, warning = await self._from_lore(lore, request.wish, unfit), lore.warning
        if not facts:
            raise ModelError("The Seeker found no facts.")
        return Findings(facts=tuple(facts[:_FACTS]), play_ideas=self._play_ideas(request.wish, unfit), warning=warning)

    async def _from_web(self, request: SeekerRequest, unfit: Collection[str]) -> list[Fact]:
        if not self._web_search:
            return []
        feedback = " ".join(ruling.feedback for ruling in request.feedback) or "none"
        reply = await self._web_search.ask(topic=request.wish.topic, age=request.wish.age, feedback=feedback)
        # A story puts its fact between double quotation marks.
        lines = re.sub('["“”]', "'", reply.replace("*", "")).splitlines()
        listed = [found[1] for line in lines if (found := _LISTED_FACT.fullmatch(line.strip()))]
        return [Fact(text=text) for text in listed if text not in unfit]

    async def _from_lore(self, lore: Lore, wish: Wish, unfit: Collection[str]) -> list[Fact]:
        limit = _FACTS + len(unfit)
        hits = await lore.search(wish.topic, wish.age, limit)
        # A chapter tells no fact, so it is not worth a child's wait to find a better one.
        if not wish.so_far and not any(hit.nearness >= NEAR for hit in hits):
            # The model's words only steer the search, so nothing that it makes up can reach the story.
            alike = await lore.search(await self._search_words.ask(topic=wish.topic), wish.age, limit)
            hits = [hit for hit in alike if hit.nearness >= NEAR] + hits
        return [fact for fact in dict.fromkeys(hit.fact for hit in hits) if fact.text not in unfit]

    def _play_ideas(self, wish: Wish, unfit: Collection[str]) -> tuple[PlayIdea, ...]:
        moves = list(allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime))
        self._chance.shuffle(moves)
        # Where a child has few moves, one that was objected to is better offered again than left out.
        moves.sort(key=lambda move: MOVES[move].ask in unfit)
        fit = sum(MOVES[move].ask not in unfit for move in moves)
        count = max(_FEWEST_IDEAS, min(fit, self._chance.randint(_FEWEST_IDEAS, _MOST_IDEAS)))
        return tuple(PlayIdea(move=move, idea=MOVES[move].ask) for move in moves[:count])
