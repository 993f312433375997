"""The story engine: its models, and where its agents run."""

from typing import Annotated

from pydantic import Field
from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import LOCAL, AgentAddress, Emails, ModelName, Secret


class StorySettings(BaseSettings):
    story_seconds: Annotated[float, Field(ge=1, le=3600)] | None = None
    orchestrator_url: AgentAddress | None = None
    seeker_url: AgentAddress = "http://127.0.0.1:8001"
    guardian_url: AgentAddress = "http://127.0.0.1:8002"
    storysmith_url: AgentAddress = "http://127.0.0.1:8003"
    agent_secret: Secret | None = None
    agent_callers: Emails = ()

    model_name: ModelName = Field(default=LOCAL, validation_alias="MODEL_NAME")
    model_name_flash: ModelName = Field(default=LOCAL, validation_alias="MODEL_NAME_FLASH")

    @property
    def writes_locally(self) -> bool:
        return self.model_name == LOCAL

    @property
    def uses_local_model(self) -> bool:
        return LOCAL in (self.model_name, self.model_name_flash)
