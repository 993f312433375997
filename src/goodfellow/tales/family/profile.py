"""What a grown-up has said about one child. It is the only source of a story's rules."""

import unicodedata
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from goodfellow.core.errors import InputError
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.moves.catalogue import Ways
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.story.wish import Age, BannedTopics

MAX_NAME_CHARS = 30
MAX_DAILY_MINUTES = 600

_JOINERS = " -.'\u2019"
_EMOJI_PARTS = "\u200d\u20e3\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"

_word_rules = cache(RuleGate)


def _is_decoration(char: str) -> bool:
    return char in _EMOJI_PARTS or unicodedata.category(char) == "So"


def _tidy_name(text: str) -> str:
    """A voice reads brackets and the like as orders of its own."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not all(char in _JOINERS or _is_decoration(char) or unicodedata.category(char)[0] in "LMN" for char in name):
        raise ValueError("it may hold only letters, digits, emoji, spaces, hyphens, full stops and apostrophes")
    if name and not any(char.isalpha() for char in name):
        raise ValueError("it needs a letter")
    return name


def _not_empty(name: str) -> str:
    if not name:
        raise ValueError("it is empty")
    return name


_Name = Annotated[str, Field(max_length=MAX_NAME_CHARS), AfterValidator(_tidy_name)]


class Nickname(FrozenModel):
    nickname: Annotated[_Name, AfterValidator(_not_empty)]
    pronunciation: _Name = ""
    """The nickname spelt as it sounds, if Puck would get it wrong."""

    @property
    def spoken(self) -> str:
        name = self.pronunciation or self.nickname
        return " ".join("".join(" " if _is_decoration(char) else char for char in name).split())

    async def check(self) -> None:
        """Raises InputError unless Puck can say it. Any name may be shown, since a grown-up chose it.

        The gate's model would refuse real names that look like something else, so only its word rules are asked.
        """
        verdict = await _word_rules().judge("puck", f"Hello there, {self.spoken}!")
        if verdict.reason == "unreadable":
            raise InputError("Puck reads only English letters: add how to say the nickname, spelt as it sounds.")
        if not verdict.safe:
            raise InputError("The safety gate takes that for an English word: add how to say it, spelt another way.")


class Profile(Nickname):
    age: Age = 6
    ways: Ways = "any"
    banned_topics: BannedTopics = ()
    daily_minutes: Annotated[int, Field(ge=1, le=MAX_DAILY_MINUTES)] | None = None
    """Of stories, not counting pauses."""

    def rules(self, *, bedtime: bool = False) -> HouseRules:
        return HouseRules(age=self.age, ways=self.ways, bedtime=bedtime, banned_topics=self.banned_topics)


class SavedProfile(BaseModel):
    format: Literal[1] = 1
    profile: Profile
