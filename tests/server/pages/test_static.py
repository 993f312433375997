import gzip

import pytest
from fastapi import FastAPI

from goodfellow.server.pages.static import serve_page
from tests.support.server.serving import app_of, in_process

SCRIPT = b"console.log('Hello');" * 100


@pytest.fixture
async def client(tmp_path):
    (tmp_path / "assets" / "pose").mkdir(parents=True)
    for name in ("index-abc123.js", "pose/vision.js"):
        (tmp_path / "assets" / name).write_bytes(SCRIPT)
    (tmp_path / "assets" / "index-abc123.js.gz").write_bytes(gzip.compress(SCRIPT))
    serve_page(app := FastAPI(), tmp_path)
    async with in_process(app) as client:
        yield client


@pytest.mark.parametrize(
    ("name", "accepted", "encoding"),
    [("index-abc123.js", "gzip, br", "gzip"), ("index-abc123.js", "identity", None), ("pose/vision.js", "gzip", None)],
)
async def test_a_gzipped_copy_is_sent_if_there_is_one_and_the_browser_takes_it(client, name, accepted, encoding):
    response = await client.get(f"/assets/{name}", headers={"Accept-Encoding": accepted})

    assert (response.content, response.headers.get("content-encoding")) == (SCRIPT, encoding)
    assert response.headers["content-type"].startswith("text/javascript")
    assert response.headers["vary"] == "Accept-Encoding"


async def test_only_files_that_are_named_for_their_content_are_kept_for_good(client):
    assert "immutable" in (await client.get("/assets/index-abc123.js")).headers["cache-control"]
    assert "cache-control" not in (await client.get("/assets/pose/vision.js")).headers


async def test_the_real_build_has_gzipped_the_pose_runtime():
    async with in_process(app_of()) as client:
        headers = (await client.head("/assets/pose/vision.wasm")).headers

    assert (headers["content-encoding"], headers["content-type"]) == ("gzip", "application/wasm")
