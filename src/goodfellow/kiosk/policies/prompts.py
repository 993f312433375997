"""What a kiosk asks along the way: to start, a language, eat in or take out, points, and whether anyone is there."""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Enter, Fail, Intent, Tap
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.policies.awake import answer_idle_warning, is_idle_warning, is_popup
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import Cue, Meaning, meaning_of, says, squeeze
from goodfellow.kiosk.screen.screen import Screen


def answer_interruption(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    if is_idle_warning(screen):
        return answer_idle_warning(now)
    if is_popup(screen) and screen.says("removal"):
        return answer_removal(now)
    if not screen.is_notice:
        return None
    if (
        screen.says("offer")
        and not _is_about_the_item(now)
        and (declined := now.press("pass", "to decline", "skip", "no", "back"))
    ):
        return declined
    is_question = bool(screen.find("no", "back"))
    intent: Intent = "forward" if is_question and visit.last_intent == "forward" else "pass"
    return now.press(intent, "to close the message", "confirm", "yes", "next", "stay", "back")


def answer_removal(now: Situation) -> Tap | None:
    if not (is_popup(now.screen) and now.screen.says("removal")):
        return None
    if now.visit.last_intent in ("fix_cart", "leave_sheet"):
        return now.press("pass", "to confirm", "yes", "confirm", "remove", "clear")
    return now.press("pass", "to keep the cart", "no", "back")


def start(now: Situation) -> Action | None:
    return now.press("start", "to begin", "start") if now.screen.is_attract else None


def choose_language(now: Situation) -> Action | None:
    screen = now.screen
    languages = screen.find("language")
    if len(languages) < 2 or now.visit.has_chosen("language", screen):
        return None
    has_another_way = now.visit.has_seen_menu or bool(screen.find("start", "dine_in", "dine_out", "checkout", "next"))
    if has_another_way and (now.visit.has_seen_menu or screen.is_attract or any(one.selected for one in languages)):
        return None
    # Where the screen already speaks a language, keep it: the order is understood across languages.
    is_korean = _is_in_korean(screen) if has_another_way else now.visit.order.language == "ko"
    preferred: list[Cue] = ["korean", "english"] if is_korean else ["english", "korean"]
    control = now.usable([language for cue in preferred for language in languages if says(language.label, cue)])
    return Tap(f"Choose the language “{control.label}”.", "language", control) if control else None


def choose_dining(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    select = _dining_select(screen)
    offered = {control.meaning for control in screen.find("dine_in", "dine_out")}
    # Past the cart, the button that is wanted will do even if its opposite could not be read.
    is_enough = visit.last_intent == "forward" and offered == {f"dine_{visit.order.dine}"} and screen.guessed
    delivery = now.usable(screen.find("delivery"))
    if not select and len(offered) + bool(delivery) < 2 and not is_enough:
        return None
    is_too_soon = visit.basket.rows and now.open_wishes and not screen.is_menu and not visit.building
    if is_too_soon or visit.has_chosen("dine", screen):
        return None
    if delivery and visit.consent.wants_delivery:
        return None if delivery.selected else Tap(f"Press “{delivery.label}”, as asked.", "dine", delivery)
    if visit.consent.wants_delivery and visit.order.dine is None and not delivery:
        return Fail("Delivery was asked for, and the kiosk does not offer it.", "lost")
    if visit.order.dine is None:
        return Ask(
            "The kiosk asks where to eat, and the order does not say.", wording.dine_question(visit.order.language)
        )
    meaning: Meaning = "dine_in" if visit.order.dine == "in" else "dine_out"
    if select:
        label = next(label for label in select.part.choices if meaning_of(label) == meaning)
        return None if select.part.text == label else Enter(f"Choose “{label}”.", "dine", select, label)
    if meaning not in offered:
        return None
    has_way_on = screen.is_menu or visit.building or screen.find("checkout", "next", "confirm", "start")
    is_chosen = screen.find(meaning)[0].selected and not all(one.selected for one in screen.find("dine_in", "dine_out"))
    if is_chosen and has_way_on and not screen.guessed:
        return None
    return now.press("dine", "as the order says", meaning)


def go_back_for_dining(now: Situation) -> Action | None:
    """Where to eat was chosen on an earlier screen, and the person has since changed their mind."""
    screen, visit = now.screen, now.visit
    if not visit.has_wrong_dining:
        return None
    why = "to choose again where to eat"
    if not screen.tabs and (back := now.press("to_menu", why, "back", "more")):
        return back
    restart = now.press("fix_cart", why, "home") or now.press("to_menu", why, "back")
    return restart or Fail("There is no way back to where that was chosen.", "dine_fixed")


def answer_anything_else(now: Situation) -> Action | None:
    if not now.screen.asks_for_more:
        return None
    if now.open_wishes:
        return now.press("to_menu", "to order the rest", "more", "yes")
    return now.press("forward", "since that is all", "checkout", "no")


def decline_offer(now: Situation) -> Action | None:
    """Points, coupons, receipts and "would you like fries with that"."""
    screen = now.screen
    if (screen.tabs and not screen.says("offer")) or (screen.rows and screen.find("checkout")):
        return None
    return now.press("pass", "to decline", "skip") or (
        now.press("pass", "to decline", "no") if screen.says("offer") else None
    )


def _is_about_the_item(now: Situation) -> bool:
    """Asking whether to add what was just touched to the cart offers nothing more."""
    building, words = now.visit.building, " ".join(text.text for text in now.screen.root.texts)
    return bool(building and says(words, "putting_in") and squeeze(building.item.name) in squeeze(words))


def _is_in_korean(screen: Screen) -> bool:
    return any(is_hangul(text.text) for text in screen.root.texts if text.meaning != "language")


def _dining_select(screen: Screen) -> Control | None:
    def offers_both(control: Control) -> bool:
        return {"dine_in", "dine_out"} <= {meaning_of(label) for label in control.part.choices}

    return next(filter(offers_both, screen.all_controls), None)
