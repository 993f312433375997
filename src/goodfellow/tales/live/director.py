"""The director owns a story's state. It plays one step at a time, and saves the story after each."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never

from goodfellow.core.errors import InputError
from goodfellow.tales.family.family import OUT_OF_TIME
from goodfellow.tales.family.storybook.scribe import Scribe
from goodfellow.tales.live import events
from goodfellow.tales.live.activities.asking import Asking
from goodfellow.tales.live.activities.chapters import Chapters
from goodfellow.tales.live.activities.drafting import Drafting
from goodfellow.tales.live.activities.improvising import Improvising
from goodfellow.tales.live.activities.moving import Moving
from goodfellow.tales.live.activities.rewarding import Rewarding
from goodfellow.tales.live.narrator_requests import NarratorRequests
from goodfellow.tales.live.opening import StoryRequest
from goodfellow.tales.live.pictures.illustrator import Illustrator
from goodfellow.tales.live.plot.bookmark import Bookmark
from goodfellow.tales.live.plot.script import Script, stock_line
from goodfellow.tales.live.plot.steps import Ask, Care, Challenge, Choose, Improvise, Ritual, Step, Tell, steps_of
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.senses.lines import Lines
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import QUESTION_SENTENCES, Conversation, TooScaryError
from goodfellow.tales.live.talk.gatekeeper import GateDownError
from goodfellow.tales.live.topic_filter import TopicFilter
from goodfellow.tales.story.engine import Drafted
from goodfellow.tales.story.wish import MAX_TOPIC_CHARS, Wish
from goodfellow.tales.text.sentences import split_sentences

# The last beat and the farewell.
_STEPS_OF_AN_ENDING = 2


@dataclass
class Director:
    """Playing a step gives the steps that take its place, which are usually none."""

    tale: Tale
    request: StoryRequest
    script: Script
    talk: Conversation
    improvising: Improvising
    asking: Asking
    moving: Moving
    drafting: Drafting
    chapters: Chapters
    requests: NarratorRequests
    topic_filter: TopicFilter
    illustrator: Illustrator
    scribe: Scribe
    rewarding: Rewarding
    bookmark: Bookmark
    stage: Stage
    dice: random.Random
    time_is_up: Callable[[], bool]

    async def run(self, first_words: str) -> None:
        await self.rewarding.show_energy()
        await self._save()
        await self.topic_filter.of_the_picture(self.tale)
        self._set_scene(None)
        self.stage.tasks.begin(self._draw_on_request())
        for step in self.tale.steps[:1]:
            self._rehearse(step)
        with suppress(TooScaryError):
            await self.talk.say(first_words, firmly=True)
        steps = self.tale.steps
        while steps:
            if self.time_is_up():
                await self._wind_up()
            # The next step is made ready, or has an answer written into it, while this one is played.
            steps[:2] = [await self.topic_filter.of(step) for step in steps[:2]]
            self._set_scene(steps[0].scene)
            self._look_ahead()
            try:
                # A chapter must not come between a step and what follows from it.
                steps[:1] = await self._play(steps[0]) or self.chapters.steps_due() or await self._requests_due()
            except TooScaryError:
                await self._leave_out_the_scary_part()
            except GateDownError as error:
                await self._turn_to_the_library(error)
            await self._save()
        with suppress(TooScaryError):
            await self.rewarding.award_badges(self.talk)
        await self.stage.announce(events.StoryEnded())

    async def _play(self, step: Step) -> list[Step]:
        match step:
            case Tell():
                await self.talk.speak(lines := Lines(await self._sentences_of(step)))
                if not step.own or step.text in (self.script.stock.cosy_ending, self.script.stock.winding_up):
                    self.scribe.told(lines.played)
            case Challenge():
                asked = await self.moving.challenge(step, await self._sentences_of(step))
                self.scribe.told(asked[:-QUESTION_SENTENCES], move=asked[-QUESTION_SENTENCES:])
            case Choose():
                return [await self._choose(step)]
            case Ask():
                self.scribe.told(split_sentences(step.text), chosen=await self.improvising.ask(step))
            case Improvise():
                self.scribe.told(await self.improvising.tell(step))
            case Care():
                await self.talk.send_to_a_grown_up(step.answer)
            case Ritual():
                return await self._perform(step)
            case _:
                assert_never(step)
        return []

    async def _perform(self, ritual: Ritual) -> list[Step]:
        match ritual.kind:
            case "draft":
                return await self._draft()
            case "wake":
                await self.drafting.sleep_until_woken(self.tale.title)
            case "warm_up":
                await self.moving.warm_up()
            case "soothe":
                await self._soothe()
            case _:
                assert_never(ritual.kind)
        return []

    async def _choose(self, step: Choose) -> Step:
        outcomes = {option.label: option.outcome for option in step.options}
        sentences = await self._sentences_of(step)
        label = await self.asking.for_choice(sentences, tuple(outcomes))
        if label is None:
            await self.talk.say(self.script.stock.own_choice)
            label = self.dice.choice(list(outcomes))
        self.scribe.told(sentences, chosen=label)
        return Tell(text=outcomes[label])

    async def _draft(self) -> list[Step]:
        drafted = await self.drafting.draft(self._wish())
        self.tale.idea = None
        if drafted.needs_grown_up:
            self.scribe.start_over()
            await self.stage.announce(events.ThinkingBegan())
            return [Care(answer=drafted.note or ""), self.script.topic, Ritual(kind="draft")]
        return [
            Ritual(kind="wake", scene=drafted.blueprint.beats[0].scene),
            Ritual(kind="warm_up"),
            *await self._adopt(drafted),
        ]

    async def _soothe(self) -> None:
        stock = self.script.stock
        label = await self.asking.for_choice(split_sentences(stock.soothing), (stock.go_on, stock.cosy))
        if label != stock.go_on:
            self._end_cosily()

    async def _leave_out_the_scary_part(self) -> None:
        await self.stage.announce(events.ThinkingBegan())
        step = self.tale.steps[0]
        if step.kind == "soothe":
            self._end_cosily()
            del self.tale.steps[0]
        elif isinstance(step, Ask | Care | Ritual) or len(self.tale.steps) == 1:
            with suppress(TooScaryError):
                await self.talk.say(self.script.stock.reassurance, firmly=True)
        else:
            self.tale.steps[0], self.tale.idea = Ritual(kind="soothe", scene=self.script.stock.cosy_scene), None

    def _end_cosily(self) -> None:
        self.chapters.give_up()
        farewell = self.script.farewell(bedtime=self.request.rules.bedtime)
        self.tale.steps[1:] = [stock_line(self.script.stock.cosy_ending), farewell]

    async def _wind_up(self) -> None:
        """The story goes straight to its ending. One that has no hero yet, or was never woken, is left as it is."""
        stock, steps = self.script.stock, self.tale.steps
        farewell = stock_line(stock.last_farewell)
        if steps[-1] == farewell or isinstance(steps[0], Care):
            return
        self.chapters.give_up()
        if not self.tale.title or any(step.kind == "wake" for step in steps):
            with suppress(TooScaryError):
                await self.talk.say(stock.no_time, firmly=True)
            raise InputError(OUT_OF_TIME)
        if len(steps) > _STEPS_OF_AN_ENDING:
            last_beat = steps[-_STEPS_OF_AN_ENDING]
            has_ending = self.tale.drafted and isinstance(last_beat, Tell) and not last_beat.own
            steps[:-1] = [stock_line(stock.winding_up), last_beat if has_ending else stock_line(stock.cosy_ending)]
        steps[-1] = farewell

    async def _turn_to_the_library(self, error: GateDownError) -> None:
        await self.stage.report(error)
        self.chapters.give_up()
        self.tale.steps[:] = await self._adopt(await self.drafting.writers.from_library(self._wish()))

    async def _adopt(self, drafted: Drafted) -> list[Step]:
        self.tale.drafted, self.tale.title, self.tale.hero = True, drafted.blueprint.title, drafted.blueprint.hero
        notes = [await self._vetted(drafted.note)] if drafted.note else []
        return [*notes, *steps_of(drafted.blueprint), self.script.farewell(bedtime=self.request.rules.bedtime)]

    async def _vetted(self, note: str) -> Tell:
        try:
            return stock_line(" ".join(await self.talk.gate.cleared(note)))
        except GateDownError:
            return stock_line(self.script.stock.from_the_library)

    def _wish(self) -> Wish:
        topic = self.tale.idea or self.dice.choice(self.script.topic.suggestions)
        return self.request.rules.wish(topic[:MAX_TOPIC_CHARS], self.request.focus)

    async def _sentences_of(self, step: Tell | Choose | Challenge) -> list[str]:
        if step.own:
            return split_sentences(step.text)
        return await self.talk.gate.cleared(step.text, before=self.talk.last_told)

    async def _requests_due(self) -> list[Step]:
        if self.requests.take_badge_request():
            await self.rewarding.award_badges(self.talk)
        return self.requests.steps_due(self.tale.steps)

    async def _draw_on_request(self) -> None:
        while True:
            self._set_scene(await self.requests.next_scene())

    def _set_scene(self, scene: str | None) -> None:
        tale = self.tale
        tale.scene = scene or tale.scene
        if tale.scene:
            self.illustrator.draw_story_scene(tale.scene, tale.hero)

    def _look_ahead(self) -> None:
        """Get the next step's words ready while this one is played."""
        match self.tale.steps[:2]:
            case [Challenge(), Improvise() as then]:
                self.improvising.write_ahead(then)
            case [_, then]:
                self._rehearse(then)
        if isinstance(step := self.tale.steps[0], Choose):
            self.talk.mouth.voice.rehearse(*(split_sentences(option.outcome)[0] for option in step.options))

    def _rehearse(self, step: Step) -> None:
        if isinstance(step, Tell | Choose | Challenge | Ask):
            self.talk.mouth.voice.rehearse(*split_sentences(step.text)[:1])
        elif step.kind == "warm_up":
            self.talk.mouth.voice.rehearse(*split_sentences(self.script.stock.warm_up)[:1])

    async def _save(self) -> None:
        tale = self.tale
        async with self.stage.going_on_unsaved():
            tale.in_book = await self.scribe.keep(tale.title, finished=not tale.steps, after=tale.in_book)
        async with self.stage.going_on_unsaved():
            await self.bookmark.keep(tale)
