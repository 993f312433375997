"""Vision models from the providers that other packages add."""

from PIL.Image import Image

from goodfellow.core.errors import ModelError, SetupError
from goodfellow.core.plugins import load_plugin, plugin_errors
from goodfellow.kiosk.policies.vision.llm import BaseLLM, Instruction
from goodfellow.kiosk.policies.vision.reply import Reply


def added_llm(provider: str, model: str) -> BaseLLM:
    make = load_plugin("model", provider)
    with plugin_errors("model", provider, SetupError, "could not be made"):
        llm = make(model)
    if not isinstance(llm, BaseLLM):
        raise SetupError(f"The added model “{provider}” is not a BaseLLM.")
    return _AddedLLM(provider, llm)


class _AddedLLM(BaseLLM):
    """Holds another package's model to the port's terms: it gives text, or fails with ModelError."""

    def __init__(self, provider: str, llm: BaseLLM) -> None:
        self._provider = provider
        self._llm = llm
        self.points_well, self.longest_side_px = llm.points_well, llm.longest_side_px

    async def generate(self, instruction: Instruction, image: Image) -> str:
        with plugin_errors("model", self._provider, ModelError):
            if not isinstance(text := await self._llm.generate(instruction, image), str):
                raise TypeError("its reply is not a str")
            return text

    def instruct(self, record: str, problem: str | None) -> Instruction:
        return self._llm.instruct(record, problem)

    def read(self, text: str) -> Reply:
        return self._llm.read(text)
