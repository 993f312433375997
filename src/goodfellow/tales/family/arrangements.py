"""What a grown-up has decided for the whole household: when its day begins, and for how long things are kept."""

from datetime import UTC, date, datetime
from functools import cache
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from goodfellow.core.errors import StorageError
from goodfellow.store.documents import Documents
from goodfellow.tales.frozen import FrozenModel

ARRANGEMENTS_KEY = "family.arrangements"

_time_zones = cache(available_timezones)


def _known_zone(name: str) -> str:
    if name not in _time_zones():
        raise ValueError("it must name a time zone, such as Europe/London")
    return name


class Arrangements(FrozenModel):
    time_zone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    transcript_days: Annotated[int, Field(ge=1, le=365)] = 30
    book_days: Annotated[int, Field(ge=7, le=1825)] = 365

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def today(self) -> date:
        return self.day_of(datetime.now(UTC))


class _Saved(BaseModel):
    format: Literal[1] = 1
    arrangements: Arrangements


def load_arrangements(preferences: Documents) -> Arrangements:
    return arrangements_in(preferences.load(ARRANGEMENTS_KEY))


def arrangements_in(document: str | None) -> Arrangements:
    """Raises StorageError if they cannot be read, since the usual times could delete what was meant to be kept."""
    try:
        return _Saved.model_validate_json(document).arrangements if document else Arrangements()
    except ValidationError:
        raise StorageError("The household's time zone and keeping times cannot be read: restore a backup.") from None


def save_arrangements(preferences: Documents, arrangements: Arrangements) -> None:
    preferences.save(ARRANGEMENTS_KEY, _Saved(arrangements=arrangements).model_dump_json())
