import pytest

from goodfellow.core.owners import LOCAL_OWNER
from tests.support.store.local import open_database
from tests.support.tales.family import enrol


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path) as database:
        yield database


@pytest.fixture
def store(database):
    enrol(store := database.of(LOCAL_OWNER))
    return store
