import secrets

import pytest

from tests.support.store.fixtures import database_with


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def servers(request, tmp_path_factory):
    """One database, opened twice, as by two servers."""
    environment = {"GOODFELLOW_HOME": tmp_path_factory.mktemp("shared-home")}
    if request.param == "postgres":
        environment["GOODFELLOW_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with database_with(**environment) as one, database_with(**environment) as other:
        yield one, other


@pytest.fixture
def database(servers):
    return servers[0]


@pytest.fixture
def new_store(database):
    def of_a_new_owner():
        database.add_owner(owner_id := secrets.token_hex(8))
        return database.of(owner_id)

    return of_a_new_owner
