import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from tests.support.server.serving import GOODFELLOW, serving

HEAVY = {"av", "ctranslate2", "cv2", "faster_whisper", "langgraph", "onnxruntime", "piper", "playwright", "xllamacpp"}


def goodfellow(*arguments, command=GOODFELLOW, **environment):
    return subprocess.run(
        [*command, *arguments], env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=60
    )


def assert_one_sentence(result, code, words):
    assert (result.returncode, result.stdout) == (code, "")
    assert words in result.stderr
    assert result.stderr.count("\n") == 1, result.stderr


def imported(import_log):
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in import_log.splitlines()}


@pytest.mark.parametrize("arguments", [["--no-browser"], ["serve", "--host", "localhost", "--no-browser"]])
def test_it_answers_without_loading_any_heavy_library(tmp_path, arguments):
    with serving(tmp_path, arguments=arguments, PYTHONPROFILEIMPORTTIME="1") as server:
        assert httpx.get(f"{server.url}/health", trust_env=False).json() == {"status": "ok"}
        assert httpx.get(f"{server.url}/openapi.json", trust_env=False, timeout=60).json()["paths"]["/agent/start"]
    assert "fastapi" in imported(server.errors())
    assert not imported(server.errors()) & HEAVY


def test_help_loads_neither_the_server_nor_any_heavy_library():
    result = goodfellow("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "serve" in result.stdout
    assert "typer" in imported(result.stderr)
    assert not imported(result.stderr) & (HEAVY | {"fastapi", "numpy", "sqlalchemy"})


if sys.platform != "win32":

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
    def test_it_stops_quietly(tmp_path, stop):
        with serving(tmp_path) as server:
            server.process.send_signal(stop)
            assert server.process.wait(timeout=60) == 0
        assert server.errors() == ""

    def test_it_opens_the_home_page(tmp_path):
        with serving(tmp_path, arguments=(), BROWSER="echo opened %s") as server:
            assert server.process.stdout.readline() == f"opened {server.url}\n"

    def test_a_disk_that_takes_no_more_gives_one_sentence():
        limited = ("sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", *GOODFELLOW)
        result = goodfellow("--port", "0", "--no-browser", command=limited, PYTHONDONTWRITEBYTECODE="1")
        assert_one_sentence(result, 1, "full")


if sys.platform == "linux":

    def test_output_to_a_full_disk_gives_one_sentence():
        result = goodfellow("--version", command=("sh", "-c", 'exec "$@" >/dev/full', "sh", *GOODFELLOW))
        assert_one_sentence(result, 1, "The disk is full")


def test_a_port_in_use_gives_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert_one_sentence(goodfellow("--port", port, "--no-browser"), 1, f"Port {port} is already in use")


@pytest.mark.parametrize("host", ["0.0.0.0", ""])
def test_it_does_not_listen_for_others_while_nobody_could_sign_in(host):
    assert_one_sentence(goodfellow("serve", "--host", host, "--port", "0"), 2, "GOODFELLOW_OPERATOR_TOKEN")


def test_serves_flags_are_not_silently_dropped_before_a_command():
    assert_one_sentence(goodfellow("--port", "0", "doctor"), 2, "go after `serve`")


@pytest.mark.parametrize(("name", "value"), [("GOODFELLOW_HUB_URL", "hub"), ("GOODFELLOW_HOME", __file__)])
def test_a_wrong_setting_gives_one_sentence(name, value):
    assert_one_sentence(goodfellow("--port", "0", "--no-browser", **{name: value}), 2, name)


def test_korean_is_written_as_utf8_whatever_the_console():
    assert_one_sentence(goodfellow("--host", "우리집", PYTHONIOENCODING="cp1252"), 2, "우리집")
