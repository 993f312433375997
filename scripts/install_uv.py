"""Installs uv as FOLDER/bin/uv with nothing but Python, and changes nothing outside FOLDER."""

import hashlib
import io
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from urllib.request import urlopen

VERSION = "0.13.15"
RELEASE = f"https://github.com/astral-sh/uv/releases/download/{VERSION}"
TIMEOUT_S = 60


def run(*command):
    subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")


def with_pip(folder):
    # A system that manages its own Python still allows --target.
    run(sys.executable, "-m", "pip", "install", "--no-user", "--target", folder, f"uv=={VERSION}")


def with_venv(folder):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", "--no-user", f"uv=={VERSION}")


def from_release(folder, release=RELEASE):
    """Debian and Ubuntu ship Python with neither pip nor venv."""
    if sys.platform != "linux":
        raise OSError("no pip")
    name = f"uv-{platform.machine()}-unknown-linux-musl"
    with urlopen(f"{release}/{name}.tar.gz", timeout=TIMEOUT_S) as reply:
        archive = reply.read()
    with urlopen(f"{release}/{name}.tar.gz.sha256", timeout=TIMEOUT_S) as reply:
        if hashlib.sha256(archive).hexdigest().encode() not in reply.read():
            raise OSError("the download was damaged")
    program = folder / "bin" / "uv"
    program.parent.mkdir(parents=True)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        program.write_bytes(files.extractfile(f"{name}/uv").read())
    program.chmod(0o755)


def install(folder):
    for way in (with_pip, with_venv, from_release):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            return way(folder)
        except subprocess.CalledProcessError:
            continue
        except OSError as error:
            cause = error
    sys.exit(f"uv could not be installed ({cause}): check the network, or install uv yourself, and try again.")


if __name__ == "__main__":
    install(Path(sys.argv[1]))
