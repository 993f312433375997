"""Choosing the written story or chapter that comes nearest to a wish."""

import logging
import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from goodfellow.core.errors import ModelError
from goodfellow.llm.port import Embedder
from goodfellow.tales.data_files import read_toml_folder
from goodfellow.tales.moves.catalogue import allowed_moves
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.library.story import WrittenStory
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.text.topic_words import TopicWords, content_words, singular_words

logger = logging.getLogger(__name__)

_CHIEF_TOPICS = 4
_LESSER_TOPIC = 0.7
# On the scale of a match of meaning or of words, each of which runs from 0 to 1.
_COST_PER_YEAR = 0.1
_COST_OF_WRONG_HOUR = 0.35
_MEANS_BANNED = 0.45


class Library:
    def __init__(self, stories: Sequence[WrittenStory], chapters: Sequence[WrittenStory]) -> None:
        self.stories = stories
        self.chapters = chapters

    @classmethod
    def load(cls) -> Self:
        return cls(_read("stories"), _read("chapters"))

    async def nearest(self, wish: Wish, embedder: Embedder | None) -> Blueprint:
        """Never fails. If every story touches a banned topic, it is one that touches the fewest."""
        candidates = self.chapters if wish.so_far else self.stories
        meanings = await _meanings(candidates, wish, embedder)

        def rank(at: int) -> tuple[int, float, int]:
            story, (to_topic, *to_banned) = candidates[at], meanings[at]
            banned = _banned_words(story, wish) + sum(meaning >= _MEANS_BANNED for meaning in to_banned)
            # Ties fall differently for each wish, so that wishes with no match do not all get the same story.
            return -banned, to_topic + _fit(story, wish), zlib.crc32(ascii((story.title, wish)).encode())

        story = candidates[max(range(len(candidates)), key=rank)]
        allowed = allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime)
        return story.blueprint(allowed, wish.so_far.hero if wish.so_far else story.hero)

    def texts(self) -> list[str]:
        """Every passage of every story in every wording, once each. Chapters are about "our hero"."""
        return list(dict.fromkeys(text for story in (*self.stories, *self.chapters) for text in story.passages()))


def _read(folder: str) -> list[WrittenStory]:
    return [WrittenStory.model_validate(story) for story in read_toml_folder(__package__, folder).values()]


async def _meanings(candidates: Sequence[WrittenStory], wish: Wish, embedder: Embedder | None) -> NDArray[np.float32]:
    """A row for each story: how near it is to the topic, and then to each banned one."""
    asked = [wish.topic, *wish.banned_topics]
    if embedder:
        try:
            vectors = await embedder.embed([*(", ".join(story.topics[:_CHIEF_TOPICS]) for story in candidates), *asked])
            return vectors[: len(candidates)] @ vectors[len(candidates) :].T
        except ModelError as error:
            logger.warning("A library story is chosen by words alone: %s", error)
    return np.zeros((len(candidates), len(asked)), dtype=np.float32)


def _banned_words(story: WrittenStory, wish: Wish) -> int:
    """A word counts twice if it is also among the story's topics."""
    if not (banned := content_words(" ".join(wish.banned_topics))):
        return 0
    return sum(len(banned & content_words(" ".join(texts))) for texts in (story.topics, story.passages()))


def _fit(story: WrittenStory, wish: Wish) -> float:
    topic, names = TopicWords(wish.topic), [singular_words(name) for name in story.topics]
    strength = max(topic.strength(names[:_CHIEF_TOPICS]), _LESSER_TOPIC * topic.strength(names[_CHIEF_TOPICS:]))
    years_out = max(story.ages[0] - wish.age, wish.age - story.ages[1], 0)
    return strength - _COST_PER_YEAR * years_out - _COST_OF_WRONG_HOUR * (story.bedtime != wish.bedtime)
