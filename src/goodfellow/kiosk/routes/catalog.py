"""The devices and models that a caller may choose from. A caller gives a name, and never an address."""

from collections.abc import Sequence
from dataclasses import dataclass

from goodfellow.core.errors import InputError
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.wire.agent import Choices


@dataclass(frozen=True)
class Catalog:
    devices: Sequence[str]
    """The first is the default."""
    models: Sequence[str]

    def device(self, name: str | None) -> str:
        return _among(self.devices, name, "device") if name else self.devices[0]

    def request(self, text: str, choices: Choices) -> Request:
        # Some clients always name a model, and must still work with a server that needs none.
        model = _among(self.models, choices.model, "model") if choices.model and self.models else None
        device = self.device(choices.device)
        return Request(text=text, device=device, model=model, checkout=choices.checkout, pictures=True)


def _among(offered: Sequence[str], name: str, kind: str) -> str:
    if name not in offered:
        raise InputError(f"This server offers no {kind} called “{name}”: choose from {', '.join(offered)}.")
    return name
