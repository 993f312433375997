import random

import pytest

from goodfellow.weights.hub import DownloadError, Hub
from tests.support.models import loopback_server, stand_in_hub

CONTENT = random.Random(0).randbytes(300_000)


@pytest.fixture
def hub():
    with stand_in_hub({"model.bin": CONTENT, "config.json": CONTENT}) as hub:
        yield hub


async def download(url, folder, name="model.bin"):
    await Hub(url, retry_pause_s=0).download(f"owner/model/resolve/main/{name}", folder / name)
    assert [path.name for path in folder.iterdir()] == [name]
    return (folder / name).read_bytes()


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("name", ["model.bin", "config.json"])
async def test_a_connection_cut_again_and_again_costs_no_byte_twice(hub, tmp_path, name, mirror):
    hub.mirror, hub.cut_after_bytes = mirror, 55_000
    assert await download(hub.url, tmp_path, name) == CONTENT
    assert hub.sent_bytes == len(CONTENT)


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("name", ["model.bin", "config.json"])
async def test_a_damaged_file_is_dropped_and_the_next_try_starts_clean(hub, tmp_path, name, mirror):
    hub.mirror, hub.damages = mirror, True
    with pytest.raises(DownloadError, match="arrived damaged"):
        await download(hub.url, tmp_path, name)
    hub.damages = False
    assert await download(hub.url, tmp_path, name) == CONTENT


async def give_up_part_way(hub, folder):
    hub.budget_bytes = 100_000
    with pytest.raises(DownloadError, match="was cut"):
        await download(hub.url, folder)
    assert not (folder / "model.bin").exists()
    hub.budget_bytes = None


async def test_a_later_call_goes_on_where_an_earlier_one_gave_up(hub, tmp_path):
    await give_up_part_way(hub, tmp_path)
    assert await download(hub.url, tmp_path) == CONTENT
    assert hub.sent_bytes == len(CONTENT)


async def test_a_server_that_ignores_ranges_still_gives_the_right_file(hub, tmp_path):
    await give_up_part_way(hub, tmp_path)
    hub.ignores_ranges = True
    assert await download(hub.url, tmp_path) == CONTENT


async def test_cuts_with_no_ranges_end_in_an_error_and_not_an_endless_loop(hub, tmp_path):
    hub.ignores_ranges, hub.cut_after_bytes = True, 50_000
    with pytest.raises(DownloadError, match="was cut"):
        await download(hub.url, tmp_path)


async def test_two_versions_of_a_file_are_never_mixed(hub, tmp_path):
    await give_up_part_way(hub, tmp_path)
    hub.files["model.bin"] = CONTENT[::-1]
    assert await download(hub.url, tmp_path) == CONTENT[::-1]


async def test_a_stalled_connection_is_replaced(hub, tmp_path, monkeypatch):
    monkeypatch.setattr("goodfellow.weights.hub.STALL_TIMEOUT_S", 0.01)
    hub.files["model.bin"] = b"abcd"
    hub.may_finish.clear()

    def stall_until_resumed(request):
        if "Range" in request.headers:
            hub.may_finish.set()
        hub.answer(request)

    with loopback_server(stall_until_resumed) as url:
        assert await download(url, tmp_path) == b"abcd"


async def test_a_busy_hub_is_asked_again_and_a_refusal_is_final(hub, tmp_path):
    hub.refusals = [403, 503, 429]
    with pytest.raises(DownloadError, match="403 Forbidden"):
        await download(hub.url, tmp_path)
    assert hub.refusals == [503, 429]
    assert await download(hub.url, tmp_path) == CONTENT


async def test_a_sign_in_page_is_not_taken_for_the_model(tmp_path):
    def sign_in_page(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: 0\r\n\r\n")

    with loopback_server(sign_in_page) as url, pytest.raises(DownloadError, match="sign-in page"):
        await download(url, tmp_path)


async def test_the_machines_proxy_is_used(hub, tmp_path, monkeypatch):
    hub.mirror = True
    with stand_in_hub({}) as empty_hub:
        monkeypatch.setenv("http_proxy", hub.url)
        monkeypatch.setenv("no_proxy", "")
        assert await download(empty_hub.url, tmp_path) == CONTENT


async def test_a_wrong_certificate_variable_is_named_as_the_cause(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    with pytest.raises(DownloadError, match="certificate variables"):
        await download(hub.url, tmp_path)
