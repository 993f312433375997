import subprocess
import sys
import wave

import pytest
from PIL import Image


def scene(text, out):
    command = [sys.executable, "-m", "goodfellow", "tales", "scene", text, "--out", out]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_it_writes_a_picture_and_music_into_a_new_folder(tmp_path):
    out = tmp_path / "새 폴더" / "page"
    result = scene("a whale in the sea", out)
    assert (result.returncode, result.stderr) == (0, "")
    assert sorted(path.name for path in out.iterdir()) == ["music.wav", "scene.png"]
    with Image.open(out / "scene.png") as image, wave.open(str(out / "music.wav")) as music:
        assert (image.width, music.getnframes()) == (1280, 30 * 48_000)


@pytest.mark.parametrize(
    ("text", "out", "status", "says"),
    [
        ("", "new", 2, "nothing to paint"),
        ("the sea", "file", 2, "must name a folder"),
        ("the sea", ".", 1, "scene.png"),
    ],
)
def test_a_failure_is_one_sentence_and_leaves_nothing(tmp_path, text, out, status, says):
    (tmp_path / "file").write_text("kept", encoding="utf-8")
    (tmp_path / "scene.png").mkdir()
    result = scene(text, tmp_path / out)
    assert (result.returncode, result.stderr.count("\n")) == (status, 1)
    assert says in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "scene.png"]
