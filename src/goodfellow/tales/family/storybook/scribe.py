"""Writes a story's book while it is told."""

import asyncio
from collections.abc import Iterable, Sequence

from goodfellow.tales.family.child import Child
from goodfellow.tales.family.heroes import HeroKeeper
from goodfellow.tales.family.storybook.binding import Binding, delete_pictures
from goodfellow.tales.family.storybook.book import Book, Line, Passage
from goodfellow.tales.studio.hero import Hero


class Scribe:
    """Give it only words that passed the gate, once their step has been played. Async methods raise StorageError."""

    def __init__(self, child: Child, session_id: str) -> None:
        self._heroes = HeroKeeper(child.store, child.user_id)
        self._puppet: Hero | None = None
        self._binding = Binding(child.store, child.user_id, session_id)
        self._scene = ""
        self._unsaved: list[Passage] = []
        self._starts_over = False
        self._has_swept = False

    async def puppet(self) -> Hero | None:
        """The child's own hero. A change in the workshop does not change it in mid-story."""
        self._puppet = self._puppet or await self._heroes.puppet()
        return self._puppet

    def turn_to(self, scene: str) -> None:
        self._scene = scene

    def told(self, sentences: Sequence[str], *, chosen: str = "", move: Sequence[str] = ()) -> None:
        """One step: its sentences, and then what was chosen or the sentences that asked for a move."""
        lines = (
            *(Line(kind="story", text=text) for text in sentences),
            *(Line(kind="move", text=text) for text in move),
            *([Line(kind="choice", text=chosen)] if chosen else []),
        )
        if lines:
            self._unsaved.append(Passage(scene=self._scene, lines=lines))

    def start_over(self) -> None:
        """Strike out everything so far."""
        self._unsaved, self._starts_over = [], True

    async def paste(self, scene: str, picture: bytes) -> None:
        await asyncio.to_thread(self._binding.paste, scene, picture)

    async def keep(self, title: str, hero: str, *, finished: bool) -> None:
        """Call it just before the story itself is saved, so that a restart between the two loses no page."""
        passages, starts_over, puppet = list(self._unsaved), self._starts_over, await self.puppet()

        def write(book: Book) -> None:
            book.title, book.hero, book.puppet = title, hero, puppet
            book.passages = [] if starts_over else book.passages
            book.passages += _without_repeat(passages, book.passages[-1:])
            if finished:
                scenes = {passage.scene for passage in book.passages}
                book.pictures = {scene: name for scene, name in book.pictures.items() if scene in scenes}

        if not self._has_swept:
            store = self._binding.store
            await asyncio.to_thread(lambda: delete_pictures(store, store.books.delete_abandoned()))
            self._has_swept = True
        if passages or starts_over or finished:
            await asyncio.to_thread(self._binding.revise, write, finished=finished, may_begin=bool(passages))
            self._unsaved, self._starts_over = self._unsaved[len(passages) :], False


def _without_repeat(passages: list[Passage], last: list[Passage]) -> Iterable[Passage]:
    """A step is played twice if the story stopped after its page was saved, and before its place was."""
    return passages[1:] if passages[:1] == last else passages
