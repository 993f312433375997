import socket

import pytest

from goodfellow.cli.doctor.device import check_device
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings


async def test_a_web_kiosk_is_read_by_its_configured_name(chromium, tmp_path):
    page = tmp_path / "kiosk.html"
    page.write_text("<h1>Corner Cafe</h1><button>Eat in</button><button>Take out</button>")
    assert await check_device("counter", Settings(devices={"counter": f"browser:{page.as_uri()}"})) == [
        ("Screenshot", "ok", "1080 by 1920 pixels"),
        ("UI tree", "ok", "Controls: 2. The screen begins with 'Corner Cafe'"),
    ]


async def test_a_kiosk_that_is_not_running_is_a_problem():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        (finding,) = await check_device(f"cdp:http://127.0.0.1:{closed.getsockname()[1]}", Settings())
    assert finding.state == "problem"


async def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="no device called"):
        await check_device("counter", Settings())
