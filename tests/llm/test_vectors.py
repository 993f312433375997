import numpy as np
import pytest

from goodfellow.llm.vectors import cached_vectors
from tests.support.tales.lore import ScriptedEmbedder

TEXTS = ["otters", "rockets"]


async def test_a_second_start_embeds_none_of_the_texts(tmp_path):
    first = await cached_vectors(ScriptedEmbedder(), TEXTS, tmp_path, "lore")
    embedder = ScriptedEmbedder()
    assert np.array_equal(await cached_vectors(embedder, TEXTS, tmp_path, "lore"), first)
    assert not set(TEXTS) & set(embedder.embedded)


@pytest.mark.parametrize(("seed", "texts"), [(1, TEXTS), (0, ["otters", "castles"])], ids=["embedder", "texts"])
async def test_a_change_replaces_the_cache(tmp_path, seed, texts):
    await cached_vectors(ScriptedEmbedder(), TEXTS, tmp_path, "lore")
    embedder = ScriptedEmbedder(seed=seed)
    assert np.array_equal(await cached_vectors(embedder, texts, tmp_path, "lore"), await embedder.embed(texts))
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("kept_bytes", [0, 3, 1000])
async def test_a_damaged_cache_is_made_again(tmp_path, kept_bytes):
    first = await cached_vectors(ScriptedEmbedder(), TEXTS, tmp_path, "lore")
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:kept_bytes])
    assert np.array_equal(await cached_vectors(ScriptedEmbedder(), TEXTS, tmp_path, "lore"), first)
    assert path.stat().st_size > kept_bytes


async def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, caplog):
    (tmp_path / "file").touch()
    vectors = await cached_vectors(ScriptedEmbedder(), TEXTS, tmp_path / "file" / "lore", "lore")
    assert len(vectors) == len(TEXTS)
    assert "cannot be kept" in caplog.text
