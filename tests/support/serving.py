"""A real `goodfellow serve` process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

GOODFELLOW = (sys.executable, "-m", "goodfellow")


@dataclass(frozen=True)
class RunningServer:
    url: str
    home: Path
    process: subprocess.Popen
    log: Path

    def errors(self):
        """What it has written to standard error."""
        return self.log.read_text(encoding="utf-8")


@contextmanager
def serving(folder, *, command=GOODFELLOW, arguments=("--no-browser",), **environment):
    """Serve on a free port, with the home and the log in `folder`. Keywords are environment variables."""
    home, log = folder / "home", folder / "server.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            [*command, *arguments, "--port", "0"],
            cwd=folder,
            env=os.environ | {"GOODFELLOW_HOME": str(home)} | environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, log.read_text(encoding="utf-8")
            yield RunningServer(address.group(), home, process, log)
        finally:
            process.terminate()
            try:
                process.wait(timeout=30)
            finally:
                process.kill()
