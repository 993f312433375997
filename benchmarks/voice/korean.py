"""Korean speech from the Pansori TEDxKR corpus (Choi and Lee), heard as a spoken order is.

These are talks, since no recorded Korean orders are known. Character errors leave out spaces and punctuation, and count
a number in digits as wrong. Each clip is heard twice: with a cafe's menu, which has nothing to do with it, and with a
menu that holds its longest word among those of other clips. The second shows how much a menu helps with a name.
"""

import asyncio
import re
from contextlib import aclosing
from pathlib import Path
from random import Random

from rapidfuzz.distance import Levenshtein

from goodfellow.core.settings import Settings
from goodfellow.kiosk.order.menu import Item, Menu
from goodfellow.kiosk.order.names import is_hangul, name_key
from goodfellow.kiosk.speech.hints import hints_for
from goodfellow.voice.audio import read_audio
from goodfellow.wiring.kiosk.speech import order_transcriber
from goodfellow.wiring.models import Models

FOLDER = "yc9701+pansori-tedxkr-corpus"
CLIPS, NAMES_A_MENU = 40, 15
CAFE = "아메리카노 카페라떼 바닐라라떼 카푸치노 유자차 쌍화차 자몽에이드 딸기스무디 치즈케이크 소금빵 크로플"
# As long as an order, and with nothing that can be written in two ways.
_FITTING = re.compile("[가-힣 ]{15,40}")


def clips_in(data: Path) -> list[tuple[Path, str]]:
    """Shuffled. The last of them were used while writing the code."""
    clips = [
        (listing.with_name(f"{name}.flac"), text)
        for listing in sorted((data / FOLDER / "data").glob("*/*/*.trans.txt"))
        for name, _, text in (line.partition(" ") for line in listing.read_text(encoding="utf-8").splitlines())
        if _FITTING.fullmatch(text)
    ]
    if not clips:
        raise SystemExit(f"{data / FOLDER} holds no transcripts.")
    Random(0).shuffle(clips)
    return clips


def _menu(names: list[str]) -> Menu:
    return Menu(items=tuple(Item(name=name) for name in sorted(names)))


async def measure(clips: list[tuple[Path, str]]) -> dict:
    names = [max(text.split(), key=len) for _, text in clips]
    figures: dict = {"clips": len(clips)}
    settings = Settings()
    async with aclosing(Models(settings)) as models:
        transcriber = await order_transcriber(settings, models)
        for kind in ("unrelated_menu", "menu_with_the_name"):
            errors = found = intruders = english = 0
            for at, (path, text) in enumerate(clips):
                listed = CAFE.split() if kind == "unrelated_menu" else (names + names)[at : at + NAMES_A_MENU]
                heard = name_key(
                    await transcriber.transcribe_hinted(read_audio(path).samples, hints_for(_menu(listed)))
                )
                errors += Levenshtein.distance(name_key(text), heard)
                found += names[at] in heard
                intruders += any(name in heard and name not in name_key(text) for name in listed)
                english += not is_hangul(heard)
            figures[kind] = {
                "character_errors": round(errors / sum(len(name_key(text)) for _, text in clips), 3),
                "longest_word_right": found,
                "with_a_name_that_was_not_said": intruders,
                "not_heard_as_korean": english,
            }
    return figures


def run(data: Path) -> dict:
    return asyncio.run(measure(clips_in(data)[:CLIPS]))
