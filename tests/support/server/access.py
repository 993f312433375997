"""Servers that are not on loopback, as far as they know, and a way to let time pass in the store."""

from sqlalchemy import select, update

from goodfellow.access.reach import Reach
from goodfellow.core.settings import Settings
from goodfellow.server.app import AccessConfig
from goodfellow.store.sql.engine import transaction

OPERATOR_TOKEN = "the-operators-own-token"
PUBLIC_URL = "https://goodfellow.test"
LAN_URL = "https://192.168.0.12:8000"

BEHIND_A_PROXY = Reach(public_url=PUBLIC_URL)
IN_A_CONTAINER = Reach(listens_on_loopback=False)
ON_THE_LAN = Reach(lan_url=LAN_URL)


def access_config(reach=BEHIND_A_PROXY, trusted_for_s=0.02, **settings):
    return AccessConfig(Settings(**{"operator_token": OPERATOR_TOKEN} | settings), reach, trusted_for_s=trusted_for_s)


def turn_back(database, column, by):
    """Makes every time in a column earlier."""
    with transaction(database.engine) as connection:
        for moment in sorted(set(connection.scalars(select(column)))):
            connection.execute(update(column.table).where(column == moment).values({column: moment - by}))


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
