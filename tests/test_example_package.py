"""The example package, really installed, and ordered through by another program."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.support.kiosk.vision_models import FINISH, record_in

ROOT = Path(__file__).parents[1]


@contextmanager
def ollama(requests):
    """It presses these in turn, and then tries to pay."""
    labels = ["Para llevar", "Añadir", "Ver pedido", "Finalizar pedido", "Tarjeta"]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            offered, wanted = record_in(requests[-1][1]["prompt"]).get("elements", {}), labels and labels.pop(0)
            number = next((int(number) for number, label in offered.items() if wanted and wanted in label), None)
            reply = {"action": "CLICK", "element": number, "item": "Café con leche"} if number else FINISH
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"response": json.dumps(reply), "done": True}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    uv = shutil.which("uv") or pytest.skip("uv is not on PATH: scripts/test puts it there.")
    folder, requests = tmp_path_factory.mktemp("example"), []
    install = [uv, "pip", "install", "--offline", "--no-deps", "--no-cache", "--python", sys.executable]
    subprocess.run([*install, "--target", "site", ROOT / "examples/goodfellow-example"], cwd=folder, check=True)
    with ollama(requests) as url:
        own = {"PYTHONPATH": f"site{os.pathsep}{ROOT}", "GOODFELLOW_HOME": str(folder / "home"), "OLLAMA_URL": url}
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | own
        program = [sys.executable, "-m", "tests.support.kiosk.example_user"]
        result = subprocess.run(program, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return json.loads(result.stdout) | {"requests": requests}


def test_an_order_in_its_language_on_its_device_by_its_runner(seen):
    visit = seen["spanish"]

    assert (visit["page"], visit["dining"]) == ("payment", "Para llevar")
    assert visit["cart"] == {"Café con leche": 2, "Tarta de chocolate": 1}
    assert visit["asked"][:2] == [
        "¿Es para comer aquí o para llevar?",
        "Con «tarta», ¿se refiere a Tarta de queso o Tarta de chocolate?",
    ]
    assert visit["message"].startswith("Su pedido es 2 × Café con leche, 1 × Tarta de chocolate, para llevar.")


def test_a_change_of_mind_and_giving_up_in_its_language(seen):
    visit = seen["changed"]

    assert "3 × Zumo de naranja" in visit["asked"][1]
    assert (visit["status"], visit["dining"], visit["cart"]) == ("aborted", "Comer aquí", {})


def test_an_english_order_stays_english_on_a_kiosk_in_its_language(seen):
    visit = seen["english"]

    assert (visit["language"], visit["page"]) == ("en", "payment")
    assert visit["cart"] == {"Tarta de queso": 1, "Zumo de naranja": 2}


def test_its_model_orders_and_cannot_pay(seen):
    visit = seen["model"]

    assert (visit["status"], visit["page"], visit["cart"]) == ("finished", "payment", {"Café con leche": 1})
    assert {(path, body["model"], len(body["images"])) for path, body in seen["requests"]} == {
        ("/api/generate", "seer:7b", 1)
    }


def test_nothing_is_loaded_until_it_is_used_and_the_environment_is_left_alone(seen):
    assert (seen["loaded_by_import"], seen["loaded_unused"], seen["environment_changed"]) == ([], [], [])
