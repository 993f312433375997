"""From a model's reply to one of the agent's own actions."""

from PIL.Image import Image

from goodfellow.kiosk.actions import (
    Action,
    Back,
    ChooseItem,
    ConfirmSheet,
    Enter,
    Finish,
    Home,
    Intent,
    LongTap,
    Pick,
    Press,
    Spot,
    Swipe,
    Tap,
    Wait,
    whole_screen,
)
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.learning import learn
from goodfellow.kiosk.memory.testimony import adopt_item
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.policies.vision import intents
from goodfellow.kiosk.policies.vision.picture import on_screen
from goodfellow.kiosk.policies.vision.questions import question_for
from goodfellow.kiosk.policies.vision.reply import OPPOSITE, BadReplyError, Reply
from goodfellow.kiosk.policies.vision.spots import TextReader, scroll_in, snapped, spot_at
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.form import detail_asked_by

UNEXPLAINED: Intent = "told"
_FURTHEST_NAME_SHARE = 0.3


class Grounding:
    """For one screen. `elements` are those that the model was shown by number."""

    def __init__(self, now: Situation, screenshot: Image, elements: list[Control], reader: TextReader) -> None:
        self._now = now
        self._screenshot = screenshot
        self._elements = elements
        self._reader = reader

    async def action_for(self, reply: Reply) -> Action:
        """Raises BadReplyError."""
        now, screen, thought = self._now, self._now.screen, reply.thought
        match reply.action:
            case "CLICK" | "LONG_CLICK" | "INPUT":
                return await self._press(reply)
            case "SWIPE":
                towards = next(towards for finger, towards in OPPOSITE.items() if finger == reply.value)
                scroll = scroll_in(screen, self._box(reply), towards)
                return Swipe(thought, intents.intent_of_swipe(now, scroll), scroll)
            case "BACK":
                is_passing = screen.is_notice or now.visit.is_typing
                intent: Intent = "pass" if is_passing else "leave_sheet" if now.visit.building else "to_menu"
                return Back(thought, intent, whole_screen(screen, "BACK"))
            case "HOME":
                return Home(thought, "leave_sheet" if now.visit.building else "to_menu", whole_screen(screen, "HOME"))
            case "WAIT":
                return Wait(thought, "settle")
            case "INTERRUPT" if not now.visit.is_at_payment(screen):
                return question_for(now, thought, reply.interrupt)
        return Finish(thought, "payment" if screen.offers_payment or now.visit.is_at_payment(screen) else "checkout")

    def _box(self, reply: Reply) -> Box | None:
        if reply.element is not None and 1 <= reply.element <= len(self._elements):
            return self._elements[reply.element - 1].box
        if reply.box_2d is None and reply.element is not None:
            raise BadReplyError(f"there is no element {reply.element}.")
        return on_screen(reply.box_2d, self._now.screen.box) if reply.box_2d else None

    def _field(self) -> Box:
        """Some models touch a field, and then say only what to type."""
        now = self._now
        fields = [one.box for one in now.screen.all_controls if one.part.role in ("field", "select")]
        touches = [past.action.target.box for past in now.past[-1:] if isinstance(past.action, Press)]
        if len(fields) == 1 or touches:
            return fields[0] if len(fields) == 1 else touches[0]
        raise BadReplyError("it does not say which field to type in.")

    async def _press(self, reply: Reply) -> Press:
        screen = self._now.screen
        spot = await spot_at(screen, self._box(reply) or self._field(), reply.label, self._screenshot, self._reader)
        typed = reply.value if reply.action == "INPUT" else None
        self._take_up_card(spot)
        intent = self._intent(spot, typed, reply.item)
        self._follow_choices(intent)
        spot = snapped(spot, screen) if intent == "forward" else spot
        if typed is None:
            return (LongTap if reply.action == "LONG_CLICK" else Tap)(reply.thought, intent, spot)
        detail = detail_asked_by(spot, screen.root)
        given = self._now.visit.consent.details.get(detail) if detail else None
        return Enter(reply.thought, intent, spot, given or typed)

    def _intent(self, spot: Spot, typed: str | None, item: str) -> Intent:
        now = self._now
        intent = intents.intent_of_press(now, spot, typed)
        if intent or now.visit.building or intents.card_at(now, spot) or spot.meaning not in (None, "add", "plus"):
            return intent or UNEXPLAINED
        # The reader saw no card here, which need not mean that there is none.
        for name in filter(None, (self._as_written(item, spot), spot.label)):
            adopt_item(now.visit, name)
            if wish := intents.wish_named(now, name):
                return ChooseItem(wish)
        return UNEXPLAINED

    def _as_written(self, name: str, spot: Spot) -> str | None:
        """The screen's own words for this name, if they stand near the touch."""
        screen = self._now.screen
        reach = max(screen.box.width, screen.box.height) * _FURTHEST_NAME_SHARE
        near = (text.phrase.words for text in screen.root.texts if text.ink.gap_to(spot.box) < reach)
        return next((words for words in near if name_key(words) == name_key(name)), None)

    def _take_up_card(self, spot: Spot) -> None:
        """Options that are on a card belong to an item in hand before any touch has opened it."""
        now = self._now
        card = None if now.visit.building else intents.card_at(now, spot)
        if not card or not card.has_options or not (wish := intents.wish_for(now, card)):
            return
        is_plain_add = card.add and card.add.part is spot.part and not card.quantity
        if wish.options or wish.pending or not is_plain_add:
            learn(now.visit, Wait("", ChooseItem(wish, "card")), now.screen, now.screen)

    def _follow_choices(self, intent: Intent) -> None:
        """Of two wishes for one item, only the options that a model picks say which it is making."""
        visit = self._now.visit
        building = visit.building
        if not building or not isinstance(intent, Pick | ConfirmSheet):
            return
        # The reader sets a count later, in the cart, where it can. A model has promised no such thing.
        visit.atlas.counts_in_cart = False
        picked = {choice for _, choice in building.picked} | ({intent.choice} if isinstance(intent, Pick) else set())
        twins = [wish for wish in visit.order.wishes if wish.item and wish.item.name == building.item.name]
        current = building.wish_in(visit.order)
        if best := max(
            twins,
            key=lambda wish: (
                len(picked & {*wish.options, *wish.without}),
                isinstance(intent, ConfirmSheet) and building.has_made(wish),
                wish is current,
            ),
            default=None,
        ):
            building.aim_at(best, visit.order)
