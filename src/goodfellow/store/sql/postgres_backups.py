"""A backup in PostgreSQL is a schema beside the store's own: no server has a disk that it could trust with one."""

from sqlalchemy import Connection, inspect, text

_NOTE = "A backup of the schema "


def make(connection: Connection, name: str) -> None:
    """Every table with its rows, keys and indexes, so that the copy can take the original's place as it is."""
    quoted = connection.dialect.identifier_preparer.quote_identifier
    original = quoted(connection.scalar(text("SELECT current_schema()")))
    tables = [quoted(table) for table in inspect(connection).get_table_names()]
    copy = quoted(name)
    note = connection.scalar(text("SELECT quote_literal(:note || current_schema())"), {"note": _NOTE})
    search_path = connection.scalar(text("SHOW search_path"))

    statements = [f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE", f"CREATE SCHEMA {copy}"]
    statements.append(f"COMMENT ON SCHEMA {copy} IS {note}")
    for table in tables:
        statements.append(f"CREATE TABLE {copy}.{table} (LIKE {original}.{table} INCLUDING DEFAULTS)")
        statements.append(f"INSERT INTO {copy}.{table} SELECT * FROM {original}.{table}")
    # These name no schema, so they apply to whichever one is searched.
    statements += [f"SET LOCAL search_path = {copy}", *connection.scalars(text(_KEYS_AND_INDEXES))]
    statements.append(f"SET LOCAL search_path = {search_path}")
    for statement in statements:
        connection.exec_driver_sql(statement, execution_options={"no_parameters": True})


def names(connection: Connection) -> list[str]:
    ours = "SELECT nspname FROM pg_namespace WHERE obj_description(oid, 'pg_namespace') = :note || current_schema()"
    return list(connection.scalars(text(ours), {"note": _NOTE}))


def drop(connection: Connection, name: str) -> None:
    connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {connection.dialect.identifier_preparer.quote(name)} CASCADE")


# A foreign key comes after the key that it refers to.
_KEYS_AND_INDEXES = """
    WITH ours AS (SELECT oid FROM pg_class WHERE relnamespace = quote_ident(current_schema())::regnamespace)
    SELECT statement FROM (
        SELECT
            'ALTER TABLE ' || conrelid::regclass || ' ADD CONSTRAINT ' || quote_ident(conname) || ' '
                || pg_get_constraintdef(oid) AS statement,
            contype = 'f' AS is_foreign
        FROM pg_constraint WHERE conrelid IN (SELECT oid FROM ours)
        UNION ALL
        SELECT pg_get_indexdef(indexrelid, 0, true), false
        FROM pg_index
        WHERE indrelid IN (SELECT oid FROM ours) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    ) AS every ORDER BY is_foreign
"""
