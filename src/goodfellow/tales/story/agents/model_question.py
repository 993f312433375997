"""The short questions that the Seeker and the Guardian put to their model, each an ADK LlmAgent."""

from collections.abc import Sequence

from google.adk.agents.callback_context import CallbackContext
from google.adk.agents.llm_agent import LlmAgent
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.tools.base_tool import BaseTool
from google.genai import types
from pydantic import BaseModel, ValidationError

from goodfellow.tales.data_files import read_toml
from goodfellow.tales.story.agents.typed_agent import last_reply


class ModelQuestion:
    """Asks the question of this name in prompts.toml."""

    def __init__(
        self, name: str, model: BaseLlm, shape: type[BaseModel] | None = None, tools: Sequence[BaseTool] = ()
    ) -> None:
        prompt = read_toml(__package__, "prompts.toml")[name]
        self._question: str = prompt["question"]

        def instruct(callback_context: CallbackContext, llm_request: LlmRequest) -> None:
            # ADK would add lines of its own to an instruction, and a small model takes a second to read each.
            llm_request.config.system_instruction = prompt["instruction"]

        self._agent = LlmAgent(
            name=name,
            model=model,
            output_schema=shape,
            tools=list(tools),
            before_model_callback=instruct,
            generate_content_config=types.GenerateContentConfig(max_output_tokens=prompt["max_tokens"], temperature=0),
        )

    async def ask(self, **blanks: object) -> str:
        """The model's words, unchecked. Raises ModelError."""
        try:
            return await last_reply(self._agent, self._question.format(**blanks))
        except ValidationError:
            return ""
