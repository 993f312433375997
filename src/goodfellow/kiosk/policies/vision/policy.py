"""The vision-language-action loop: screenshot, order and outcomes go in; thought, action and box come out."""

import asyncio
from collections.abc import Hashable
from dataclasses import replace

from PIL.Image import Image

from goodfellow.core.errors import ModelError
from goodfellow.kiosk.actions import Action, ChooseItem, Fail, Press, Wait
from goodfellow.kiosk.memory import testimony
from goodfellow.kiosk.order.replies.picking import pick
from goodfellow.kiosk.policies.checkout import stop_at_payment
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.policies.vision.briefing import briefing_for
from goodfellow.kiosk.policies.vision.grounding import UNEXPLAINED, Grounding
from goodfellow.kiosk.policies.vision.history import History, described, move_of
from goodfellow.kiosk.policies.vision.llm import BaseLLM
from goodfellow.kiosk.policies.vision.picture import elements_of, is_blank, prepared
from goodfellow.kiosk.policies.vision.reply import BadReplyError, Cart
from goodfellow.kiosk.policies.vision.review import Objection, review
from goodfellow.kiosk.policies.vision.spots import TextReader
from goodfellow.kiosk.screen.screen import Screen

_TRIES_FOR_A_REPLY = 3
_MOST_REFUSALS_IN_A_ROW = 3
_BLANK_LOOKS = 2


class VisionPolicy:
    """For one run."""

    def __init__(self, llm: BaseLLM, reader: TextReader, timeout_s: float) -> None:
        self._llm = llm
        self._reader = reader
        self._timeout_s = timeout_s
        self._history = History()
        self._refused: list[Hashable] = []
        self._proposed_on: Screen | None = None
        self._could_fill_a_cart = False

    async def __call__(self, now: Situation) -> Action:
        self.catch_up(now)
        return await self.decide(now)

    def catch_up(self, now: Situation) -> None:
        """Gives the visit what the model's last action means for it. This comes before any policy decides."""
        done, visit = self._history.catch_up(now), now.visit
        if isinstance(done, Press) and (before := self._proposed_on):
            if done.intent == UNEXPLAINED and self._could_fill_a_cart:
                testimony.note_blind_touch(visit, before, now.screen)
            elif isinstance(done.intent, ChooseItem) and not (before.cards or before.rows):
                testimony.note_missed_card(visit, before, now.screen)
        testimony.claim_rows(visit)
        # An option that the person picked at the model's question is no stray, though their order never named it.
        choices = [choice.name for item in visit.menu.items for group in item.options for choice in group.choices]
        replies = [answer.reply for answer in visit.talk if answer.question.topic == "model"]
        visit.basket.defaults |= {choice for reply in replies if (choice := pick(reply, sorted(set(choices))))}

    async def decide(self, now: Situation, stuck: str | None = None) -> Action:
        """`stuck` is why the reader has handed over. Raises ModelError."""
        if not now.visit.is_at_payment(now.screen) and (ending := stop_at_payment(now)):
            return ending  # Whether an order has gone is not for a model to say.
        screenshot = await now.picture()
        if is_blank(screenshot):
            is_early = now.visit.idle_looks < _BLANK_LOOKS
            return Wait("The screen is blank.", "settle") if is_early else Fail("The screen stays blank.", "blank")
        action = await self._proposal(now, screenshot, stuck)
        now = replace(now)  # The reply may have added to the visit, so nothing worked out before it is kept.
        move = move_of(now, action, screenshot)
        verdict = review(now, action)
        if verdict is action and self._history.would_circle(action, move):
            verdict = Objection("That has been tried twice here and led nowhere. Do something else, or ask.")
        if isinstance(verdict, Objection):
            if not (verdict.if_insisted and move in self._refused):
                return self._refuse(action, move, verdict)
            verdict = verdict.if_insisted
        self._refused.clear()
        self._proposed_on, self._could_fill_a_cart = now.screen, _may_fill_a_cart(now)
        self._history.proposed(verdict, move if verdict is action else None)
        return verdict

    async def _proposal(self, now: Situation, screenshot: Image, stuck: str | None) -> Action:
        llm, problem = self._llm, None
        elements = [] if llm.points_well else elements_of(now.screen)
        image = await asyncio.to_thread(prepared, screenshot, now.screen.box, elements, llm.longest_side_px)
        record = briefing_for(now, self._history, elements, stuck)
        for _ in range(_TRIES_FOR_A_REPLY):
            try:
                async with asyncio.timeout(self._timeout_s):
                    text = await llm.generate(llm.instruct(record, problem), image)
            except TimeoutError as error:
                raise ModelError(f"The vision model did not reply within {self._timeout_s:g} seconds.") from error
            try:
                reply = llm.read(text)
                _take_in(now, reply.cart)
                action = await Grounding(now, screenshot, elements, self._reader).action_for(reply)
                return action if action.thought else _with_a_thought(action)
            except BadReplyError as error:
                problem = str(error)
        raise ModelError(f"The vision model gave {_TRIES_FOR_A_REPLY} replies in a row that were of no use: {problem}")

    def _refuse(self, action: Action, move: Hashable, objection: Objection) -> Action:
        self._history.refused(action, objection.reason)
        self._refused.append(move)
        thought = f"The model's {described(action)} is refused. {objection.reason}"
        if len(self._refused) <= _MOST_REFUSALS_IN_A_ROW:
            return Wait(thought, "reconsider")
        self._refused.clear()
        return Fail(thought, objection.failure.trouble if objection.failure else "lost")


def _take_in(now: Situation, cart: Cart | None) -> None:
    """Where the reader has a cart that adds up, its reading stands."""
    basket = now.visit.basket
    is_settled = basket.total is not None and all(match.item for match in now.matches)
    if cart and not is_settled and not now.visit.building:
        testimony.read_cart(now.visit, now.screen, [(line.item, line.quantity) for line in cart.lines], cart.total)
    testimony.adopt_options(now.visit)


def _may_fill_a_cart(now: Situation) -> bool:
    """Not on the way in, where words are to be seen and no prices."""
    texts = now.screen.root.texts
    is_priced = any(text.phrase.prices for text in texts)
    return not now.screen.is_attract and (now.visit.has_seen_menu or is_priced or not texts)


def _with_a_thought(action: Action) -> Action:
    return replace(action, thought=f"The model chose {described(action)}.")
