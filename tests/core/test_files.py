import os

import pytest

from goodfellow.core.files import atomic_file, is_draft, write_atomically


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    def write_half(path):
        with atomic_file(path) as draft:
            draft.write_bytes(b"ha")
            assert is_draft(draft)
            raise OSError

    write_atomically(path := tmp_path / "new" / "file", b"old")
    with pytest.raises(OSError):  # noqa: PT011
        write_half(path)
    assert [(one, one.read_bytes()) for one in path.parent.iterdir()] == [(path, b"old")]


@pytest.mark.skipif(os.name != "posix", reason="Only there can a folder be flushed.")
def test_a_file_is_flushed_before_it_has_its_name_and_its_folder_after(tmp_path, monkeypatch):
    path, flushed = tmp_path / "file", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append((os.fstat(descriptor).st_ino, path.exists())))
    write_atomically(path, b"new")
    assert flushed == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
