"""One story as it is told: the cast, put together with the director and the senses."""

from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing, suppress

from goodfellow.core.errors import StorageError
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.preview import Previews
from goodfellow.tales.family.storybook.scribe import Scribe
from goodfellow.tales.family.transcript import Transcript
from goodfellow.tales.live.activities.asking import Asking
from goodfellow.tales.live.activities.chapters import Chapters
from goodfellow.tales.live.activities.drafting import Drafting
from goodfellow.tales.live.activities.improvising import Improvising
from goodfellow.tales.live.activities.moving import Moving
from goodfellow.tales.live.activities.replying import Replying
from goodfellow.tales.live.activities.rewarding import Rewarding
from goodfellow.tales.live.activities.writers import Writers
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.director import Director
from goodfellow.tales.live.events import Event, StoryEnded
from goodfellow.tales.live.gemini.puck import GeminiPuck, PuckModels
from goodfellow.tales.live.narration.improviser import Improviser
from goodfellow.tales.live.narrator_requests import NarratorRequests
from goodfellow.tales.live.nickname import NAMELESS, Nicknaming
from goodfellow.tales.live.opening import Opening, StoryRequest
from goodfellow.tales.live.pictures.illustrator import Illustrator
from goodfellow.tales.live.plot.bookmark import Bookmark
from goodfellow.tales.live.senses.cues import Inbox
from goodfellow.tales.live.senses.ears import Ears
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.senses.mouth import Mouth
from goodfellow.tales.live.senses.voice import Voice
from goodfellow.tales.live.stage import Announce, Stage
from goodfellow.tales.live.talk.conversation import Conversation
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.live.tasks import is_set_within
from goodfellow.tales.live.topic_filter import TopicFilter

BEDTIME_PACE = 0.85
_TRANSCRIPT_SAVED_EVERY_S = 10


class Story:
    """The page's messages go to the mouth, ears, eyes and inbox while `tell` runs."""

    def __init__(
        self,
        cast: Cast,
        request: StoryRequest,
        child: Child,
        session_id: str,
        announce: Announce,
        time_is_up: Callable[[], bool],
    ) -> None:
        self._cast = cast
        self._request = request
        self._to_the_page = announce
        self._stage = stage = Stage(self._announce, cast.timeouts)
        self._bookmark = Bookmark(child.store.stories, child.user_id, session_id)
        self._scribe = Scribe(child, session_id)
        self._transcript = Transcript(child, session_id)
        self._previews = Previews(child)
        self._time_is_up = time_is_up
        self._naming = naming = Nicknaming(cast.script.by_name, request.name)
        self._rewarding = Rewarding(child, session_id, cast.script.stock, stage)
        self.inbox = Inbox()
        self.eyes = Eyes()
        rules = request.rules
        self._gate = Gatekeeper(
            cast.gate, cast.rules_gate, cast.library_sentences, rules.banned_topics, stage, self._transcript
        )
        local = PuckModels(cast.narrator(rules), cast.speaker, cast.transcriber)
        self._gemini = GeminiPuck(cast.gemini, local, self._gate, self.eyes, stage) if cast.gemini else None
        self._models = models = self._gemini.models if self._gemini else local
        # Gemini is sent whatever it must say, and is never told the nickname.
        pace, aloud = BEDTIME_PACE if rules.bedtime else 1, NAMELESS if self._gemini else naming
        self.mouth = Mouth(Voice(models.speaker, stage, pace=pace, naming=aloud), stage, self._note_played, naming)
        self.ears = Ears(cast.turn_detector, models.listener, self.mouth, self.inbox, stage, request.sample_rate_hz)

    async def tell(self) -> None:
        cast, request, stage, rewarding = self._cast, self._request, self._stage, self._rewarding
        script, stock, dice, rules = cast.script, cast.script.stock, cast.dice, request.rules
        async with AsyncExitStack() as held, aclosing(stage.tasks):
            held.push_async_callback(self._save_last_words)
            stage.tasks.begin(self._keep_transcript())
            stage.tasks.begin(self.ears.listen())
            illustrator = Illustrator(cast.studio, self.mouth.voice, stage, self._scribe)
            stage.tasks.begin(illustrator.work())
            gate, narrator = self._gate, self._models.narrator
            requests = NarratorRequests(rewarding, rules.moves(request.focus), script, gate, self.eyes, dice)
            if self._gemini:
                await held.enter_async_context(aclosing(self._gemini))
                await self._gemini.connect(rules, requests)
            topic_filter = TopicFilter(gate, rules, script)
            opening = Opening(
                request, script, narrator, gate, topic_filter, self._bookmark, self._previews, stage, dice
            )
            tale, first_words = await opening.tale()
            improviser = Improviser(narrator, gate, self.mouth.voice, tale, stage)
            writers = Writers(cast.engine, cast.library, gate, stock, stage)
            chapters = Chapters(writers, tale, script, rules, request.focus, stage, dice)
            replying = Replying(improviser, chapters, rewarding, tale, stock, dice)
            talk = Conversation(self.mouth, self.ears, self.inbox, gate, replying, stock, stage, self._transcript)
            asking = Asking(talk, stock, stage, dice)
            director = Director(
                tale=tale,
                request=request,
                script=script,
                talk=talk,
                improvising=Improvising(improviser, cast.idea_finder, asking, talk, tale, stage, dice),
                asking=asking,
                moving=Moving(talk, self.eyes, rewarding, rules, stock, stage, dice),
                drafting=Drafting(talk, writers, stock, stage),
                chapters=chapters,
                requests=requests,
                topic_filter=topic_filter,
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
