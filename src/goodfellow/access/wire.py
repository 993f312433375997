"""The JSON bodies of the access routes."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from goodfellow.store.access.keys import Kind

MAX_NAME_CHARS = 60


def _digits(typed: str) -> str:
    # A Korean or Japanese keyboard may type full-width digits.
    pin = unicodedata.normalize("NFKC", typed).strip()
    if not re.fullmatch(r"[0-9]{4,12}", pin):
        raise ValueError("it must be 4 to 12 digits")
    return pin


Digits = Annotated[str, AfterValidator(_digits)]


class PinEntry(BaseModel):
    pin: Digits


class PinChoice(BaseModel):
    pin: Digits
    current: Digits | None = None


class PinState(BaseModel):
    is_set: bool
    unlocked_s: int
    """How much longer this browser stays unlocked. 0 while it is locked."""


class SignIn(BaseModel):
    code: str = Field(max_length=1000)
    """A pairing code, or a token."""
    name: str = Field("", max_length=MAX_NAME_CHARS)


class SessionInfo(BaseModel):
    """How the caller came in, and whom it can invite."""

    key_id: str | None
    kiosks: list[str]
    can_pair: bool
    """Whether another device has an address at which to reach this server."""


class InvitationRequest(BaseModel):
    kiosk: str | None = None


class Invitation(BaseModel):
    code: str
    address: str
    qr_image: str
    expires_in_s: int


class ListedKey(BaseModel):
    key_id: str
    kind: Kind
    kiosk: str | None
    name: str
    created_at: datetime
