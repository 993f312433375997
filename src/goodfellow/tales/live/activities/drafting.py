"""The wait for a story in Agent mode, and waking Puck when it is over."""

import asyncio
from dataclasses import dataclass

from goodfellow.tales.live import events
from goodfellow.tales.live.activities.writers import Writers
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import NOTHING, Conversation
from goodfellow.tales.live.talk.understanding import Answer, Expecting
from goodfellow.tales.story.engine import AgentName, Drafted
from goodfellow.tales.story.wish import Wish


@dataclass(frozen=True)
class Drafting:
    talk: Conversation
    writers: Writers
    stock: StockLines
    stage: Stage

    async def draft(self, wish: Wish) -> Drafted:
        """Puck says what each agent is doing, and still listens for a child who needs something."""
        loop = asyncio.get_running_loop()
        first_reports = {agent: loop.create_future() for agent in self.stock.at_work}

        def note_report(agent: AgentName) -> None:
            if (report := first_reports.get(agent)) and not report.done():
                report.set_result(None)

        await self.stage.announce(events.DraftingBegan())
        work = self.stage.tasks.begin(self.writers.draft(wish, note_report))
        try:
            await self.talk.say(self.stock.drafting, until=[work], firmly=True)
            while not work.done():
                if agent := next((agent for agent, report in first_reports.items() if report.done()), None):
                    del first_reports[agent]
                    await self.talk.say(self.stock.at_work[agent], firmly=True)
                else:
                    await self.talk.hear(NOTHING, self.stage.timeouts.engine_s, until=[work, *first_reports.values()])
            return work.result()
        finally:
            work.cancel()

    async def sleep_until_woken(self, title: str) -> None:
        """Puck does not call out again: a child who has wandered off is not nudged back."""
        expecting = Expecting((self.stock.wake,))
        await self.stage.announce(events.StoryDrafted(title=title, wake=self.stock.wake))
        ready = self.stock.drafted if self.talk.ears.working else self.stock.drafted_unheard
        woken = await self.talk.say(ready, expecting, firmly=True)
        async with self.stage.waiting_for_someone():
            while not isinstance(woken, Answer):
                reply = await self.talk.hear(expecting, self.stage.timeouts.pause_s)
                woken = reply if isinstance(reply, Answer) else None
        await self.stage.announce(events.ThinkingBegan())
        await self.talk.say(self.stock.woken, firmly=True)
