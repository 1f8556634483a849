"""SQLite: one connection, one writer, and every change in a transaction."""
