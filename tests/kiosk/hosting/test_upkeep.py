import asyncio
from datetime import timedelta

import pytest

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.hosting import upkeep
from tests.support.store.local import open_database


async def test_each_outage_is_logged_once_however_long_it_lasts(tmp_path, monkeypatch, caplog):
    is_down = [True, True, True, False, True, True]

    def neglected(*_):
        if not is_down:
            raise asyncio.CancelledError
        if is_down.pop(0):
            raise StorageError("The database cannot be reached.")
        return []

    monkeypatch.setattr(upkeep, "ROUND_S", 0)
    monkeypatch.setattr(upkeep.RunUpkeep, "neglected", neglected)
    with open_database(tmp_path) as database, pytest.raises(asyncio.CancelledError):
        await upkeep.Upkeep(database, None, timedelta(days=1)).run_forever()
    assert caplog.text.count("cannot be reached") == 2
