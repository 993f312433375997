"""What sort of piece suits a picture."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.scene import Scene

LOOP_S = 30


@dataclass(frozen=True)
class MusicStyle:
    """A piece's key, metre and instruments."""

    tonic: int
    """As a MIDI note, near middle C."""
    minor: bool
    bars: int
    beats: int
    """In a bar. The bars fill the loop exactly, which sets the tempo."""
    lively: bool
    lead: str
    second: str
    """Takes the tune in the middle, and doubles it at the end."""
    accompanist: str
    room_s: float
    ornament: str
    """Answers each phrase, high above its last note."""
    marching: bool = False
    """Drums take the shaker's place."""
    loop_s: int = LOOP_S


# For each mood, the choices of (bars, beats), and of (lead, second, accompanist).
_METRES = {
    "sleepy": ((12, 3), (8, 4)),
    "sad": ((12, 3), (8, 4)),
    "calm": ((12, 3), (16, 3)),
    "mysterious": ((12, 3), (16, 3)),
    "joyful": ((16, 4), (12, 4), (16, 3)),
    "brave": ((16, 4), (12, 4)),
}
_BANDS = {
    "sleepy": (("music box", "flute", "harp"),),
    "sad": (("flute", "strings", "harp"), ("harp", "flute", "harp")),
    "calm": (("flute", "music box", "harp"), ("harp", "flute", "harp")),
    "mysterious": (("music box", "flute", "harp"), ("flute", "music box", "pizzicato")),
    "joyful": (("marimba", "flute", "harp"), ("flute", "music box", "marimba"), ("music box", "flute", "marimba")),
    "brave": (("horn", "flute", "pizzicato"), ("flute", "horn", "pizzicato"), ("strings", "horn", "harp")),
}
_MOOD_OF_SETTING = {
    **dict.fromkeys(("cave", "space", "moon", "mars", "desert"), "mysterious"),
    **dict.fromkeys(("castle", "mountains", "volcano", "sea", "site", "savanna"), "brave"),
    **dict.fromkeys(("undersea", "pond", "river", "snow", "sky", "room", "forest", "bedroom"), "calm"),
}
_ECHOING = ("cave", "space", "moon", "undersea")
_WITH_BIRDS = ("meadow", "farm", "garden", "forest", "jungle", "pond")


def style_for(scene: Scene, pixels: NDArray[np.uint8], rng: np.random.Generator) -> MusicStyle:
    hue, _, brightness = colorsys.rgb_to_hsv(*(pixels.reshape(-1, 3).mean(axis=0) / 255).tolist())
    mood = scene.mood or _mood(scene, brightness)
    bars, beats = _METRES[mood][rng.integers(len(_METRES[mood]))]
    lead, second, accompanist = _BANDS[mood][rng.integers(len(_BANDS[mood]))]
    # Round the colour wheel is round the circle of fifths, so pictures of like colour are in neighbouring keys.
    key = round(hue * 12) * 7 % 12
    return MusicStyle(
        tonic=60 + key - 12 * (key > 4),
        minor=mood in ("sad", "mysterious") or "storm" in scene.weather,
        bars=bars,
        beats=beats,
        lively=mood in ("joyful", "brave"),
        lead=lead,
        second=second,
        accompanist=accompanist,
        room_s=3.2 if scene.setting in _ECHOING else 2.6 - brightness * 1.2,
        ornament="bird" if scene.setting in _WITH_BIRDS and mood in ("calm", "joyful") else "chime",
        marching=mood == "brave",
    )


def _mood(scene: Scene, brightness: float) -> str:
    if "storm" in scene.weather:
        return "brave"
    usual = _MOOD_OF_SETTING.get(scene.setting, "joyful")
    if usual == "mysterious":
        return usual
    if scene.time == "night" or brightness < 0.45:
        return "sleepy"
    return "calm" if scene.time != "day" or scene.weather & {"rain", "fog", "snow"} else usual
