"""The four agents, on the models that the settings name. Importing this imports ADK, which is slow."""

import random
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from google.adk.agents.base_agent import BaseAgent
from google.adk.workflow import Workflow

from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import LOCAL_MODEL
from goodfellow.llm.adk import PortLlm
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.agents.guardian import guardian_agent
from goodfellow.tales.story.agents.orchestrator import Team, orchestrator_agent
from goodfellow.tales.story.agents.seeker import seeker_agent
from goodfellow.tales.story.agents.storysmith import storysmith_agent
from goodfellow.tales.story.lore.search import Lore
from goodfellow.tales.story.writing.port import Writer
from goodfellow.tales.story.writing.stepwise import StepwiseWriter
from goodfellow.tales.story.writing.whole_story import WholeStoryWriter
from goodfellow.wiring.language import LoadModel, is_gemini, model_loader
from goodfellow.wiring.models import Models


class AgentFactory:
    """Makes agents. None of them loads a model before it needs it."""

    def __init__(
        self,
        settings: Settings,
        models: Models,
        held: AsyncExitStack,
        local_model: LoadModel,
        gate: Callable[[], Awaitable[Gate]],
    ) -> None:
        self._settings = settings
        self._models = models
        self._gate = gate
        self._writing_model = model_loader(settings.model_name, settings, local_model, held)
        flash = settings.model_name_flash
        self._flash_model = PortLlm(model=flash, load=model_loader(flash, settings, local_model, held))

    def seeker(self) -> BaseAgent:
        searches_web = is_gemini(self._settings.model_name_flash)
        return seeker_agent(self._flash_model, self._open_lore, random.Random(), searches_web=searches_web)

    def guardian(self) -> BaseAgent:
        # The local model is no judge: it calls even a wave dangerous.
        return guardian_agent(None if self._settings.model_name_flash == LOCAL_MODEL else self._flash_model, self._gate)

    def storysmith(self) -> BaseAgent:
        return storysmith_agent(self._writer)

    def whole_team(self) -> Workflow:
        return orchestrator_agent(Team(self.seeker(), self.guardian(), self.storysmith()), self._gate)

    async def _open_lore(self) -> Lore:
        # Opened for each story, so that a fact which the family has just added is found.
        return await Lore.open(await self._models.embedder(), self._settings.home, self._settings.cache)

    async def _writer(self) -> Writer:
        model, embedder = await self._writing_model(), await self._models.embedder()
        memory = self._settings.cache / "story-wordings.json"
        gate = await self._gate()
        stepwise = StepwiseWriter(model, embedder, gate, random.Random(), memory)
        return stepwise if self._settings.writes_locally else WholeStoryWriter(model, gate, random.Random(), stepwise)
