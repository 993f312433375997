"""A child's own hero, called the puppet in a scene: all that is needed to draw it the same way every time."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints

MAX_NAME_CHARS = 30

Style = Literal["elf", "wizard", "royal", "critter"]
Theme = Literal["forest", "sorcerer", "harp", "march"]
HairStyle = Literal[
    "cropped", "short", "curly", "afro", "bob", "long", "ringlets", "bunches", "puffs", "braids", "bun", "scarf", "bare"
]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME_CHARS, pattern=r"^[^\x00-\x1f]*$")]
HexColour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]


class Hero(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    style: Style
    name: Name = ""
    skin: HexColour = "#dca87a"
    hair: HexColour = "#4a2e20"
    hair_style: HairStyle = "short"
    eyes: HexColour = "#5a3822"
    glasses: bool = False
    clothes: HexColour | None = None
    """None for the style's own colour."""
