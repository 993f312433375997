"""A real PostgreSQL of the tests' own, on loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

USER, PASSWORD = "goodfellow", "hawthorn-hedge"

_SETTINGS = ("listen_addresses=127.0.0.1", "fsync=off", "shared_buffers=16MB", "autovacuum=off", "timezone=Asia/Seoul")


def postgres_programs():
    """The folder that holds them, or None. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, programs, folder):
        self.folder, self.port = folder, free_port()
        self._programs, self._process, self._numbers = programs, None, itertools.count()
        self._unprivileged = {"cwd": folder}
        if os.name == "posix" and os.geteuid() == 0:
            # PostgreSQL will not run as root.
            self._unprivileged["user"] = "nobody"
            shutil.chown(folder, "nobody")

    def create(self):
        (self.folder / "password").write_text(PASSWORD, encoding="utf-8")
        options = f"-D data -U {USER} --pwfile=password --auth=password --no-sync --no-locale -E UTF8"
        subprocess.run(
            [self._programs / "initdb", *options.split()], check=True, stdout=subprocess.DEVNULL, **self._unprivileged
        )

    def start(self):
        import psycopg

        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port), "-k", self.folder]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [*command, *(f"--{setting}" for setting in _SETTINGS)], stderr=log, **self._unprivileged
            )
        while self._process.poll() is None:
            try:
                return psycopg.connect(self.url("postgres")).close()
            except psycopg.OperationalError:
                time.sleep(0.03)
        raise RuntimeError((self.folder / "log").read_text(encoding="utf-8"))

    def stop(self):
        if self._process:
            self._process.send_signal(signal.SIGINT)
            self._process.wait(timeout=60)

    def url(self, database):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty one."""
        name = f"test_{next(self._numbers)}"
        run_sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)


def run_sql(url, statement):
    """Its rows, if it has any."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def running_postgres(programs):
    # Not under pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        cluster = Cluster(programs, Path(folder))
        cluster.create()
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()
