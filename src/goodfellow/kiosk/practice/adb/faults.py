"""The ways in which Android devices differ, or go wrong. The docs say what each does."""

from enum import StrEnum, auto


class Fault(StrEnum):
    unauthorized = auto()
    offline = auto()
    drop_after_touch = auto()
    old_android = auto()

    slow_capture = auto()
    black_capture = auto()
    empty_capture = auto()
    asleep = auto()
    two_displays = auto()
    small_capture = auto()
    size_override = auto()
    rotated = auto()
    unturned_capture = auto()

    failing_dump = auto()
    stale_dump = auto()

    refused_input = auto()
    no_keyboard_helper = auto()
    deaf_keyboard = auto()
