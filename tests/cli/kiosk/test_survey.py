import asyncio
import json
import signal
from contextlib import nullcontext

import pytest
import typer
from typer.testing import CliRunner

from goodfellow.cli.kiosk.survey import survey
from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu_file import load_menu
from goodfellow.kiosk.practice.device import PracticeDevice
from tests.support.kiosk.surveying import small_kiosk

app = typer.Typer()
app.command()(survey)


@pytest.fixture
def run(monkeypatch):
    def run(device, *arguments):
        monkeypatch.setattr("goodfellow.wiring.kiosk.agent.open_device", lambda *_, **__: nullcontext(device))
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


def gist(menu):
    return [(item.name, item.price, item.category, item.options) for item in menu.items]


@pytest.mark.parametrize("name", ["menu.json", "new/menu.CSV"])
def test_the_file_and_the_printed_json_are_menus(run, tmp_path, name):
    kiosk = small_kiosk(each=1, language="en")

    result = run(PracticeDevice(kiosk), "--out", tmp_path / name, "--json")

    (tmp_path / "printed.json").write_text(result.stdout, encoding="utf-8")
    assert gist(load_menu(tmp_path / name)) == gist(load_menu(tmp_path / "printed.json")) == gist(kiosk.menu)
    assert json.loads(result.stdout)["items"][0]["price"] == float(kiosk.menu.items[0].price)
    assert (result.exit_code, "[2/2]" in result.stderr) == (0, True)


def test_ctrl_c_empties_the_cart_and_spares_an_earlier_file(run, tmp_path):
    kiosk = small_kiosk(tabs_kept=(-1,), each=3)
    (out := tmp_path / "menu.json").write_text("earlier", encoding="utf-8")

    class Stopped(PracticeDevice):
        has_signalled = False

        async def tap(self, point):
            await super().tap(point)
            if kiosk.record.cart and not self.has_signalled:
                self.has_signalled = True
                signal.raise_signal(signal.SIGINT)
                await asyncio.Event().wait()

    result = run(Stopped(kiosk), "--out", out)

    assert (result.exit_code, kiosk.record.cart, out.read_text(encoding="utf-8")) == (130, (), "earlier")
    assert len(load_menu(tmp_path / "menu.partial.json").items) == 3
    assert "incomplete" in result.stdout
    assert "The cart is empty." in result.stdout


@pytest.mark.parametrize("name", ["menu.xlsx", "menu", "folder.json", "file/menu.json"])
def test_a_file_that_cannot_be_written_is_refused_before_any_touch(run, tmp_path, name):
    (tmp_path / "folder.json").mkdir()
    (tmp_path / "file").touch()
    kiosk = small_kiosk()

    with pytest.raises(InputError, match="menu"):
        run(PracticeDevice(kiosk), "--out", tmp_path / name)

    assert kiosk.record.taps == 0
