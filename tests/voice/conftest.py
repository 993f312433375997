import pytest

from goodfellow.voice.piper import PiperSpeaker
from tests.support.models import real_model_folder


@pytest.fixture(scope="module")
def speaker():
    return PiperSpeaker(real_model_folder("ljspeech-medium") / "en_US-ljspeech-medium.onnx", threads=1)
