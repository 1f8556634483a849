import logging

import discord
import pytest

from bot.storage.guilds import GuildSettings
from bot.tables.public import Presence
from bot.ui.controls import Control, control_id
from tests.cogs.ledgers import another_server, press, refused, walkover, wallets


@pytest.fixture
async def office(night):
    """A channel with no table in it."""
    channel = night.guild.create_text_channel("office")
    await night.env.settle()
    return channel


@pytest.fixture
def deeds(night, caplog):
    """What the log says that the admin did."""
    caplog.set_level(logging.INFO, "cogs.admin")
    prefix = f"Admin {night.admin.id} of server {night.guild.id} "
    return lambda: [line.removeprefix(prefix) for line in caplog.messages if prefix in line]


def control(message, action, argument):
    parts = message.controls(action)
    return next(one for one in parts if Control.parse(one["custom_id"]).argument == argument)


async def change(night, setting, *values):
    panel = await night.admin.slash("admin settings")
    await night.admin.choose(panel, control(panel, "setting", setting), *values)


async def test_tables_are_listed_replaced_at_and_ended_from_any_channel(night, office, deeds):
    players = await night.deal("burnout", 3)
    bob, number = night.bob, night.table.id

    listing = await night.admin.slash("admin tables", where=office)
    assert f"`{number}` <#{night.channel.id}>" in listing.text and "3 people" in listing.text
    assert await night.admin.suggest("admin end", "table") == [number]

    replaced = await night.admin.slash("admin replace", where=office, player=bob.member)
    assert night.table.seats[1].presence is Presence.LEFT
    for _ in range(10):
        if player := night.on_turn():
            cards = await player.suggest("play", "cards")
            await (player.slash("play", cards=cards[0]) if cards else player.slash("draw"))
        await night.wait(2)
    assert 1 in [
        seat
        for seat, move in await night.services.registry.store.moves(number)
        if "discard" in move
    ]

    ended = await night.admin.slash("admin end", where=office, table=number)
    assert night.table is None and await wallets(*players) == [1000] * 3
    for answer in (listing, replaced, ended):
        assert answer.private and not answer.stored.attachments
        assert not set("♣♦♥♠") & set(answer.text)
    assert deeds() == [
        "listed the tables",
        f"replaced user {bob.id} at table {number}",
        f"closed table {number}",
    ]


async def test_a_table_or_a_player_that_is_not_there_is_refused(night, office):
    await night.deal("leader", 2)

    assert refused(await night.admin.slash("admin end", where=office))
    assert refused(await night.admin.slash("admin end", table=99))
    assert (
        "no seat on this server"
        in (await night.admin.slash("admin replace", player=night.cat.member)).text
    )
    assert len(night.table.people) == 2


async def test_a_long_list_of_tables_has_pages(night, office, monkeypatch):
    monkeypatch.setattr("bot.ui.screens.admin.PAGE", 1)
    await night.ann.slash("leader")
    await night.bob.slash("leader", where=office)

    listing = await night.admin.slash("admin tables")
    assert f"<#{office.id}>" not in listing.text
    await press(night.admin, listing, "admin_tables")
    assert f"<#{office.id}>" in listing.text and not listing.labels


async def test_tables_open_only_in_the_allowed_channels_and_their_threads(night, office, deeds):
    backend = night.env.backend
    for parent in (night.channel, office):
        backend.create_thread(parent.id, "side", night.ann.id)
    await night.env.settle()

    await change(night, "channels", night.channel)

    for place in (office, *office.threads):
        assert f"<#{night.channel.id}>" in (await night.ann.slash("leader", where=place)).text
    assert not len(night.services.registry)
    for place in (night.channel, *night.channel.threads):
        await night.ann.slash("leader", where=place)
    assert len(night.services.registry) == 2
    assert deeds() == ["opened the settings", f'set {{"channels":[{night.channel.id}]}}']

    await change(night, "channels")
    assert not refused(await night.ann.slash("leader", where=office))


async def test_a_game_that_is_off_opens_neither_by_command_nor_by_rematch(night):
    await walkover(night, night.ann, night.bob)

    await change(night, "games", "leader", "valepaska")
    await night.restart()

    assert refused(await night.ann.slash("burnout"))
    assert refused(await press(night.ann, night.board, "rematch"))
    assert not refused(await night.ann.slash("leader"))


async def test_an_option_beats_a_preset_which_beats_the_servers_defaults(night):
    await change(night, "timer", "300")
    panel = await night.admin.slash("admin settings")
    await night.admin.choose(panel, control(panel, "default_rules", ""), "burnout")
    for field, value in (("limit", "101"), ("stake", "50"), ("switches", "distinct_suits")):
        await night.admin.choose(panel, control(panel, "default_rules", f"burnout.{field}"), value)

    for options, expected in (
        ({}, (101, 50, True, 300)),
        ({"preset": "quick"}, (31, 50, True, 300)),
        ({"preset": "standard"}, (51, 50, False, 300)),
        ({"preset": "quick", "limit": 77, "distinct_suits": False, "timer": 0}, (77, 50, False, 0)),
    ):
        await night.ann.slash("burnout", **options)
        rules = night.table.rules
        assert (rules.limit, rules.stake, rules.distinct_suits, night.table.timer) == expected
        await night.ann.slash("end")


async def test_the_panel_turns_chips_off_and_on(night):
    panel = await night.admin.slash("admin settings")

    await night.admin.tap(panel, control(panel, "setting", "chips_off")["label"])
    assert refused(await night.ann.slash("chips"))
    await night.admin.tap(panel, control(panel, "setting", "chips_on")["label"])
    assert await wallets(night.ann) == [1000]


async def test_the_bot_itself_asks_for_manage_server(night):
    """A server can open `/admin` to anyone, and a panel can outlive its owner's role."""
    await walkover(night, night.ann, night.bob)
    await night.deal("leader", 2)
    before = night.table
    moderator = night.add_player("Mod", discord.Permissions(manage_messages=True))
    command = night.env.backend.find_command("admin", night.guild.id)
    night.guild.set_command_permissions(int(command["id"]), {moderator.member: True})
    await night.env.settle()

    answers = [
        await moderator.slash(f"admin {name}", **options)
        for name, options in (
            ("tables", {}),
            ("end", {}),
            ("replace", {"player": night.ann.member}),
            ("settings", {}),
            *(("chips", {"action": action}) for action in ("on", "off", "reset")),
        )
    ]
    for action, argument in (
        ("admin_tables", 0),
        ("reset_chips", ""),
        *(("setting", name) for name in ("", "channels", "games", "timer", "chips_off")),
        *(("default_rules", name) for name in ("burnout", "burnout.switches")),
    ):
        answers.append(await moderator.tap_old(night.board, control_id(action, 0, argument)))

    assert all(refused(answer) and "Manage Server" in answer.text for answer in answers)
    assert await moderator.suggest("admin end", "table") == []
    assert night.table == before and await wallets(night.ann) == [1100]
    assert await night.services.guilds.settings(night.guild.id) == GuildSettings()


async def test_an_admin_has_no_say_in_another_server(night):
    await walkover(night, night.ann, night.bob)
    await night.deal("leader", 2)
    before = night.table
    there, admin, ann = await another_server(night, night.admin, night.ann)
    await ann.slash("leader", where=there)

    assert str(night.channel.id) not in (await admin.slash("admin tables", where=there)).text
    suggested = await admin.member.autocomplete(there, "admin end", "table", "")
    assert [choice["value"] for choice in suggested] == [before.id + 1]
    assert refused(await admin.slash("admin end", where=there, table=before.id))
    seat = {"player": ann.member, "table": before.id}
    assert refused(await admin.slash("admin replace", where=there, **seat))
    await press(admin, await admin.slash("admin chips", where=there, action="reset"), "reset_chips")
    await admin.slash("admin chips", where=there, action="off")

    assert night.table == before and await wallets(night.ann) == [1100]
