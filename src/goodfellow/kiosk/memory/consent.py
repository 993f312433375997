"""What the person has allowed or supplied during a visit. A vendor who runs ordering tests allows some of it."""

from dataclasses import dataclass, field

from goodfellow.kiosk.screen.form import Detail


@dataclass
class Consent:
    read_backs: set[str] = field(default_factory=set)
    """Those that they have said yes to."""
    may_clear_cart: bool = False
    wants_delivery: bool = False
    button: str | None = None
    """The one that they chose on a screen that was not understood. It is spent by the next touch."""
    details: dict[Detail, str] = field(default_factory=dict)
    """What they gave for a form. It is stored only until the run is over."""
    must_ask: bool = False
    """Whether an order button needs a yes although the request allowed pressing it."""
    may_leave_payment: bool = field(default=False, kw_only=True)
    """Between two ordering tests, nobody is there to pay. It is never stored, and no answer grants it."""

    def withdraw(self) -> None:
        """What was agreed to concerned another cart."""
        self.read_backs.clear()
        self.button = None
