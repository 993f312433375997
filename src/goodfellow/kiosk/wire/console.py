"""The JSON that only the console and the customer's view use."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from goodfellow.kiosk.order.names import MOST_CHARACTERS
from goodfellow.kiosk.order.talk.asides import Aside
from goodfellow.kiosk.report import Status
from goodfellow.kiosk.wire.agent import Described, Id, Text, ThreadId


class ListedOrder(BaseModel):
    thread_id: str
    instruction: str
    device: str
    status: Status
    started_at: datetime


class CallBody(BaseModel):
    device: Id
    thread_id: ThreadId | None = None


class StaffCall(Described):
    device: str
    thread_id: str | None
    called_at: datetime
    webhook: Literal["sending", "sent", "failed"] | None
    reached: bool = False
    """Whether a console is open to ring, or the webhook has been told."""


class Overview(BaseModel):
    devices: tuple[str, ...]
    models: tuple[str, ...]
    orders: tuple[ListedOrder, ...]
    calls: tuple[StaffCall, ...]


class AsideBody(BaseModel):
    device: Id
    words: Annotated[Text, Field(max_length=MOST_CHARACTERS)]


class AsideFound(Described):
    aside: Aside | None
    is_yes_or_no: bool
    """Whether the words can only be an answer."""


class NicknameBody(BaseModel):
    nickname: Text
    item: Text


class Nickname(BaseModel):
    nickname: str
    item: str


class NicknameList(Described):
    nicknames: tuple[Nickname, ...]
    items: tuple[str, ...]
    """What has been seen of the device's menu."""
