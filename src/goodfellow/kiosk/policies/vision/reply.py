"""A model's reply: its shape, and finding it in whatever text the model sent."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from goodfellow.kiosk.geometry import Direction
from goodfellow.kiosk.order.model import Reason
from goodfellow.llm.port import JsonSchema

SCALE = 1000
OPPOSITE: dict[Direction, Direction] = {"up": "down", "down": "up", "left": "right", "right": "left"}

Verb = Literal["CLICK", "LONG_CLICK", "SWIPE", "INPUT", "BACK", "HOME", "WAIT", "INTERRUPT", "FINISH"]

_MOST_REPLY_CHARS = 20_000
_MOST_BRACES = 100
_MOST_TEXT_CHARS = 300
_MOST_OPTIONS = 8
_MOST_CART_LINES = 50
_SYNONYMS = {"TAP": "CLICK", "LONG_PRESS": "LONG_CLICK", "TYPE": "INPUT", "SCROLL": "SWIPE", "DONE": "FINISH"}
_THINKING = re.compile(r"<think>.*?</think>", re.DOTALL)
_TRAILING_COMMA = re.compile(r",\s*(?=[}\]])")


class BadReplyError(ValueError):
    """Its message tells the model what to put right."""


def _one_line(value: object) -> object:
    """A model's words reach terminals and prompts, so they are short and hold no control characters."""
    if not isinstance(value, str | int):
        return "" if value is None else value
    return "".join(filter(str.isprintable, " ".join(str(value).split())))[:_MOST_TEXT_CHARS]


_Words = Annotated[str, BeforeValidator(_one_line)]
_Coordinate = Annotated[float, Field(ge=0, le=SCALE)]


class Interrupt(BaseModel):
    reason: Annotated[Reason, BeforeValidator(lambda given: given if given in get_args(Reason) else "MISSING_INFO")] = (
        "MISSING_INFO"
    )
    question: _Words = ""
    options: Annotated[tuple[_Words, ...], BeforeValidator(lambda given: given or ())] = Field(
        default=(), max_length=_MOST_OPTIONS
    )


class CartLine(BaseModel):
    item: _Words
    quantity: int = Field(ge=1)


class Cart(BaseModel):
    lines: tuple[CartLine, ...] = Field(max_length=_MOST_CART_LINES)
    total: Decimal


class Reply(BaseModel):
    thought: _Words = ""
    action: Verb
    box_2d: tuple[_Coordinate, _Coordinate, _Coordinate, _Coordinate] | None = None
    element: int | None = None
    label: _Words = ""
    item: _Words = ""
    value: _Words = ""
    interrupt: Interrupt | None = None
    cart: Cart | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.action in ("CLICK", "LONG_CLICK") and self.box_2d is None and self.element is None:
            raise ValueError(f"{self.action} needs a box_2d")
        if self.action == "SWIPE" and self.value not in OPPOSITE:
            raise ValueError("the value of a SWIPE is up, down, left or right")
        if self.action == "INPUT" and not self.value:
            raise ValueError("INPUT needs a value")
        return self


def read_reply(text: str) -> Reply:
    fields = object_in(text, {"action"})
    named = re.sub(r"\W+", "_", str(fields["action"]).strip().upper())
    verb = "SWIPE" if named.startswith(("SCROLL", "SWIPE")) else _SYNONYMS.get(named, named)
    fields |= {"action": verb, "box_2d": _box_in(fields.get("box_2d")), "cart": _cart_in(fields.get("cart"))}
    if verb == "SWIPE":
        fields["value"] = _finger_direction(f"{named} {fields.get('value')}".lower())
    return checked(fields)


def checked(fields: dict[str, Any]) -> Reply:
    try:
        return Reply.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = f"{first['loc'][0]}: " if first["loc"] else ""
        raise BadReplyError(f"{place}{first['msg'].removeprefix('Value error, ')}.") from error


def object_in(text: str, keys: set[str]) -> dict[str, Any]:
    """The first JSON object with one of these keys, be it in a code fence, a list or a sentence."""
    text = _THINKING.sub("", text[:_MOST_REPLY_CHARS])
    decoder = json.JSONDecoder(strict=False)
    for version in (text, _TRAILING_COMMA.sub("", text)):
        for brace in islice(re.finditer(r"\{", version), _MOST_BRACES):
            with suppress(ValueError, RecursionError):
                found: dict[str, Any] = decoder.raw_decode(version, brace.start())[0]
                if keys & found.keys():
                    return found
    raise BadReplyError("it held no whole JSON object that names an action.")


def reply_schema() -> JsonSchema:
    """In the part of JSON Schema that both Gemini and OpenAI's strict mode take."""

    def record(**properties: JsonSchema) -> JsonSchema:
        return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}

    def optional(schema: JsonSchema) -> JsonSchema:
        return {"anyOf": [schema, {"type": "null"}]}

    def listed(schema: JsonSchema) -> JsonSchema:
        return {"type": "array", "items": schema}

    words, whole = {"type": "string"}, {"type": "integer"}
    reason = {**words, "enum": [*get_args(Reason)]}
    return record(
        thought=words,
        action={**words, "enum": [*get_args(Verb)]},
        box_2d=optional({**listed(whole), "minItems": 4, "maxItems": 4}),
        element=optional(whole),
        label=optional(words),
        item=optional(words),
        value=optional(words),
        interrupt=optional(record(reason=reason, question=words, options=listed(words))),
        cart=optional(record(lines=listed(record(item=words, quantity=whole)), total={"type": "number"})),
    )


def _box_in(given: object) -> object:
    """Models also send a list of one box, and an empty box where they mean none."""
    if isinstance(given, list) and len(given) == 1:
        given = given[0]
    return None if isinstance(given, list) and not any(given) else given


def _cart_in(given: object) -> Cart | None:
    """The action stands without it."""
    try:
        return Cart.model_validate(given)
    except ValidationError:
        return None


def _finger_direction(words: str) -> str:
    """To scroll down, a finger moves up."""
    direction = next((one for one in OPPOSITE if one in re.findall("[a-z]+", words)), None)
    return "" if not direction else OPPOSITE[direction] if "scroll" in words else direction
