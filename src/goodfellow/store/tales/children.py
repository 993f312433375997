"""Each child's profile, as a JSON document that only Tales reads, and all the rows that are theirs."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Table, delete, func, insert, select, union, update

from goodfellow.core.errors import StorageError
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import lock
from goodfellow.store.tables import metadata
from goodfellow.store.tables.family import children
from goodfellow.store.tables.tales import stories
from goodfellow.store.tales.expiry import Cutoffs, is_old_profile, old_rows

NO_SUCH_CHILD = "There is no such child: a grown-up can add one in the grown-ups' corner."


def tables_of_a_child() -> list[Table]:
    """The profile's first."""
    return [children, *(table for table in metadata.sorted_tables if "user_id" in table.c and table is not children)]


class Children:
    """A method that deletes gives the documents that went, so that their files can go too."""

    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def all(self) -> dict[str, str]:
        """The documents by id, in the order that they were added."""
        wanted = select(children.c.user_id, children.c.document).where(self._of(children))
        with reading(self._engine) as connection:
            return dict(connection.execute(wanted.order_by(children.c.added_at, children.c.user_id)).all())

    def add(self, user_id: str, document: str, *, most: int) -> bool:
        """False if there are that many already."""
        now = datetime.now(UTC)
        row = {"owner_id": self._owner_id, "user_id": user_id, "document": document, "added_at": now, "seen_at": now}
        with transaction(self._engine) as connection:
            lock(connection, "children", self._owner_id)
            if (connection.scalar(select(func.count()).where(self._of(children))) or 0) >= most:
                return False
            connection.execute(insert(children).values(row))
        return True

    def change(self, user_id: str, document: str) -> bool:
        """False if there is no such child."""
        row = update(children).where(self._of(children, user_id))
        with transaction(self._engine) as connection:
            return bool(connection.execute(row.values(document=document, seen_at=datetime.now(UTC))).rowcount)

    def hold(self, user_id: str, connection: Connection) -> None:
        """Keep the child from being erased until the transaction ends. Raises StorageError if that has been done."""
        if not connection.scalar(select(children.c.user_id).where(self._of(children, user_id)).with_for_update()):
            raise StorageError(NO_SUCH_CHILD)

    def with_rows(self) -> list[str]:
        """The id of everyone of whom anything is kept, with a profile or without."""
        wanted = union(*(select(table.c.user_id).where(self._of(table)) for table in tables_of_a_child()))
        with reading(self._engine) as connection:
            return sorted(connection.scalars(wanted))

    def rows(self, user_id: str, table: Table) -> list[dict[str, Any]]:
        columns = (column for column in table.c if column.name not in ("owner_id", "user_id"))
        wanted = select(*columns).where(self._of(table, user_id)).order_by(table.c.created_at, *table.primary_key)
        with reading(self._engine) as connection:
            return [dict(row) for row in connection.execute(wanted).mappings()]

    def erase(self, user_id: str) -> list[str]:
        return self._delete([(table, self._of(table, user_id)) for table in tables_of_a_child()])

    def forget(self, cutoffs: Cutoffs) -> list[str]:
        """Delete every child's old rows, and all those of a child who has not been seen for long."""
        documents = self._delete([(table, self._of(table) & is_old) for table, is_old in old_rows(cutoffs)])
        with reading(self._engine) as connection:
            unseen = connection.scalars(select(children.c.user_id).where(self._of(children), is_old_profile(cutoffs)))
            user_ids = unseen.all()
        for user_id in user_ids:
            documents += self.erase(user_id)
        return documents

    def forget_story(self, user_id: str, session_id: str) -> None:
        """A finished story's row holds its title and its hero, which may be the child's own words."""
        finished = self._of(stories, user_id) & (stories.c.session_id == session_id) & stories.c.finished
        self._delete([(stories, finished)])

    def _delete(self, doomed: Sequence[tuple[Table, ColumnElement[bool]]]) -> list[str]:
        documents: list[str] = []
        with transaction(self._engine) as connection:
            for table, which in doomed:
                if "document" in table.c:
                    documents += connection.scalars(delete(table).where(which).returning(table.c.document))
                else:
                    connection.execute(delete(table).where(which))
        return documents

    def _of(self, table: Table, user_id: str | None = None) -> ColumnElement[bool]:
        ours = table.c.owner_id == self._owner_id
        return ours if user_id is None else ours & (table.c.user_id == user_id)
