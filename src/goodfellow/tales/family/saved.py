"""Reading a JSON document from the store, which a damaged disk or a later release may have left unreadable."""

import logging
from typing import TypeVar

from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)

logger = logging.getLogger(__name__)


def read_saved(model: type[Model], document: str | None, warning: str) -> Model | None:
    """None if there is no document. Also if it cannot be read, and then the warning is logged."""
    try:
        return model.model_validate_json(document) if document else None
    except ValidationError:
        logger.warning("%s", warning)
        return None
