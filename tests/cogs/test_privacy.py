import gzip
import json

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.storage import wipe
from bot.tables.table import FORGOTTEN
from cogs.privacy import LARGEST_UPLOAD, as_file
from tests.cogs.ledgers import attached, give_up, press, refused, walkover, wallet, wallets
from tests.storage.club import DAY, audit, once_round, traces_of

NAME = "Väinö Unohtuva"


async def regular(night):
    """Somebody with a name that is like nothing else in a file, and with data of every kind."""
    player = night.add_player(NAME)
    await night.env.settle()
    preferences = await player.slash("preferences")
    (menu,) = preferences.controls("prefer")
    await player.choose(preferences, menu, "no_pings")
    return player, await walkover(night, player, night.bob, stake=300)


async def export(player):
    answer = await player.slash("privacy export", where="dm")
    return json.loads(attached(answer)[1])


async def forget(player):
    answer = await press(player, await player.slash("privacy forget"), "forget")
    assert answer.text.startswith("✅"), answer


async def test_an_export_has_all_that_is_kept_about_me(night):
    player, finished = await regular(night)
    await night.ann.slash("burnout")
    await player.slash("join")
    await night.ann.slash("start")

    data = await export(player)

    assert (data["user"], data["dm_channel"]) == (str(player.id), str(player.dms[0].channel))
    assert data["preferences"]["no_pings"]
    (purse,), (record,) = data["wallets"], data["records"]
    assert (purse["balance"], purse["on_tables"]) == (1200, 100)
    assert [entry["change"] for entry in purse["ledger"]] == [-100, 600, -300, 1000]
    assert (record["name"], record["wins"], record["server"]) == (NAME, 1, str(night.guild.id))
    assert [(one["table"], one["place"], one["rating"]) for one in data["tables"]] == [
        (finished, 1, record["rating"]),
        (night.table.id, None, None),
    ]
    assert str(player.dms[-1].id) in [one["message"] for one in data["messages"]]
    assert (await player.slash("privacy export")).private


def test_an_export_too_large_for_discord_is_compressed():
    data = ["x" * LARGEST_UPLOAD]

    name, content = as_file(data)

    assert name.endswith(".json.gz") and len(content) < LARGEST_UPLOAD
    assert json.loads(gzip.decompress(content)) == data


async def test_forgetting_leaves_no_trace_and_everyone_elses_history_whole(night):
    player, finished = await regular(night)
    ann, bob = await night.open("burnout", 2)
    await player.slash("join")
    await ann.slash("start")
    await once_round(night.table, night.submit)
    await player.slash("hand")
    await give_up(player)
    bobs = await export(bob)
    assert len(traces_of(night.settings.database, player.id, NAME)) >= 3

    await forget(player)

    assert await export(bob) == bobs
    assert NAME not in night.board.text and FORGOTTEN in night.board.text
    await give_up(bob)
    await night.restart()
    assert not traces_of(night.settings.database, player.id, NAME)
    assert {key for key, value in (await export(player)).items() if value} == {
        "user",
        "preferences",
    }
    assert await wallets(ann, bob) == [1200, 600]
    await audit(night.services.database)
    assert NAME not in (await bob.slash("rankings")).text
    replay = await bob.slash("replay", table=finished)
    assert FORGOTTEN not in str(await night.services.database.run("SELECT * FROM tables"))
    assert FORGOTTEN in replay.alt and "Bob" in replay.alt
    game = json.loads(attached(await press(bob, replay, "export"))[1])
    assert [one["name"] for one in game["players"]] == [FORGOTTEN, "Bob"]


async def writes_and_rewrites(night):
    """SQLite counts both: a rewritten file has a new version of its schema."""
    sql = "SELECT total_changes(), schema_version FROM pragma_schema_version"
    return (await night.services.database.run(sql))[0]


async def test_forgetting_somebody_who_has_no_data_writes_nothing(night):
    await walkover(night, night.ann, night.bob)
    await night.wait(60)
    before = await writes_and_rewrites(night)

    await forget(night.cat)

    assert await writes_and_rewrites(night) == before


async def test_a_language_that_was_noted_unasked_is_deleted_and_wiped_only_later(night):
    await night.services.preferences.amend(night.cat.id, client_language="fi")
    question = await night.cat.slash("privacy forget")
    _, rewrites = await writes_and_rewrites(night)

    await press(night.cat, question, "forget")

    assert not await night.services.database.run("SELECT * FROM preferences")
    assert (await writes_and_rewrites(night))[1] == rewrites
    await night.wait(2 * DAY)
    assert not traces_of(night.settings.database, night.cat.id, "Cat")


@pytest.mark.parametrize(
    ("command", "options"),
    [("chips", {}), ("preferences", {"no_dms": True}), ("night start", {"at": "in 2 hours"})],
)
async def test_the_least_of_data_is_still_forgotten_at_once(night, command, options):
    await night.cat.slash(command, **options)
    assert traces_of(night.settings.database, night.cat.id, NAME)

    await forget(night.cat)

    assert not traces_of(night.settings.database, night.cat.id, NAME)


async def test_nobody_is_forgotten_while_seated(night):
    question = await night.ann.slash("privacy forget")
    await night.ann.slash("burnout")

    assert refused(await night.ann.slash("privacy forget"))
    assert refused(await press(night.ann, question, "forget"))
    assert await wallet(night.ann) == 900


async def test_forgetting_is_no_way_to_fresh_chips(night):
    await walkover(night, night.ann, night.bob, stake=1000)

    await forget(night.bob)

    assert await wallet(night.bob) == 0


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(night):
    await walkover(night, night.ann, night.bob)
    await night.deal("burnout", 2)
    night.env.backend.remove_guild(night.guild.id)
    await night.env.settle()

    await night.wait(29 * DAY)
    assert await night.services.records.of(night.guild.id, night.ann.id)
    await night.restart()
    await night.wait(2 * DAY)

    assert not traces_of(night.settings.database, night.guild.id, '"Ann"')


async def test_a_server_that_adds_the_bot_back_keeps_its_data(night):
    await walkover(night, night.ann, night.bob)
    backend = night.env.backend
    guild = backend.get_guild(night.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await night.env.settle()
    await night.wait(29 * DAY)

    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await night.env.settle()
    await night.wait(3 * DAY)

    assert await wallet(night.ann) == 1100


@pytest.mark.parametrize(("is_quiet", "hours"), [(True, 25), (False, 47)])
async def test_a_large_file_is_wiped_when_quiet_or_in_two_days(night, monkeypatch, is_quiet, hours):
    monkeypatch.setattr(wipe, "QUICK_BYTES", 0)
    player, _ = await regular(night)
    await forget(player)
    if not is_quiet:
        monkeypatch.setattr("bot.interactions.clean_up._QUIET_SECONDS", 2 * DAY)
        await night.wait(23 * 3600)
        await night.deal("leader", 2, timer=86_400)
        hours -= 23

    await night.wait((hours - 2) * 3600)
    assert await wipe.next_wipe(night.services.database)
    await night.wait(2 * 3600)

    assert not traces_of(night.settings.database, player.id, NAME)


async def test_a_purge_waits_for_a_quiet_moment(night):
    await night.deal("leader", 2, timer=0)
    await night.services.database.run(
        "INSERT INTO guilds (id, removed_at) VALUES (1, ?)", night.now - 30 * DAY
    )
    await night.restart()
    assert await night.services.guilds.next_purge()

    await night.wait(3600)

    assert not await night.services.guilds.next_purge()


@pytest.mark.parametrize("outage", [False, True])
async def test_a_chore_takes_no_time_from_a_turn_and_ends_no_outage(night, outage):
    await night.deal("leader", 2, timer=60)
    timekeeper, moves = night.services.timekeeper, night.table.moves
    with night.env._bot_scope():
        timekeeper.suspend(lambda _: outage)
        await (chore := timekeeper.clocks_stopped()).__aenter__()
    await night.wait(100)
    with night.env._bot_scope():
        await chore.__aexit__(None, None, None)

    await night.wait(55)
    assert night.table.moves == moves
    await night.wait(10)
    assert (night.table.moves == moves) == outage
