"""Every table that holds ids of users or servers is claimed by an `OwnedData`.

A new one needs a place in its store's export and on the privacy page too.
"""

import pytest

from bot.storage.personal import all_owned

WITHOUT_IDS = {"facts", "identity", "sqlite_sequence"}
COLUMNS_THAT_MAY_NAME_A_USER = ("snapshot", "owner", "host", "player", "member", "user_id")


@pytest.fixture
def database(night):
    """The real bot's, with all that its features have registered."""
    return night.services.database


def claimed(database, way):
    return {table for owned in all_owned(database) for table in getattr(owned, way)}


async def tables_with(database, *columns):
    rows = await database.run(
        "SELECT one.name, part.name FROM sqlite_master AS one, pragma_table_info(one.name) AS part"
        " WHERE one.type = 'table'"
    )
    return {table for table, column in rows if column in columns or not columns}


async def deleted_with(database, parents):
    rows = await database.run(
        'SELECT one.name, link."table" FROM sqlite_master AS one,'
        " pragma_foreign_key_list(one.name) AS link WHERE link.on_delete = 'CASCADE'"
    )
    return {table for table, parent in rows if parent in parents}


async def test_every_table_that_names_a_user_is_claimed(database):
    mentioning = await tables_with(database, *COLUMNS_THAT_MAY_NAME_A_USER)
    assert await tables_with(database, "user") == claimed(database, "by_user")
    assert mentioning <= claimed(database, "mentions")


async def test_every_table_that_names_a_server_goes_with_it(database):
    purged = claimed(database, "by_guild")
    assert await tables_with(database, "guild") <= purged | await deleted_with(database, purged)


async def test_no_table_is_left_out_because_its_columns_have_other_names(database):
    owned = {"guilds"} | claimed(database, "by_user") | claimed(database, "by_guild")
    assert await tables_with(database) - owned - await deleted_with(database, owned) == WITHOUT_IDS
