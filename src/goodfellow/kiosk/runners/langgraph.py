"""The steps as a LangGraph graph."""

from collections.abc import AsyncGenerator
from itertools import pairwise
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, StreamWriter, interrupt

from goodfellow.kiosk.report import Step
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.steps.run import OrderRun, Route

# The run is the record and keeps its own step limit, so the graph needs only one thread and holds only the route.
_CONFIG: RunnableConfig = {"configurable": {"thread_id": "order"}, "recursion_limit": 100_000}


class _State(TypedDict, total=False):
    route: Route


class LangGraphAgent(BaseAgent):
    def __init__(self, run: OrderRun) -> None:
        super().__init__(run)
        self._is_paused = False
        graph = StateGraph(_State)
        graph.add_node("look", self._look)
        graph.add_node("decide", self._decide)
        graph.add_node("guard", self._guard)
        graph.add_node("act", self._act)
        graph.add_node("route", self._route)
        graph.add_node("ask", self._ask)
        # It starts by routing, since a restored run may be waiting, or over.
        graph.add_edge(START, "route")
        for earlier, later in pairwise(["look", "decide", "guard", "act", "route"]):
            graph.add_edge(earlier, later)
        graph.add_conditional_edges("route", lambda state: state["route"], {"go_on": "look", "ask": "ask", "end": END})
        graph.add_edge("ask", "route")
        self._graph = graph.compile(checkpointer=InMemorySaver())

    async def _steps(self) -> AsyncGenerator[Step, None]:
        start: _State | Command[Any] = Command(resume=True) if self._is_paused else _State()
        async for step in self._graph.astream(start, _CONFIG, stream_mode="custom", durability="exit"):
            assert isinstance(step, Step)
            yield step

    async def _look(self, state: _State) -> None:
        await self._run.look()

    async def _decide(self, state: _State) -> None:
        await self._run.decide()

    async def _guard(self, state: _State, writer: StreamWriter) -> None:
        if step := await self._run.guard():
            writer(step)

    async def _act(self, state: _State) -> None:
        await self._run.act()

    async def _route(self, state: _State) -> _State:
        return {"route": await self._run.route()}

    async def _ask(self, state: _State) -> None:
        # LangGraph runs this node again from its top on resuming, so it must touch nothing.
        self._is_paused = True
        interrupt(self._run.report.message)
        self._is_paused = False
