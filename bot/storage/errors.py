"""Defines the one error that storage raises."""


class StorageError(Exception):
    """The database cannot be used as asked, and nothing was written. The message is for a host."""
