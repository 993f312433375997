"""The numbers drawn on a screenshot for a model that points badly."""

from PIL import Image

from goodfellow.kiosk.policies.vision.picture import elements_of, prepared
from goodfellow.kiosk.practice.generate import build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from goodfellow.kiosk.practice.ui_tree import tree_of
from goodfellow.kiosk.screen.screen import read_screen


def test_each_card_has_one_number_and_no_number_hides_a_letter():
    kiosk = PracticeKiosk(build_shop(Traits(attract=False, dine="never")))
    screen = read_screen(tree_of(kiosk.screen[-1], kiosk.traits))
    elements = elements_of(screen)

    picture = prepared(Image.new("RGB", kiosk.traits.size_px, "white"), screen.box, elements, 1536)

    labels = [element.label for element in elements]
    assert {labels.count(card.name) for card in screen.cards} == {1}
    for left, top, right, bottom in (text.ink for element in elements for text in element.part.texts):
        assert len(picture.crop((left + 4, top + 4, right - 4, bottom - 4)).getcolors()) == 1
