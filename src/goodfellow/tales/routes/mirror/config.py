"""What the page needs to know at run time. Nothing here is a secret."""

from typing import get_args

from pydantic import BaseModel

from goodfellow.tales.family.profile import MAX_NAME_CHARS
from goodfellow.tales.live.plot.tale import Mode
from goodfellow.tales.moves.catalogue import Focus, Ways
from goodfellow.tales.routes.mirror.messages import MAX_TYPED_CHARS
from goodfellow.tales.story.wish import MAX_BANNED_TOPICS, OLDEST, YOUNGEST


class PageConfig(BaseModel):
    modes: tuple[Mode, ...] = get_args(Mode)
    exercise_modes: tuple[Focus, ...] = get_args(Focus)
    ways: tuple[Ways, ...] = get_args(Ways)
    youngest: int = YOUNGEST
    oldest: int = OLDEST
    max_typed_chars: int = MAX_TYPED_CHARS
    max_banned_topics: int = MAX_BANNED_TOPICS
    max_name_chars: int = MAX_NAME_CHARS
