"""`models`, `voice` and `doctor`, each run as a person would."""

import json
import os
import subprocess

import pytest

from tests.support.models import stand_in_hub
from tests.support.server.serving import GOODFELLOW

VOICE = {"en_US-ljspeech-medium.onnx": bytes(range(256)) * 4_000, "en_US-ljspeech-medium.onnx.json": b"{}"}


def start(*arguments, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*GOODFELLOW, *arguments], env=os.environ | environment, encoding="utf-8", **pipes)


def run(*arguments, **environment):
    process = start(*arguments, **environment)
    out, errors = process.communicate()
    return process.returncode, out, errors


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with stand_in_hub(VOICE) as hub:
        monkeypatch.setenv("GOODFELLOW_HUB_URL", hub.url)
        monkeypatch.setenv("GOODFELLOW_CACHE", str(tmp_path))
        monkeypatch.delenv("GOODFELLOW_MODELS_FOLDER", raising=False)
        yield hub


@pytest.mark.parametrize("terminal", ["0", "1"])
def test_two_processes_share_one_download_and_both_show_progress(hub, terminal):
    hub.may_finish.clear()
    both = [start("models", "fetch", "ljspeech-medium", TTY_COMPATIBLE=terminal, TERM="xterm") for _ in range(2)]
    for process in both:
        shown = ""
        while "Downloading ljspeech-medium" not in shown:
            shown += process.stderr.read(1) or pytest.fail(shown)
    hub.may_finish.set()
    assert [process.communicate()[0] for process in both] == ["Ready: ljspeech-medium.\n"] * 2
    assert hub.sent_bytes == sum(map(len, VOICE.values()))
    rows = {line.split()[0]: line.split()[-2:] for line in run("models")[1].splitlines()}
    assert (rows["ljspeech-medium"], rows["whisper-small"][-1]) == (["ready", "yes"], "missing")


def test_a_killed_process_leaves_no_lock_behind(hub):
    hub.may_finish.clear()
    with start("models", "fetch", "ljspeech-medium") as process:
        assert hub.halfway.wait(120)
        process.kill()
    hub.may_finish.set()
    assert run("models", "fetch", "ljspeech-medium")[:2] == (0, "Ready: ljspeech-medium.\n")


def test_a_failed_download_ends_with_what_to_do(hub):
    code, out, errors = run("models", "fetch", "whisper-base")
    assert (code, out) == (1, "")
    assert errors.splitlines()[-1].startswith("Could not download whisper-base (127.0.0.1 answered 404")
    assert "Traceback" not in errors


def test_what_is_said_is_transcribed_and_a_bad_file_spoils_no_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("voice", "say", "We walked along the river together.", "--out", "말.wav")[:2] == (0, "")
    code, out, errors = run("voice", "transcribe", "./말.wav", "gone.wav", "말.wav", "--language", "en", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(line["file"], "river" in line["text"].lower()) for line in lines] == [("./말.wav", True), ("말.wav", True)]
    assert code == 2
    assert errors.splitlines()[-1].startswith("Could not read gone.wav")


def test_nothing_to_say_is_refused_before_any_download(hub, tmp_path):
    code, _, errors = run("voice", "say", " ", "--out", str(tmp_path / "a.wav"))
    assert (code, errors.count("\n"), hub.sent_bytes) == (2, 1, 0)


def checks(out):
    return {check["name"]: (check["state"], check["detail"]) for check in json.loads(out)["checks"]}


def test_doctor_counts_a_model_that_is_not_fetched_yet_as_no_problem(hub):
    found = checks(run("doctor", "--json")[1])
    assert found["whisper-tiny"][0] == "note"
    assert "goodfellow models fetch" in found["whisper-tiny"][1]
    assert {found[name][0] for name in ("Python", "llama.cpp", "Home folder", "Cache folder")} == {"ok"}


def test_doctor_names_each_problem_and_fails(hub, tmp_path):
    (tmp_path / "file").touch()
    wrong = {"HOME": str(tmp_path / "file" / "home"), "CHROMIUM": str(tmp_path / "gone"), "VOICE": "nobody"}
    code, out, _ = run("doctor", "--json", **{f"GOODFELLOW_{name}": value for name, value in wrong.items()})
    assert (code, json.loads(out)["ok"]) == (1, False)
    assert {checks(out)[name][0] for name in ("Home folder", "Chromium", "nobody")} == {"problem"}
