"""What a screen's own words say is at stake: money, or an order that is about to go or has gone."""

import re

from goodfellow.kiosk.screen.lexicon import says, squeeze
from goodfellow.kiosk.screen.phrases import read_phrase
from goodfellow.kiosk.screen.screen import Screen

_MASKED_NUMBER = re.compile(r"[*•●·]{4}[ -]?\d{4}|\d{4}[ -]?[*•●]{4}")
_SENTENCE_ENDS = re.compile(r"(?<=[.!?])\s+")


def payment_signs(screen: Screen) -> set[str]:
    """The words that ask for a card, or name a means of payment that the kiosk already holds."""
    return {
        squeeze(words)
        for words in screen.prose
        if says(words, "card_prompt") or says(words, "held_means") or _is_a_masked_card(words)
    }


def asks_to_pay(screen: Screen) -> bool:
    """Whether its question is to pay a stated amount, or to pay now. "Proceed to payment?" only leads on."""
    buttons = {part.text for control in screen.all_controls if control.sure for part in control.part.texts}
    sentences = [sentence for words in screen.prose if words not in buttons for sentence in _SENTENCE_ENDS.split(words)]
    return any(
        says(sentence, "paying_up") and (read_phrase(sentence).prices or says(sentence, "paying_now"))
        for sentence in sentences
        if sentence.endswith("?") and not says(sentence, "payment")
    )


def asks_to_send(screen: Screen) -> bool:
    """Whether it says that its yes or OK places an order."""
    sentences = [sentence for words in screen.prose for sentence in _SENTENCE_ENDS.split(words)]
    return not screen.is_menu and any(
        says(sentence, "press_to_send") or (sentence.endswith("?") and says(sentence, "sending"))
        for sentence in sentences
    )


def tells_of_an_order(screen: Screen) -> bool:
    """A number or a word of thanks may also stand on the last screen before the order goes."""
    can_turn_back = screen.find("confirm", "yes", "commit") and screen.find("back", "no")
    is_still_asking = asks_to_send(screen) or (can_turn_back and not screen.says("offer"))
    return screen.says("order_placed") or (screen.says("ticket") and not is_still_asking)


def _is_a_masked_card(words: str) -> bool:
    """Phone and membership numbers are masked too."""
    return bool(_MASKED_NUMBER.search(words)) and says(words, "card_name") and not says(words, "offer")
