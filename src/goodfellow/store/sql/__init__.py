"""Transactions and concurrent writes, on SQLite and on PostgreSQL."""
