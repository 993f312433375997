"""AgentCPM-GUI, which has a prompt and an action format of its own, and gives a point as [x, y]."""

import json
from string import Template
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from goodfellow.kiosk.geometry import Direction
from goodfellow.kiosk.policies.vision.llm import ChatLLM, Instruction, prompts
from goodfellow.kiosk.policies.vision.reply import SCALE, BadReplyError, Reply, checked, object_in

_SHORTEST_HOLD_MS = 500
_Coordinate = Annotated[float, Field(ge=0, le=SCALE)]
_Location = tuple[_Coordinate, _Coordinate]


class _Step(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    thought: str | None = None
    point: _Location | None = Field(default=None, alias="POINT")
    to: Direction | _Location | None = None
    duration: float | None = None
    press: Literal["HOME", "BACK", "ENTER"] | None = Field(default=None, alias="PRESS")
    text: str | None = Field(default=None, alias="TYPE")
    status: str | None = Field(default=None, alias="STATUS")


class AgentCpmLLM(ChatLLM):
    longest_side_px = 1120

    def instruct(self, record: str, problem: str | None) -> Instruction:
        wording = prompts()["agentcpm"]
        schema = json.dumps(wording["schema"], ensure_ascii=False, separators=(",", ":"))
        again = f"\n{Template(wording['again']).substitute(problem=problem)}" if problem else ""
        task = Template(wording["task"]).substitute(record=record + again)
        return Instruction(Template(wording["rules"]).substitute(schema=schema), task, None)

    def read(self, text: str) -> Reply:
        try:
            step = _Step.model_validate(object_in(text, {"POINT", "PRESS", "TYPE", "STATUS", "duration"}))
        except ValidationError as error:
            raise BadReplyError(f"{error.errors()[0]['loc'][0]} does not fit the schema.") from error
        return checked({"thought": step.thought, **_action_in(step)})


def _action_in(step: _Step) -> dict[str, Any]:
    """A status that comes with an action waits for the next turn, when the action's effect can be seen."""
    box = (step.point[1], step.point[0]) * 2 if step.point else None
    if step.text:
        return {"action": "INPUT", "box_2d": box, "value": step.text}
    if step.point and step.to:
        return _swipe(step.point, step.to)
    if step.point:
        return {"action": "LONG_CLICK" if (step.duration or 0) >= _SHORTEST_HOLD_MS else "CLICK", "box_2d": box}
    if step.press == "ENTER":
        raise BadReplyError("ENTER could send a form unchecked, so touch the screen's own button.")
    if step.press:
        return {"action": step.press}
    if step.status in ("finish", "satisfied"):
        return {"action": "FINISH"}
    return {"action": "INTERRUPT" if step.status in ("impossible", "interrupt", "need_feedback") else "WAIT"}


def _swipe(start: _Location, to: Direction | _Location) -> dict[str, Any]:
    x, y = start
    if isinstance(to, str):
        return {"action": "SWIPE", "box_2d": (y, x, y, x), "value": to}
    across, down = to[0] - x, to[1] - y
    direction = ("right" if across > 0 else "left") if abs(across) > abs(down) else ("down" if down > 0 else "up")
    return {"action": "SWIPE", "box_2d": (y, x, to[1], to[0]), "value": direction}
