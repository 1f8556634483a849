"""Every table that holds ids of users or servers is claimed by an `OwnedData`.

A new one needs a place in its store's export and on the privacy page too.
"""

import pytest

from bot.storage.personal import all_owned

WITHOUT_IDS = {"facts", "identity", "sqlite_sequence"}
NAME_NOBODY = """
    account admission ahead amount asked_at asked_on at balance began_at biggest_pot channel chips
    choices day earned ends_at feats firsts followup game games guild id kind losses mark message
    move mu night number place points posted_on ranked ranks rated_games rating reason removed_at
    saved_at score season seat seed seq set_aside settings sigma since sound source status streak
    table_id target token token_expires topped_up_on until value wins
"""
"""Any other column is taken to name a user, until it is added here."""
GO_WITH_THEIR_USER = ("user", "name", "handle", "preferences")


@pytest.fixture
def database(night):
    """The real bot's, with all that its features have registered."""
    return night.services.database


def claimed(database, way):
    return {table for owned in all_owned(database) for table in getattr(owned, way)}


async def columns_of(database):
    return await database.run(
        "SELECT one.name, part.name FROM sqlite_master AS one, pragma_table_info(one.name) AS part"
        " WHERE one.type = 'table'"
    )


async def tables_with(database, *columns):
    rows = await columns_of(database)
    return {table for table, column in rows if column in columns or not columns}


async def deleted_with(database, parents):
    rows = await database.run(
        'SELECT one.name, link."table" FROM sqlite_master AS one,'
        " pragma_foreign_key_list(one.name) AS link WHERE link.on_delete = 'CASCADE'"
    )
    return {table for table, parent in rows if parent in parents}


async def test_every_table_that_names_a_user_is_claimed(database):
    by_user = claimed(database, "by_user")
    assert await tables_with(database, "user") == by_user
    assert await tables_with(database, *GO_WITH_THEIR_USER) - WITHOUT_IDS == by_user
    others = {column for _, column in await columns_of(database)}
    others -= {*NAME_NOBODY.split(), *GO_WITH_THEIR_USER}
    assert await tables_with(database, *others) == claimed(database, "mentions"), others


async def test_every_table_that_names_a_server_goes_with_it(database):
    purged = claimed(database, "by_guild")
    assert await tables_with(database, "guild") <= purged | await deleted_with(database, purged)


async def test_no_table_is_left_out_because_its_columns_have_other_names(database):
    owned = {"guilds"} | claimed(database, "by_user") | claimed(database, "by_guild")
    assert await tables_with(database) - owned - await deleted_with(database, owned) == WITHOUT_IDS
