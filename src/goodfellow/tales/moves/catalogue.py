"""Every move that Puck can ask for. To add one, see docs/moves.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from goodfellow.tales.moves.demonstration import Demonstration, key, loop
from goodfellow.tales.moves.detectors import arms, balance, bend, jumps, march, squat, trunk
from goodfellow.tales.moves.detectors.signals import Detector

MoveName = Literal[
    "jump", "jumping_jack", "squat", "march", "bend", "twirl", "arms_up", "wave", "flap", "clap", "balance", "freeze"
]
Focus = Literal["sky", "earth", "solar"]
Ways = Literal["any", "no_jumping", "seated"]

_FEWEST_MOVES = 3


@dataclass(frozen=True, kw_only=True)
class Move:
    label: str
    ask: str
    hint: str
    praises: tuple[str, ...]
    """Said only when the camera saw the move."""
    repetitions: int
    focus: Focus
    """Solar, the whole body, also takes in every move of the other two."""
    takes: Literal["sitting", "standing", "jumping"]
    """The least that a child must be able to do."""
    lively: bool
    """Too rousing for bedtime."""
    easier: MoveName
    """Offered to a child who is stuck. It never takes more than this move does, and is never the move itself."""
    includes: tuple[MoveName, ...] = ()
    """What is done as a part of this move, and so is not counted beside it in a recording."""
    lingers_s: float = 1.2
    """How long those parts may go on after this move is counted."""
    sure_from: int = 1
    """With fewer than this in a recording, what was done may as well be one of those parts, and both are counted."""
    demonstration: Demonstration
    detector: Callable[[], Detector]


MOVES: Mapping[MoveName, Move] = {
    "jump": Move(
        label="Jump!",
        ask="Jump up high, three times!",
        hint="Bend your knees, and spring off the floor like a bunny!",
        praises=("Boing, boing, boing! I saw you jump!", "What big jumps!", "You sprang up like a bunny!"),
        repetitions=3,
        focus="earth",
        takes="jumping",
        lively=True,
        easier="march",
        includes=("squat", "bend", "arms_up", "clap"),
        demonstration=loop(
            key(0.3, crouch=0.4, arms=(25, 10), hold_s=0.1),
            key(0.3, hop=0.16, arms=(38, 50), telling=True),
            key(0.25, crouch=0.25, arms=(30, 30)),
            key(0.25, hold_s=0.2),
        ),
        detector=jumps.Jump,
    ),
    "jumping_jack": Move(
        label="Jumping jacks!",
        ask="Do three jumping jacks, out and in like a star!",
        hint="Jump your feet apart and swing your arms up, then jump back in!",
        praises=("Out and in, like a shining star!", "I saw those jumping jacks!", "What a super star you are!"),
        repetitions=3,
        focus="solar",
        takes="jumping",
        lively=True,
        easier="flap",
        includes=("jump", "march", "squat", "arms_up", "flap", "wave", "clap"),
        sure_from=2,
        demonstration=loop(
            key(0.22, hop=0.06, arms=(80, 90), legs_apart_deg=12),
            key(0.22, arms=(145, 160), legs_apart_deg=22, hold_s=0.15, telling=True),
            key(0.22, hop=0.06, arms=(80, 90), legs_apart_deg=12),
            key(0.22, hold_s=0.15),
        ),
        detector=jumps.JumpingJack,
    ),
    "squat": Move(
        label="Squat down low!",
        ask="Squat down low and stand up tall, two times!",
        hint="Bend your knees and sink down like a frog, then stand up again!",
        praises=("Down low and up tall! I saw that!", "What strong legs!", "You squatted just like a frog!"),
        repetitions=2,
        focus="earth",
        takes="standing",
        lively=False,
        easier="bend",
        includes=("flap", "clap"),
        demonstration=loop(
            key(0.7, crouch=1, arms=(55, 80), legs_apart_deg=8, hold_s=0.35, telling=True),
            key(0.7, legs_apart_deg=8, hold_s=0.35),
        ),
        detector=squat.Squat,
    ),
    "march": Move(
        label="March!",
        ask="March on the spot, with your knees up high!",
        hint="Lift one knee, then the other. Left, right, left, right!",
        praises=("Left, right, left, right! What a march!", "I saw those knees go up!", "What splendid marching!"),
        repetitions=6,
        focus="earth",
        takes="standing",
        lively=True,
        easier="wave",
        includes=("jump", "clap", "balance"),
        demonstration=loop(
            key(0.3, left_knee=1, left_arm=(55, 45), right_arm=(45, 120), hold_s=0.05, telling=True),
            key(0.3, arms=(45, 70)),
            key(0.3, right_knee=1, left_arm=(45, 120), right_arm=(55, 45), hold_s=0.05),
            key(0.3, arms=(45, 70)),
        ),
        detector=march.March,
    ),
    "bend": Move(
        label="Bend down low!",
        ask="Bend down and reach for your toes!",
        hint="Take a great big bow, with your head way down low!",
        praises=("Way down low! I saw that!", "What a bendy bow!", "You bent like a tree in the wind!"),
        repetitions=1,
        focus="earth",
        takes="sitting",
        lively=False,
        easier="arms_up",
        includes=("squat", "march", "flap", "wave", "clap"),
        lingers_s=4,
        demonstration=loop(key(0.9, bend=1, arms=(4, -4), hold_s=0.7, telling=True), key(0.9, hold_s=0.6)),
        detector=bend.Bend,
    ),
    "twirl": Move(
        label="Twirl around!",
        ask="Twirl all the way around, one time!",
        hint="Hold your arms out, and turn slowly until you see me again!",
        praises=("All the way around! I saw that!", "What a graceful twirl!", "You spun like a falling leaf!"),
        repetitions=1,
        focus="solar",
        takes="standing",
        lively=True,
        easier="flap",
        includes=("march", "flap", "wave", "clap"),
        demonstration=loop(
            key(0.4, arms=(70, 85), hold_s=0.2, telling=True),
            key(2.0, arms=(70, 85), turn_deg=360),
            key(0, arms=(70, 85)),
            key(0.4, hold_s=0.5),
        ),
        detector=trunk.Twirl,
    ),
    "arms_up": Move(
        label="Both arms up!",
        ask="Reach both arms up high, and hold them there!",
        hint="Stretch both hands way over your head, as tall as a tree!",
        praises=(
            "I saw that! Both arms, right up high!",
            "What a mighty stretch! You did it!",
            "Up they went! You are as tall as a tree!",
        ),
        repetitions=1,
        focus="sky",
        takes="sitting",
        lively=False,
        easier="wave",
        demonstration=loop(key(0.7, arms=(150, 165), hold_s=1.3, telling=True), key(0.7, hold_s=0.6)),
        detector=arms.ArmsUp,
    ),
    "wave": Move(
        label="Wave!",
        ask="Lift one hand, and wave it to and fro!",
        hint="Hold your hand up high, and swish it from side to side!",
        praises=("Hello to you too! I saw that wave!", "What a wizardly wave!", "Swish, swish! A wonderful wave!"),
        repetitions=2,
        focus="sky",
        takes="sitting",
        lively=False,
        easier="arms_up",
        demonstration=loop(
            key(0.35, right_arm=(105, 125), lean_deg=2, telling=True),
            key(0.35, right_arm=(115, 180), lean_deg=-2),
        ),
        detector=arms.Wave,
    ),
    "flap": Move(
        label="Flap your wings!",
        ask="Flap your arms like a bird, three times!",
        hint="Stretch both arms out wide, and flap them up and down!",
        praises=("Flap, flap, flap! I saw your wings!", "You are flying!", "What strong wings you have!"),
        repetitions=3,
        focus="sky",
        takes="sitting",
        lively=False,
        easier="wave",
        includes=("wave",),
        demonstration=loop(key(0.45, arms=(100, 115), telling=True), key(0.45, arms=(40, 30))),
        detector=arms.Flap,
    ),
    "clap": Move(
        label="Clap!",
        ask="Clap your hands, three big claps!",
        hint="Open your arms wide, then bring your hands together!",
        praises=("Clap, clap, clap! I saw that!", "What mighty claps!", "Hooray for those clapping hands!"),
        repetitions=3,
        focus="sky",
        takes="sitting",
        lively=True,
        easier="wave",
        includes=("wave", "flap"),
        demonstration=loop(key(0.35, arms=(40, 125), hold_s=0.1), key(0.25, arms=(24, 240), hold_s=0.15, telling=True)),
        detector=arms.Clap,
    ),
    "balance": Move(
        label="Stand on one leg!",
        ask="Stand on one leg, like a flamingo!",
        hint="Hold your arms out wide, and lift one foot off the floor!",
        praises=("On one leg! I saw that!", "What wonderful balancing!", "You stood just like a flamingo!"),
        repetitions=1,
        focus="earth",
        takes="standing",
        lively=False,
        easier="arms_up",
        demonstration=loop(
            key(0.7, arms=(80, 90), left_knee=1, lean_deg=-3, hold_s=0.8, telling=True),
            key(0.6, arms=(85, 95), left_knee=1, lean_deg=2, hold_s=0.8),
            key(0.6, hold_s=0.6),
        ),
        detector=balance.Balance,
    ),
    "freeze": Move(
        label="Wiggle, then freeze!",
        ask="Wiggle your whole body, and then freeze like a statue!",
        hint="First shake and wiggle all over. Then stop, and keep very still!",
        praises=("As still as a statue! I saw that!", "Frozen solid!", "From wiggly to still, just like magic!"),
        repetitions=1,
        focus="solar",
        takes="sitting",
        lively=False,
        easier="arms_up",
        demonstration=loop(
            *[
                key(0.28, lean_deg=10, left_arm=(30, 10), right_arm=(75, 100)),
                key(0.28, lean_deg=-10, left_arm=(75, 100), right_arm=(30, 10)),
            ]
            * 4,
            key(0.25, left_arm=(100, 160), right_arm=(50, -40), lean_deg=5, hold_s=2.8, telling=True),
        ),
        detector=trunk.Freeze,
    ),
}


def allowed_moves(focus: Focus, ways: Ways, *, bedtime: bool = False) -> tuple[MoveName, ...]:
    """At least three. Where the focus leaves fewer, others fill in: what the child can do always comes first."""
    barred = {"any": (), "no_jumping": ("jumping",), "seated": ("jumping", "standing")}[ways]
    possible = [name for name, move in MOVES.items() if move.takes not in barred and not (bedtime and move.lively)]
    chosen = [name for name in possible if focus in ("solar", MOVES[name].focus)]
    spare = [name for name in possible if name not in chosen]
    return (*chosen, *spare[: max(0, _FEWEST_MOVES - len(chosen))])
