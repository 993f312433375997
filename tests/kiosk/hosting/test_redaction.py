import pytest

from goodfellow.kiosk.hosting.redaction import redact_addresses


@pytest.mark.parametrize(
    ("address", "message", "told"),
    [
        ("adb:R58M123", "R58M123 is offline: plug it in again.", "“door” is offline: plug it in again."),
        ("adb", "R58M123 is offline: plug it in again.", "“door” is offline: plug it in again."),
        (
            "adb",
            "More than one is connected (abc, def): use adb:SERIAL.",
            "More than one is connected: use adb:SERIAL.",
        ),
        ("adb:10.0.0.7", "Nothing answers at 10.0.0.7:5555: check it.", "Nothing answers at “door”: check it."),
        ("adb:[fe80::1]:5555", "[fe80::1]:5555 was lost.", "“door” was lost."),
        ("adb:X1", "No adb server answers at back-office:5037.", "No adb server answers at “door”."),
        (
            "cdp:ws://pc:9222/a?key=1",
            "The Chromium at ws://pc:9222/a?key=1 is shut.",
            "The Chromium at “door” is shut.",
        ),
        ("browser:https://pos.example/a", "pos.example failed (net::ERR at (x)).", "“door” failed."),
        ("adb:R58M123", "The disk is full: free some space.", "The disk is full: free some space."),
        (
            "practice:7",
            "The model at http://127.0.0.1:1 failed (404).",
            "The model at http://127.0.0.1:1 failed (404).",
        ),
    ],
)
def test_a_kiosk_is_told_of_by_its_name(address, message, told):
    assert redact_addresses({"door": address}, message, "door") == told
