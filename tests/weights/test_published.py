import asyncio
import json
import sys
from dataclasses import replace

import gguf
import numpy as np
import pytest
from safetensors.numpy import save

from goodfellow.core.errors import ModelError
from goodfellow.weights.catalogue import CATALOGUE
from goodfellow.weights.hub import Hub
from goodfellow.weights.published import PublishedWeights
from tests.support.models import stand_in_hub, until

CONFIG = {
    "num_hidden_layers": 1,
    "max_position_embeddings": 64,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_attention_heads": 4,
    "num_key_value_heads": 4,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10_000,
    "bos_token_id": 0,
    "eos_token_id": 0,
}
TOKENIZER = {"model": {"vocab": {"a": 0, "aa": 1}, "merges": ["a a"]}, "added_tokens": []}
# Each row holds its own number, so that the converted file shows where it went.
ROWS = np.repeat(np.arange(32, dtype=np.float32), 32).reshape(32, 32)
SOURCES = {
    "config.json": json.dumps(CONFIG).encode(),
    "tokenizer.json": json.dumps(TOKENIZER).encode(),
    "tokenizer_config.json": b'{"chat_template": "{{ messages }}"}',
    "model.safetensors": save({"model.layers.0.self_attn.q_proj.weight": ROWS}),
}
SIZE = sum(map(len, SOURCES.values()))
ENTRY = replace(CATALOGUE["smollm2-135m"], name="toy", download_bytes=SIZE, converted_bytes=2_000)
# Each conversion starts a process, so tests of anything else use a model that needs none.
READY_MADE = replace(ENTRY, sources=tuple(SOURCES), files=tuple(SOURCES), conversion=None, converted_bytes=0)


@pytest.fixture
def hub():
    with stand_in_hub(dict(SOURCES)) as hub:
        yield hub


def from_hub(hub, cache, entry=ENTRY):
    return PublishedWeights(entry, cache, Hub(hub.url, retry_pause_s=0))


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix() for path in paths}


def put(folder, files):
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


async def test_it_is_downloaded_and_converted_once_and_only_the_result_is_kept(hub, tmp_path):
    path = await from_hub(hub, tmp_path).fetch()
    assert await from_hub(hub, tmp_path).fetch() == path
    assert hub.sent_bytes == SIZE
    assert files_in(tmp_path) == {"toy/model.gguf"}
    (tensor,) = gguf.GGUFReader(path).tensors
    assert (tensor.name, tensor.tensor_type.name) == ("blk.0.attn_q.weight", "Q4_0")
    assert gguf.dequantize(tensor.data, tensor.tensor_type)[:10, 0].tolist() == [0, 4, 1, 5, 2, 6, 3, 7, 8, 12]


@pytest.mark.parametrize("damage", [lambda whole: whole[:-1], lambda whole: whole[:-1] + bytes([whole[-1] ^ 1])])
async def test_a_damaged_file_in_the_cache_is_named_and_fetched_again(hub, tmp_path, caplog, damage):
    weights = from_hub(hub, tmp_path, READY_MADE)
    path = await weights.fetch()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))

    assert (await weights.fetch()).read_bytes() == whole
    assert caplog.messages == ["The files of toy are damaged, so it is being fetched again."]


async def test_a_damaged_copy_in_a_models_folder_is_named_and_works_once_replaced(hub, tmp_path):
    path = await from_hub(hub, tmp_path / "copied", READY_MADE).fetch()
    whole = path.read_bytes()
    path.write_bytes(whole[:-1])
    weights = PublishedWeights(READY_MADE, tmp_path / "cache", tmp_path / "copied")

    with pytest.raises(ModelError, match="are damaged: replace the files in"):
        await weights.fetch()
    assert weights.status().state == "failed"
    path.write_bytes(whole)
    assert (await weights.fetch(), weights.status().state) == (path, "ready")


async def test_the_status_follows_the_work(hub, tmp_path):
    weights = from_hub(hub, tmp_path)
    assert weights.status().state == "missing"
    hub.may_finish.clear()
    fetching = asyncio.create_task(weights.fetch())
    await until(hub.halfway.is_set)
    assert weights.status().state == "downloading"
    hub.may_finish.set()
    await until(lambda: weights.status().state == "converting")
    await fetching
    assert (weights.status().state, weights.status().done_bytes, weights.needed_bytes) == ("ready", SIZE, 0)


async def test_a_failed_download_says_what_to_do_and_the_next_try_resumes(hub, tmp_path):
    weights = from_hub(hub, tmp_path, READY_MADE)
    hub.budget_bytes = SIZE - 100
    with pytest.raises(ModelError, match=r"Could not download toy .*try again") as failure:
        await weights.fetch()
    status = weights.status()
    assert (status.state, status.error, status.done_bytes) == ("failed", str(failure.value), SIZE - 100)
    hub.budget_bytes = None
    await weights.fetch()
    assert (weights.status().error, hub.sent_bytes) == (None, SIZE)


async def test_a_stopped_conversion_leaves_no_model_and_costs_no_new_download(hub, tmp_path):
    weights = from_hub(hub, tmp_path)
    fetching = asyncio.create_task(weights.fetch())
    await until(lambda: any(tmp_path.glob("*/converting-*")))
    fetching.cancel()
    await asyncio.wait([fetching])
    assert weights.status().state == "missing"
    await weights.fetch()
    assert (files_in(tmp_path), hub.sent_bytes) == ({"toy/model.gguf"}, SIZE)


async def test_sources_that_cannot_be_converted_give_one_line(hub, tmp_path):
    hub.files["model.safetensors"] = b"not a checkpoint"
    with pytest.raises(ModelError, match=r"^Could not convert toy [^\n]*$"):
        await from_hub(hub, tmp_path).fetch()
    assert not (tmp_path / "toy").exists()


async def test_too_little_disk_is_noticed_before_any_download(hub, tmp_path):
    with pytest.raises(ModelError, match=r"MB are free.*GOODFELLOW_CACHE"):
        await from_hub(hub, tmp_path, replace(ENTRY, converted_bytes=10**18)).fetch()
    assert hub.sent_bytes == 0


async def test_a_cache_that_cannot_be_made_is_named(hub, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match=r"Could not save toy in .*GOODFELLOW_CACHE"):
        await from_hub(hub, tmp_path / "file" / "cache").fetch()


async def test_a_copy_that_lost_its_file_is_fetched_again(hub, tmp_path):
    put(tmp_path / "toy", SOURCES | {"model.safetensors": b"", "stray": b"x"})
    await from_hub(hub, tmp_path, READY_MADE).fetch()
    assert files_in(tmp_path / "toy") == set(SOURCES)


async def test_a_folders_usable_copy_is_used_where_it_is(tmp_path):
    put(tmp_path / "mine" / "toy", {"model.gguf": b"GGUF"})
    assert (
        await PublishedWeights(ENTRY, tmp_path / "cache", tmp_path / "mine").fetch() == tmp_path / "mine/toy/model.gguf"
    )
    assert not (tmp_path / "cache").exists()


async def test_a_folders_sources_are_converted_into_the_cache_and_left_alone(tmp_path):
    put(tmp_path / "mine" / "toy", SOURCES)
    await PublishedWeights(ENTRY, tmp_path / "cache", tmp_path / "mine").fetch()
    assert files_in(tmp_path / "cache") == {"toy/model.gguf"}
    assert files_in(tmp_path / "mine" / "toy") == set(SOURCES)


async def test_a_folder_without_the_model_says_what_belongs_there(tmp_path):
    weights = PublishedWeights(ENTRY, tmp_path / "cache", tmp_path / "mine")
    assert weights.status().state == "failed"
    with pytest.raises(ModelError, match=r"does not hold model\.gguf"):
        await weights.fetch()


if sys.platform != "win32":
    import resource

    @pytest.mark.parametrize("stage", ["download", "conversion"])
    async def test_a_write_that_fails_part_way_gives_a_sentence_and_a_later_try_succeeds(
        hub, tmp_path, monkeypatch, stage
    ):
        # The limit would also cut short any bytecode that is written meanwhile.
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        monkeypatch.setattr(sys, "dont_write_bytecode", True)
        put(tmp_path / "mine" / "toy", SOURCES)
        entry, origin = (READY_MADE, Hub(hub.url)) if stage == "download" else (ENTRY, tmp_path / "mine")
        weights = PublishedWeights(entry, tmp_path / "cache", origin)
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, usual[1]))
        try:
            with pytest.raises(ModelError, match=r"Could not save toy .*make room"):
                await weights.fetch()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        await weights.fetch()
        assert files_in(tmp_path / "cache" / "toy") == set(entry.files)
