import hashlib
import io
import os
import platform
import sys
import tarfile

import pytest

from scripts.install_uv import from_release

NAME = f"uv-{platform.machine()}-unknown-linux-musl"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has Pythons without pip.")


@pytest.fixture
def release(tmp_path):
    archive = tmp_path / f"{NAME}.tar.gz"
    with tarfile.open(archive, "w:gz") as files:
        member = tarfile.TarInfo(f"{NAME}/uv")
        member.size = len(b"program")
        files.addfile(member, io.BytesIO(b"program"))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (tmp_path / f"{archive.name}.sha256").write_text(f"{digest}  {archive.name}\n", encoding="utf-8")
    return tmp_path


def test_a_release_becomes_a_program(release, tmp_path):
    from_release(tmp_path / "tools", release.as_uri())
    assert (tmp_path / "tools/bin/uv").read_bytes() == b"program"
    assert os.access(tmp_path / "tools/bin/uv", os.X_OK)


def test_a_damaged_download_installs_nothing(release, tmp_path):
    (release / f"{NAME}.tar.gz").write_bytes(b"cut off")
    with pytest.raises(OSError, match="damaged"):
        from_release(tmp_path / "tools", release.as_uri())
    assert not (tmp_path / "tools").exists()
