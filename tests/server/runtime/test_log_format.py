import logging

from goodfellow.core.logs import redacted_logs
from goodfellow.server.runtime.log_format import PlainFormatter


def test_nobodys_text_can_forge_a_line(caplog):
    caplog.handler.setFormatter(PlainFormatter())
    typed = "latte\r\nERROR forged\x1b[2J\u2028라떼"
    log = logging.getLogger("goodfellow.orders")
    log.warning("No %s", typed, exc_info=ValueError(typed))
    with redacted_logs():
        log.error("It failed.", exc_info=KeyError(typed))

    begun = [line.split(" ", 2)[2] for line in caplog.text.splitlines() if not line.startswith("  ")]
    assert begun == [r"WARNING No latte\r\nERROR forged\x1b[2J\u2028라떼", "ERROR It failed."]
    assert all(kind in caplog.text for kind in ("ValueError", "KeyError"))
    assert "\x1b" not in caplog.text
