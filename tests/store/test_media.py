import pytest

from goodfellow.core.errors import StorageError
from goodfellow.store.media import MediaFolder


def test_a_file_is_kept_until_it_is_deleted(tmp_path):
    media = MediaFolder(tmp_path / "ours")
    kept, deleted = media.put(b"one", "png"), media.put(b"two", "wav")
    media.delete(deleted, deleted)
    assert (media.read(kept), media.read(deleted)) == (b"one", None)
    assert [path.name for path in (tmp_path / "ours").iterdir()] == [kept]


def test_no_name_leads_out_of_an_owners_folder(tmp_path):
    theirs = MediaFolder(tmp_path / "theirs")
    name = theirs.put(b"private", "png")
    ours = MediaFolder(tmp_path / "ours")
    ours.put(b"", "png")
    ours.delete(f"../theirs/{name}")
    assert ours.read(name) is None
    assert ours.read(f"../theirs/{name}") is None
    assert theirs.read(name) == b"private"


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="could not be used"):
        MediaFolder(tmp_path / "file" / "ours").put(b"one", "png")
