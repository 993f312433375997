import pytest

from tests.support.kiosk.api import Shop


@pytest.fixture
def shop(monkeypatch):
    return Shop(monkeypatch)


@pytest.fixture
async def client(shop):
    async with shop.serving() as client:
        yield client
