"""What all the orders of one shop share on this server."""

from collections.abc import Callable
from dataclasses import dataclass

from goodfellow.kiosk.hosting.holds import HoldKeeper
from goodfellow.kiosk.hosting.notifier import Notifier
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.speech.announcer import Announcer
from goodfellow.store.database import Store


@dataclass(frozen=True)
class ShopContext:
    store: Store
    holds: HoldKeeper
    announcer: Announcer
    notifier: Notifier
    """Told whenever a run begins or ends on this server."""
    redact: Callable[[str, str], str]
    """From a fault's sentence and its device's name to what a caller may be told."""

    def redacted(self, report: Report, device: str) -> Report:
        if not report.is_fault:
            return report
        return report.model_copy(update={"message": self.redact(report.message, device)})
