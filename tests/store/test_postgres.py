"""What is PostgreSQL's own: its URLs, and the ways in which a server on the network fails."""

import os
import signal
import socket
import threading
import traceback
from contextlib import suppress

import pytest
from sqlalchemy import text

from goodfellow.core.errors import GoodfellowError, InputError, StorageError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.store.database import Database
from goodfellow.store.media.folder import Folder
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.postgres import Postgres
from goodfellow.store.sql.postgres_url import connection_parameters
from goodfellow.store.sql.writes import lock
from tests.support.store.fixtures import database_with
from tests.support.store.postgres import PASSWORD, USER, run_sql

USUAL = {"user": "puck", "password": "pw", "host": "db.example.com", "dbname": "tales"}
CLOUD_SQL = "/cloudsql/project:region:instance"


@pytest.mark.parametrize(
    ("url", "differences"),
    [
        ("postgres://puck:pw@db.example.com/tales", {}),
        ("postgresql+psycopg2://puck:pw@db.example.com:6543/tales?pgbouncer=true", {"port": "6543"}),
        (" psql 'postgresql://puck:pw@db.example.com/tales?sslmode=require'\n", {"sslmode": "require"}),
        ("postgresql+asyncpg://puck:pw@db.example.com/tales?ssl=true", {"sslmode": "require"}),
        ("postgresql://puck:p%40ss%2F@db.example.com/tales", {"password": "p@ss/"}),
        ("postgresql://puck:p@ss/w?r#d:100%@db.example.com/tales", {"password": "p@ss/w?r#d:100%"}),
        ("postgresql://puck:12/34@db.example.com/tales", {"password": "12/34"}),
        ("postgresql://puck@server:pw@db.example.com/tales", {"user": "puck@server"}),
        ("postgresql://db.example.com/tales?user=puck@project.iam&password=pw", {"user": "puck@project.iam"}),
        ("postgresql://puck:pw@[::1]:5433/tales", {"host": "::1", "port": "5433"}),
        ("postgresql://puck:pw@db.example.com/tales?options=-csearch_path=ours", {"options": "-csearch_path=ours"}),
        (f"postgresql://puck:pw@/tales?host={CLOUD_SQL}", {"host": CLOUD_SQL}),
        (f"postgresql+pg8000://puck:pw@/tales?unix_sock={CLOUD_SQL}/.s.PGSQL.5432", {"host": CLOUD_SQL}),
    ],
)
def test_a_url_is_read_as_people_paste_it(url, differences):
    assert connection_parameters(url) == USUAL | differences


@pytest.mark.parametrize(
    "url", ["mysql://puck:hunter2@host/db", "hunter2", "postgres://puck:hunter2@host:port/db", "postgres://h?hunter2=1"]
)
def test_a_wrong_url_is_named_and_not_repeated(url):
    with pytest.raises(InputError, match="GOODFELLOW_DATABASE_URL is wrong") as refusal:
        connection_parameters(url)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def impatient(url, tmp_path):
    database_with(GOODFELLOW_DATABASE_URL=url).close()

    def opened(connections):
        backend = Postgres(connection_parameters(url), connections, deadline_s=0.7)
        return Database(backend, Folder(tmp_path))

    return opened


@pytest.mark.parametrize(
    ("right", "wrong", "sentence"),
    [
        (PASSWORD, f"{PASSWORD}!", "refused the user or the password"),
        (f":{PASSWORD}", "", "wants a password"),
        ("/test_", "/missing_", "has not been made"),
        ("?", "?sslmode=require", "does not offer the encryption"),
        ("?", "?sslmode=yes", "has a wrong value"),
        ("?", "?connect_timeout=soon", "has a wrong value"),
    ],
)
def test_a_refusal_is_put_into_words_without_the_password(url, right, wrong, sentence):
    with pytest.raises(GoodfellowError, match=sentence) as refusal:
        database_with(GOODFELLOW_DATABASE_URL=f"{url}?".replace(right, wrong))
    assert PASSWORD not in "".join(traceback.format_exception(refusal.value))


def test_a_user_who_may_make_no_table_is_told_so(postgres):
    url = postgres.new_database()
    run_sql(url, f"CREATE USER guest PASSWORD '{PASSWORD}'; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(StorageError, match="make the user the database's owner"):
        database_with(GOODFELLOW_DATABASE_URL=url.replace(USER, "guest"))


@pytest.mark.parametrize("theirs", ["owners (name text)", "alembic_version AS SELECT 'ae1027a6acf' AS version_num"])
def test_another_programs_database_is_left_as_it_is(postgres, theirs):
    run_sql(url := postgres.new_database(), f"CREATE TABLE {theirs}")
    with pytest.raises(StorageError, match="a database of its own"):
        database_with(GOODFELLOW_DATABASE_URL=url)
    assert run_sql(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(1,)]


@pytest.mark.parametrize(("answer", "sentence"), [(b"S", "could not be trusted"), (b"HTTP/1.1 400", "check the port")])
def test_a_missing_certificate_or_a_wrong_port_is_told_from_other_refusals(answer, sentence, tmp_path):
    def answer_once():
        with listener.accept()[0] as peer, suppress(OSError):
            peer.recv(8)
            peer.sendall(answer)
            peer.recv(1)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_once, daemon=True).start()
        options = f"gssencmode=disable&sslmode=verify-full&sslrootcert={tmp_path.as_posix()}/none.crt"
        with pytest.raises(StorageError, match=sentence):
            database_with(GOODFELLOW_DATABASE_URL=f"postgres://127.0.0.1:{listener.getsockname()[1]}/tales?{options}")


def test_a_socket_will_do_and_a_restart_loses_nothing(postgres, url):
    name = url.rpartition("/")[2]
    by_socket = f"postgres://{USER}:{PASSWORD}@/{name}?host={postgres.folder}&port={postgres.port}"
    with database_with(GOODFELLOW_DATABASE_URL=by_socket) as asked, database_with(GOODFELLOW_DATABASE_URL=url) as idle:
        asked.of(LOCAL_OWNER).atlases.save("cafe", "{}")
        postgres.stop()
        try:
            with pytest.raises(StorageError, match=f"database {name} on .* cannot be reached"):
                asked.owners()
        finally:
            postgres.start()
        assert [one.of(LOCAL_OWNER).atlases.load("cafe") for one in (asked, idle)] == ["{}", "{}"]


def test_no_wait_is_endless_and_service_goes_on_after_each(impatient):
    with impatient(connections=2) as database:
        with transaction(database.engine) as first:
            lock(first, "name")
            with pytest.raises(StorageError, match="took too long"), transaction(database.engine) as second:
                lock(second, "name")
        with reading(database.engine), reading(database.engine), pytest.raises(StorageError, match="is busy"):
            database.owners()
        assert LOCAL_OWNER in database.owners()


def test_a_frozen_server_is_given_up_on(impatient):
    def ask_while_it_is_frozen(engine):
        with transaction(engine) as connection:
            # The process that serves this connection, in the tests' own cluster.
            process_id = connection.scalar(text("SELECT pg_backend_pid()"))
            os.kill(process_id, signal.SIGSTOP)
            try:
                connection.execute(text("SELECT 1"))
            finally:
                os.kill(process_id, signal.SIGCONT)

    with impatient(connections=1) as database:
        with pytest.raises(StorageError, match="did not answer in time"):
            ask_while_it_is_frozen(database.engine)
        assert LOCAL_OWNER in database.owners()
