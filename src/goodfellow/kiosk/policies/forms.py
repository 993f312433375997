"""A name, a table or a phone number comes from the person, and is never made up."""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Enter
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.form import detail_asked_by


def fill_in_form(now: Situation) -> Action | None:
    """Many such fields may be left empty, so the person is asked only once the kiosk has refused to go on."""
    screen, visit = now.screen, now.visit
    if visit.has_seen_menu and now.open_wishes:
        return None
    for field in screen.controls:
        if field.part.text or not now.usable([field]) or not (detail := detail_asked_by(field, screen.root)):
            continue
        if text := visit.consent.details.get(detail):
            return Enter(f"Fill in the {detail} that was given.", "detail", field, text)
        ways_on = screen.find("start", "checkout", "next", "confirm", "commit", "skip", disabled_too=True)
        if ways_on and (
            not any(way.enabled for way in ways_on) or any(visit.presses.was_last_on(screen, way) for way in ways_on)
        ):
            return Ask("The kiosk will not go on without this.", wording.detail_question(detail, visit.order.language))
    return None
