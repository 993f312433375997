"""From a runner's name to the agent that it makes."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from goodfellow.core.errors import InputError, SetupError
from goodfellow.core.plugins import load_plugin, plugin_errors
from goodfellow.core.privacy import loading_crewai
from goodfellow.core.settings.runners import known_runner
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.wiring.kiosk.lazy_packages import defer_package

if TYPE_CHECKING:
    from goodfellow.kiosk.steps.run import OrderRun

MakeAgent = Callable[["OrderRun"], BaseAgent]

_BUILT_IN = {
    "langgraph": "goodfellow.kiosk.runners.langgraph:LangGraphAgent",
    "adk": "goodfellow.kiosk.runners.adk:AdkAgent",
    "ms-agent": "goodfellow.kiosk.runners.ms_agent:MsAgent",
}
# LangGraph takes one small module from each of these clients of its cloud, which are half of its time to load.
_UNUSED_BY_LANGGRAPH = ("langsmith.types", "langgraph_sdk")
_NO_CREWAI = (
    "The crewai runner needs the extra goodfellow[crewai], on Python 3.13 or older and in an environment of its own: "
    "`scripts/run` makes one when it is given --runner crewai."
)


def load_runner(name: str) -> MakeAgent:
    """Blocks for a second or more, as the framework is imported."""
    try:
        known_runner(name)
    except ValueError as error:
        raise InputError(f"The runner is wrong: {error}.") from error
    if name == "crewai":
        return _crewai()
    if name == "langgraph":
        for package in _UNUSED_BY_LANGGRAPH:
            defer_package(package)
    if name in _BUILT_IN:
        agent: MakeAgent = pkgutil.resolve_name(_BUILT_IN[name])
        return agent
    return _added(name)


@cache
def _crewai() -> MakeAgent:
    if not find_spec("crewai"):
        raise SetupError(_NO_CREWAI)
    with loading_crewai():
        from goodfellow.kiosk.runners.crewai import CrewAiAgent
    return CrewAiAgent


def _added(name: str) -> MakeAgent:
    agent = load_plugin("runner", name)
    if not (isinstance(agent, type) and issubclass(agent, BaseAgent)):
        raise SetupError(f"The added runner “{name}” is not a subclass of BaseAgent.")

    def make(run: "OrderRun") -> BaseAgent:
        with plugin_errors("runner", name, SetupError, "could not be made"):
            return agent(run)

    return make
