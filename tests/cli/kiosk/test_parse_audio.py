import asyncio
import json

import typer
from typer.testing import CliRunner

from goodfellow.cli.kiosk.parse import parse
from goodfellow.core.errors import InputError
from goodfellow.voice.audio import write_wav
from goodfellow.voice.piper import PiperSpeaker
from goodfellow.voice.ports import Audio
from tests.support.kiosk.order_menus import MENUS
from tests.support.models import real_model_folder, silence


def test_a_line_for_each_file_whatever_is_in_it(tmp_path):
    speaker = PiperSpeaker(real_model_folder("ljspeech-medium") / "en_US-ljspeech-medium.onnx", threads=1)
    write_wav(tmp_path / "order.wav", asyncio.run(speaker.speak("Can I have three blueberry muffins, please?")))
    write_wav(tmp_path / "silence.wav", Audio(silence(1), 16_000))
    (tmp_path / "broken.wav").write_bytes(b"RIFF")
    (tmp_path / "menu.json").write_text(MENUS["coffee"].model_dump_json(), encoding="utf-8")
    app = typer.Typer()
    app.command()(parse)
    files = [str(tmp_path / f"{name}.wav") for name in ("broken", "order", "silence", "missing")]

    result = CliRunner().invoke(app, ["--audio", *files, "--menu", str(tmp_path / "menu.json"), "--json"])

    broken, order, quiet, missing = map(json.loads, result.stdout.splitlines())
    assert order == {
        "lines": [{"item": "Blueberry Muffin", "quantity": 3, "options": []}],
        "dine": None,
        "question": None,
    }
    assert "is damaged" in broken["question"]["text"]
    assert "No speech was heard" in quiet["question"]["text"]
    assert "Could not read" in missing["question"]["text"]
    assert isinstance(result.exception, InputError)
    assert [file in str(result.exception) for file in files] == [True, False, False, True]
