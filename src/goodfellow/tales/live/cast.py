"""Everything that one story needs, put together."""

import random
from collections.abc import Callable, Collection
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import dataclass, field

from goodfellow.core.errors import StorageError
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.family.preview import Previews
from goodfellow.tales.family.storybook.scribe import Scribe
from goodfellow.tales.family.transcript import Transcript
from goodfellow.tales.live.chores import is_set_within
from goodfellow.tales.live.director import Director
from goodfellow.tales.live.events import Event, StoryEnded
from goodfellow.tales.live.favours import Favours
from goodfellow.tales.live.gemini.port import GeminiAccess
from goodfellow.tales.live.gemini.puck import GeminiPuck, PuckModels
from goodfellow.tales.live.illustrator import Illustrator, Studio
from goodfellow.tales.live.improviser import Improviser
from goodfellow.tales.live.leaving_out import LeavingOut
from goodfellow.tales.live.naming import NAMELESS, Naming
from goodfellow.tales.live.narrator import Narrator
from goodfellow.tales.live.opening import Opening, Request
from goodfellow.tales.live.patience import Patience
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.plot.tale import Bookmark
from goodfellow.tales.live.scenes.asking import Asking
from goodfellow.tales.live.scenes.chapters import Chapters
from goodfellow.tales.live.scenes.drafting import Drafting
from goodfellow.tales.live.scenes.improvising import Improvising
from goodfellow.tales.live.scenes.moving import Moving
from goodfellow.tales.live.scenes.replying import Replying
from goodfellow.tales.live.scenes.rewarding import Rewarding
from goodfellow.tales.live.scenes.writers import FromLibrary, Writers
from goodfellow.tales.live.senses.cues import Inbox
from goodfellow.tales.live.senses.ears import Ears
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.senses.mouth import Mouth
from goodfellow.tales.live.senses.voice import Voice
from goodfellow.tales.live.stage import Announce, Stage
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.talk.conversation import Conversation
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.voice.expecting import Listener
from goodfellow.voice.ports import Speaker, TurnDetector

BEDTIME_PACE = 0.85
_TRANSCRIPT_SAVED_EVERY_S = 10


@dataclass(frozen=True)
class Cast:
    script: Script
    narrator: Callable[[HouseRules], Narrator]
    engine: StoryEngine
    library: FromLibrary
    library_sentences: Collection[str]
    gate: Supply[Gate]
    rules_gate: Gate
    speaker: Supply[Speaker]
    transcriber: Supply[Listener]
    turn_detector: TurnDetector
    studio: Studio
    gemini: GeminiAccess | None = None
    """Only if a grown-up has chosen it."""
    patience: Patience = field(default_factory=Patience)
    dice: random.Random = field(default_factory=random.Random)


class Story:
    """The page's messages go to the mouth, ears, eyes and inbox while `tell` runs."""

    def __init__(
        self,
        cast: Cast,
        request: Request,
        child: Child,
        session_id: str,
        announce: Announce,
        time_is_up: Callable[[], bool],
    ) -> None:
        self._cast = cast
        self._request = request
        self._to_the_page = announce
        self._stage = stage = Stage(self._announce, cast.patience)
        self._bookmark = Bookmark(child.store.stories, child.user_id, session_id)
        self._scribe = Scribe(child, session_id)
        self._transcript = Transcript(child, session_id)
        self._previews = Previews(child)
        self._time_is_up = time_is_up
        self._naming = naming = Naming(cast.script.by_name, request.name)
        self._rewarding = Rewarding(child, session_id, cast.script.asides, stage)
        self.inbox = Inbox()
        self.eyes = Eyes()
        rules = request.rules
        self._gate = Gatekeeper(
            cast.gate, cast.rules_gate, cast.library_sentences, rules.banned_topics, stage, self._transcript
        )
        local = PuckModels(cast.narrator(rules), cast.speaker, cast.transcriber)
        self._gemini = GeminiPuck(cast.gemini, local, self._gate, self.eyes, stage) if cast.gemini else None
        self._players = players = self._gemini.players if self._gemini else local
        # Gemini is sent whatever it must say, and is never told the nickname.
        pace, aloud = BEDTIME_PACE if rules.bedtime else 1, NAMELESS if self._gemini else naming
        self.mouth = Mouth(Voice(players.speaker, stage, pace=pace, naming=aloud), stage, self._note_played, naming)
        self.ears = Ears(cast.turn_detector, players.listener, self.mouth, self.inbox, stage, request.sample_rate_hz)

    async def tell(self) -> None:
        cast, request, stage, rewarding = self._cast, self._request, self._stage, self._rewarding
        script, asides, dice, rules = cast.script, cast.script.asides, cast.dice, request.rules
        async with AsyncExitStack() as held, aclosing(stage.chores):
            held.push_async_callback(self._save_last_words)
            stage.chores.begin(self._keep_transcript())
            stage.chores.begin(self.ears.listen())
            illustrator = Illustrator(cast.studio, self.mouth.voice, stage, self._scribe)
            stage.chores.begin(illustrator.work())
            gate, narrator = self._gate, self._players.narrator
            favours = Favours(rewarding, rules.moves(request.focus), script, gate, self.eyes, dice)
            if self._gemini:
                await held.enter_async_context(aclosing(self._gemini))
                await self._gemini.connect(rules, favours)
            leaving_out = LeavingOut(gate, rules, script)
            opening = Opening(request, script, narrator, gate, leaving_out, self._bookmark, self._previews, stage, dice)
            tale, first_words = await opening.tale()
            improviser = Improviser(narrator, gate, self.mouth.voice, tale, stage)
            writers = Writers(cast.engine, cast.library, gate, asides, stage)
            chapters = Chapters(writers, tale, script, rules, request.focus, stage, dice)
            replying = Replying(improviser, chapters, rewarding, tale, asides, dice)
            talk = Conversation(self.mouth, self.ears, self.inbox, gate, replying, asides, stage, self._transcript)
            asking = Asking(talk, asides, stage, dice)
            director = Director(
                tale=tale,
                request=request,
                script=script,
                talk=talk,
                improvising=Improvising(improviser, asking, talk, tale, dice),
                asking=asking,
                moving=Moving(talk, self.eyes, rewarding, rules, asides, stage, dice),
                drafting=Drafting(talk, writers, asides, stage),
                chapters=chapters,
                favours=favours,
                leaving_out=leaving_out,
                illustrator=illustrator,
                scribe=self._scribe,
                rewarding=rewarding,
                bookmark=self._bookmark,
                stage=stage,
                dice=dice,
                time_is_up=self._time_is_up,
            )
            await director.run(first_words)

    async def _keep_transcript(self) -> None:
        while True:
            await is_set_within(self._transcript.urgent, _TRANSCRIPT_SAVED_EVERY_S)
            async with self._stage.going_on_unsaved():
                await self._transcript.save()

    async def _save_last_words(self) -> None:
        with suppress(StorageError):
            await self._transcript.save()

    def _note_played(self, sentence: str) -> None:
        self._transcript.said("puck", self._naming.shown(sentence))
        if self._gemini:
            self._gemini.note_played(sentence)

    async def _announce(self, event: Event) -> None:
        # The page leaves as soon as it is told, and a grown-up may look at once.
        if isinstance(event, StoryEnded):
            await self._save_last_words()
        if self._gemini:
            self._gemini.note_event(event)
        await self._to_the_page(event)
