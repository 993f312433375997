"""`goodfellow tales gate`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.cli.models import run_with_models
from goodfellow.core.errors import InputError

if TYPE_CHECKING:
    from goodfellow.wiring.models import Models


def gate(as_json: Annotated[bool, typer.Option("--json", help="Write a line of JSON for each line.")] = False) -> None:
    """Judge lines of {"role": "child" or "puck", "text": ...} from standard input."""
    if first_malformed := run_with_models(lambda models: _judge_input(models, as_json)):
        raise InputError(
            f'Line {first_malformed} is not JSON of the form {{"role": "child" or "puck", "text": "..."}}.'
        )


async def _judge_input(models: "Models", as_json: bool) -> int | None:
    """Returns the number of the first malformed line."""
    from goodfellow.cli.tales.gate_input import read_lines
    from goodfellow.tales.safety.gate import Verdict
    from goodfellow.wiring.tales.gate import safety_gate

    judge = (await safety_gate(models)).judge
    first_malformed = None
    for number, line in read_lines(sys.stdin.buffer):
        # A bad line still gets its answer, so that the output stays in step with the input.
        verdict = await judge(line.role, line.text) if line else Verdict("malformed")
        if not line:
            first_malformed = first_malformed or number
        if as_json:
            typer.echo(json.dumps({"safe": verdict.safe, "reason": verdict.reason}))
        else:
            typer.echo("safe" if verdict.safe else f"stopped: {verdict.reason}")
    return first_malformed
