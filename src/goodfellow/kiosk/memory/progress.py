"""How far one attempt at the order has come. A kiosk that resets starts a new one."""

from dataclasses import dataclass, field

from goodfellow.kiosk.actions import Intent
from goodfellow.kiosk.order.model import Dine


@dataclass
class Progress:
    has_seen_cart_page: bool = False
    cart_buttons_used: set[str] = field(default_factory=set)
    has_menu_a_way_on: bool = False
    """Whether the menu showed a checkout button of its own when the cart was opened."""
    has_closed_cart: bool = False
    """The cart turned out to have none."""
    is_checking_out: bool = False
    may_have_ordered: bool = False
    """A button that may commit the order was pressed, and nothing since explains an empty cart otherwise."""
    is_order_unanswered: bool = False
    """Such a button is being pressed, and the screen after it has yet to be seen."""
    has_blind_touch: bool = False
    """A vision model touched something that may have gone into the cart unseen."""
    dine: Dine | None = None
    """What the kiosk was told."""
    was_dining_first: bool = False
    """Whether it asked that on the way in, and so will not ask again."""
    things_told: int = 0
    """Choices made and fields filled in."""
    chosen_here: set[Intent] = field(default_factory=set)
    """Language and dining, if they were chosen on this screen. Their buttons seldom show it."""
    chosen_on_menu: set[Intent] = field(default_factory=set)
