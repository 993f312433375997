import pytest

from tests.support.store.local import open_database


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path / "home") as database:
        yield database
