"""Each story's book, as a JSON document that only Tales reads. It has no date until its story has ended."""

from sqlalchemy import Engine


class Books:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id
