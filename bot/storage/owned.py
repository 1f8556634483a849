"""Lists who owns which data, for the code that exports, forgets and purges it."""

from bot.storage import ledger, messages, preferences, records, tables, waiting
from bot.storage.database import Database, OwnedData

_CORE = (preferences, ledger, records, waiting, tables, messages)


def all_owned(database: Database) -> list[OwnedData]:
    """Returns the core's own declarations, and then those that features have registered."""
    return [*(store.OWNED for store in _CORE), *database.registered]
