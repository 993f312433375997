"""Writes a story's book while it is told."""

import asyncio
from collections.abc import Sequence

from goodfellow.tales.family.child import Child
from goodfellow.tales.family.heroes.store import HeroStore
from goodfellow.tales.family.storybook.book import Book, Line, Passage, read_book
from goodfellow.tales.family.storybook.editor import BookEditor, delete_pictures
from goodfellow.tales.studio.hero import Hero


class Scribe:
    """Give it only words that passed the gate, once their step has been played. Async methods raise StorageError."""

    def __init__(self, child: Child, session_id: str) -> None:
        self._child = child
        self._editor = BookEditor(child.store, child.user_id, session_id)
        self._scene = ""
        self._front = Book()
        """Who is in the book. Its pages are only in the store."""
        self._unsaved: list[Passage] = []
        self._starts_over = False
        self._is_open = False
        self._length = 0

    @property
    def likeness(self) -> str:
        return self._front.likeness

    @property
    def puppet(self) -> Hero | None:
        """The child's own hero. A change in the workshop does not change it in mid-story."""
        return self._front.puppet

    def turn_to(self, scene: str, hero: str) -> None:
        self._scene = scene
        if hero != self._front.hero:
            self._front.hero, self._front.hero_scene = hero, scene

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
        await asyncio.to_thread(self._editor.paste, scene, picture)

    async def keep(self, title: str, *, finished: bool, after: int | None = None) -> int:
        """Call it before each saving of the story, the first too, so that a restart between the two loses no page.

        Gives how many passages the book holds, which is saved with the story and given back as `after`. Any beyond
        those are of a step that was written down just before a restart, and has now been played again.
        """
        if not self._is_open:
            await self._open()
        passages, starts_over, front = list(self._unsaved), self._starts_over, self._front.model_copy()
        length = self._length if after is None else after

        def write(book: Book) -> None:
            nonlocal length
            book.title, book.hero, book.hero_scene, book.puppet = title, front.hero, front.hero_scene, front.puppet
            # Whatever another server has added since this one last looked is not this one's to cut.
            kept = [] if starts_over else [*book.passages[:length], *book.passages[max(length, self._length) :]]
            book.passages = [*kept, *passages]
            length = len(book.passages)
            if finished:
                scenes = {passage.scene for passage in book.passages}
                book.pictures = {scene: name for scene, name in book.pictures.items() if scene in scenes}

        if passages or starts_over or finished:
            await asyncio.to_thread(self._editor.revise, write, finished=finished, may_begin=bool(passages))
            self._unsaved, self._starts_over, self._length = self._unsaved[len(passages) :], False, length
        return length

    async def _open(self) -> None:
        """Clear away the books of forgotten stories, and take up this one's if it was begun."""
        store, user_id = self._child.store, self._child.user_id
        await asyncio.to_thread(lambda: delete_pictures(store, store.books.delete_abandoned()))
        saved = read_book(await asyncio.to_thread(store.books.load, user_id, self._editor.session_id))
        if saved and saved.passages:
            self._front = Book(hero=saved.hero, hero_scene=saved.hero_scene, puppet=saved.puppet)
            self._length = len(saved.passages)
        else:
            self._front.puppet = await HeroStore(store, user_id).puppet()
        self._is_open = True
