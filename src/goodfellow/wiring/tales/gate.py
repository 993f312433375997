"""The safety gate."""

import asyncio

from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.safety.model_gate import ModelGate
from goodfellow.wiring.models import Models


async def safety_gate(models: Models) -> Gate:
    """Raises ModelError if its model cannot be had."""
    return await asyncio.to_thread(ModelGate, await models.gate_encoder(), models.embedder)
