"""Fixtures for the places where a store can be. Each server starts when a worker first asks for it."""

import pytest

from tests.support.store.object_stores import rclone_program, running_google_storage, running_s3
from tests.support.store.postgres import postgres_programs, running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres(postgres_programs() or pytest.skip("PostgreSQL is not installed.")) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    program = rclone_program() or pytest.skip("rclone 1.65 or newer is not installed.")
    with running_s3(program, tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture(scope="session")
def google_storage(tmp_path_factory):
    with running_google_storage(tmp_path_factory.mktemp("google") / "key.json") as server:
        yield server


@pytest.fixture
def shared_storage(postgres, s3):
    """The environment variables that give servers one empty database and one empty bucket."""
    return {"GOODFELLOW_DATABASE_URL": postgres.new_database(), **s3.new_bucket()}


def settings_with(**environment):
    from goodfellow.core.settings import Settings

    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, str(value))
        return Settings()


def database_with(**environment):
    from goodfellow.wiring.store import database_from

    return database_from(settings_with(**environment))
