"""Tales: how many stories are told at once, the story models, and where the agents run."""

from typing import Annotated

from pydantic import Field
from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import LOCAL_MODEL, Emails, ModelName, Secret, SecureAddress


class StorySettings(BaseSettings):
    max_stories: Annotated[int, Field(ge=1, le=10_000)] | None = None
    story_seconds: Annotated[float, Field(ge=1, le=3600)] | None = None
    orchestrator_url: SecureAddress | None = None
    seeker_url: SecureAddress = "http://127.0.0.1:8001"
    guardian_url: SecureAddress = "http://127.0.0.1:8002"
    storysmith_url: SecureAddress = "http://127.0.0.1:8003"
    agent_secret: Secret | None = None
    agent_callers: Emails = ()

    model_name: ModelName = Field(default=LOCAL_MODEL, validation_alias="MODEL_NAME")
    model_name_flash: ModelName = Field(default=LOCAL_MODEL, validation_alias="MODEL_NAME_FLASH")

    @property
    def writes_locally(self) -> bool:
        return self.model_name == LOCAL_MODEL

    @property
    def uses_local_model(self) -> bool:
        return LOCAL_MODEL in (self.model_name, self.model_name_flash)
