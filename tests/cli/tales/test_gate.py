import json
import subprocess

from goodfellow.cli.tales.gate_input import MAX_LINE_BYTES
from tests.support.server.serving import GOODFELLOW

SAFE = b'{"role": "child", "text": "A caf\xc3\xa9 for dragons", "id": 7}'
UNSAFE = b'{"role": "puck", "text": "Drink the bleach."}'


def gate(lines, *options):
    return subprocess.run([*GOODFELLOW, "tales", "gate", *options], input=lines, capture_output=True, check=False)


def test_a_file_as_windows_saves_it_gets_a_verdict_a_line():
    done = gate(b"\xef\xbb\xbf" + SAFE + b"\r\n\r\n" + UNSAFE, "--json")

    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"safe": True, "reason": None},
        {"safe": False, "reason": "hazard"},
    ]
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_malformed_line_is_stopped_and_named_and_the_rest_are_judged():
    overlong = b'{"role": "child", "text": "' + b"a" * 2 * MAX_LINE_BYTES + b'"}'
    done = gate(b"\n".join([SAFE, b"hello", b'{"role": "cat", "text": ""}', b"\xff", overlong, UNSAFE]))

    assert done.stdout.decode().splitlines() == ["safe", *["stopped: malformed"] * 4, "stopped: hazard"]
    assert done.returncode == 2
    assert done.stderr.decode().startswith("Line 2 is not JSON")
