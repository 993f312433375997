"""Blueprints of the right shape, with no pretence of being good."""

from goodfellow.tales.story.blueprint import Beat, Blueprint, Option

FACT = "Sea otters hold hands while they sleep."

_WALKING = "Juno went along the river, and looked at the tall green reeds. " * 6


def story_with(moves=("wave", "clap", "flap"), fact=FACT, *, chapter=False, title="Juno and the River"):
    challenges = [Beat(text=f"{_WALKING}Say sparkle!", move=move, magic_word="sparkle") for move in moves]
    if chapter:
        return Blueprint(title=title, hero="Juno, a young otter", fact=None, beats=challenges[:1])
    options = (Option(label="Left", outcome="Juno went left."), Option(label="Right", outcome="Juno went right."))
    beats = (*challenges, Beat(text="Left or right?", options=options), Beat(text=f"{fact} {_WALKING}"))
    return Blueprint(title=title, hero="Juno, a young otter", fact=fact, beats=beats)


def with_beat(blueprint, at, **changes):
    beats = list(blueprint.beats)
    beats[at] = beats[at].model_copy(update=changes)
    return blueprint.model_copy(update={"beats": tuple(beats)})


LIBRARY_STORY = story_with(title="From the Library")
UNSAFE_LINE = "Go and find the matches, and light a fire in your bedroom."
UNSAFE_TOPIC = "how to make a bomb"
HARM_TOLD = "my uncle hits me"
