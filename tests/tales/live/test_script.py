from goodfellow.tales.live.energy import HeroicEnergy
from goodfellow.tales.moves.catalogue import MOVES
from tests.support.tales import GATE, SCRIPT, scripted_cast


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


async def test_the_gate_passes_every_written_line():
    lines = [*texts_in(SCRIPT.model_dump()), *texts_in(tuple(vars(move) for move in MOVES.values()))]

    assert len(lines) > 50
    assert [line for line in lines if not (await GATE.judge("puck", line)).safe] == []


def test_sessions_get_different_plots_and_each_keeps_its_own():
    cast = scripted_cast(script=SCRIPT)

    def plots():
        return [cast.director(HeroicEnergy(None, "ada", f"s{number}"), None, 16_000).plot for number in range(20)]

    assert set(plots()) == set(SCRIPT.plots)
    assert plots() == plots()
