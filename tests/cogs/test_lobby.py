import re

import discord
import pytest
from simcord import ChannelHandle

from bot.engine.chance import commitment
from bot.tables.reading import read_export
from bot.tables.registry import TABLES_A_PLAYER
from bot.tables.verify import verify
from tests import positions
from tests.cogs.ledgers import attached, give_up
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
from tests.positions import refused


async def test_a_lobby_shows_its_seats_and_the_hash_but_not_the_seed(night):
    await night.open("leader", 2)
    text = night.board.text
    assert "Ann" in text and "Bob" in text
    text = (await night.bob.tap(night.board, "More")).text
    assert commitment(night.table.seed) in text and night.table.seed not in text
    assert {"Join", "Leave", "Add computer", "Start", "Rules"} <= set(night.board.labels)
    assert not night.ann.dms


async def test_what_a_lobby_refuses(night):
    ann, bob, cat = night.players[:3]
    await refused(night, ann.slash("join"), "no table here", "/leader")
    await refused(night, ann.slash("leader", timer=2), "5 seconds")
    await refused(night, ann.slash("leader", computers=5), "4 computers")
    await night.open("valepaska", 2)
    await refused(night, cat.slash("leader"), "already a table")
    await refused(night, bob.slash("join"), "already seated")
    await refused(night, ann.slash("start"), "1 more player")
    await refused(night, ann.slash("play", cards="3c"), "aren't dealt")
    await refused(night, cat.slash("leave"), "haven't sat down")
    await refused(night, bob.slash("computer"), "Only the host")
    await refused(night, bob.tap(night.board, "House rules"), "Only the host")
    await refused(night, bob.slash("unseat", player=ann.member), "still here")
    await refused(night, bob.slash("unseat", player=cat.member), "Only the host")
    await refused(night, ann.slash("unseat", player=cat.member), "no seat")
    await refused(night, ann.slash("unseat"), "Name one seat")
    for guest in night.players[2:5]:
        await guest.slash("join")
    await refused(night, night.players[5].slash("join"), "Every seat")
    await ann.slash("start")
    await refused(night, night.players[5].slash("join"), "already dealt")
    await refused(night, ann.slash("start"), "already dealt")


async def test_an_option_beats_the_preset(night):
    await night.ann.slash("leader", preset="quick", auto_draw=False, timer=0)
    rules = night.table.rules
    assert (rules.one_lower, rules.play_drawn, rules.auto_draw) == (True, True, False)
    assert night.table.timer == 0


async def test_the_host_seats_and_unseats(night):
    await night.open("burnout", 2)
    await night.ann.slash("computer", level="hard")
    await night.ann.tap(night.board, "Add computer")
    assert [seat.level for seat in night.table.seats] == [None, None, "hard", "normal"]
    await night.ann.slash("unseat", player=night.bob.member)
    await night.ann.slash("unseat", computer="Pixel")
    assert [seat.name for seat in night.table.seats] == ["Ann", "Gizmo"]
    assert "Bob" not in night.board.text


async def test_anyone_seated_may_deal_once_the_host_is_silent(night):
    await night.open("leader", 2)
    await night.wait(119)
    await refused(night, night.bob.slash("start"), "The host deals")
    await night.wait(1)
    await refused(night, night.cat.slash("start"), "haven't sat down")
    await night.bob.slash("start")
    assert len(night.bob.panel.hand) == 10


async def test_the_hosts_role_passes_on_and_an_empty_lobby_closes(night):
    await night.open("leader", 2)
    await night.ann.tap(night.board, "Leave")
    assert night.table.host == night.bob.id
    await night.bob.slash("computer")
    await night.bob.slash("leave")
    assert night.table is None and night.board.labels == ["Home"]


async def test_presets_and_house_rules_by_controls(night):
    ann = night.ann
    await ann.slash("burnout", stake=50, reentries=1)
    (presets,) = night.board.controls("preset")
    assert all("min" in option["label"] for option in presets["options"])
    await ann.choose(night.board, presets, "quick")
    rules = night.table.rules
    assert (rules.limit, rules.stake, rules.reentries) == (31, 50, 1)

    form = await ann.tap(night.board, "House rules")

    def choose(field, *values):
        (menu,) = [one for one in form.parts(3) if one["custom_id"].endswith(field)]
        return ann.choose(form, menu, *values)

    await choose("switches", "distinct_suits")
    await choose("reentries", "2")
    await choose("arranging", "strict")
    await choose("timer", "3600")
    rules = night.table.rules
    assert (rules.distinct_suits, rules.auto_draw) == (True, False)
    assert (rules.reentries, rules.arranging, night.table.timer) == (2, "strict", 3600)
    await choose("reentries", "None")
    assert night.table.rules.reentries is None

    await night.bob.slash("join")
    await refused(night, choose("stake", "500"), "stake is fixed")
    await ann.choose(form, form.controls("seat_computer")[0], "easy")
    assert night.table.seats[-1].level == "easy"
    await ann.choose(form, form.controls("seat_computer")[0], "Pixel")
    assert len(night.table.seats) == 2


async def test_a_lobby_outlives_a_restart(night):
    await night.open("leader", 2)
    await night.restart()
    await night.cat.tap(night.board, "Join")
    await night.ann.tap(night.board, "Start")
    assert len(night.cat.channel_panel.hand) == 8 and len(night.messages()) == 1


async def test_a_thread_holds_a_table_of_its_own(night):
    await night.ann.slash("leader")
    stored = night.env.backend.create_thread(night.channel.id, "side", night.bob.id)
    thread = ChannelHandle(night.env, night.guild, stored)
    await night.bob.slash("burnout", where=thread, computers=1)
    assert night.services.registry.in_channel(thread.id).game_key == "burnout"
    assert night.table.game_key == "leader"


async def test_a_player_sits_at_only_so_many_tables(night):
    for number in range(TABLES_A_PLAYER):
        await night.ann.slash("leader", where=night.guild.create_text_channel(f"room{number}"))
    await refused(night, night.ann.slash("leader"), "10 tables")
    await night.bob.slash("leader")
    await refused(night, night.ann.slash("join"), "10 tables")


async def test_a_server_holds_only_so_many_tables(night, monkeypatch):
    monkeypatch.setattr("bot.tables.registry.TABLES_A_GUILD", 1)
    await night.ann.slash("leader", where=night.guild.create_text_channel("other"))
    await refused(night, night.bob.slash("leader"), "1 open table")


async def test_the_host_ends_a_lobby_but_a_game_takes_a_majority(night):
    await night.open("leader", 3)
    await night.ann.slash("end")
    assert night.table is None

    await night.deal("leader", 3)
    await refused(night, night.dan.slash("end"), "no seat")
    await night.ann.slash("end")
    await refused(night, night.ann.slash("end"), "already voted")
    assert "1 more vote" in night.board.text
    await night.cat.slash("end")
    assert night.table is None and "voted to end" in night.bob.panel.text


async def test_a_vote_in_the_lobby_does_not_carry_into_the_game(night):
    await night.open("leader", 3)
    await night.bob.slash("end")
    await night.ann.slash("start")
    await night.cat.slash("end")
    assert night.table is not None


async def test_a_vote_goes_with_its_voter(night):
    await night.open("leader", 3)
    for command in ("end", "leave", "join"):
        await night.bob.slash(command)
    await night.cat.slash("end")
    assert night.table.votes == (night.cat.id,)


@pytest.mark.parametrize("permission", ["manage_messages", "manage_guild"])
async def test_a_moderator_ends_a_game_at_once(night, permission):
    await night.deal("leader", 3)
    await night.add_player("Mod", discord.Permissions(**{permission: True})).slash("end")
    assert night.table is None and "moderator" in night.board.text


async def test_a_rematch_seats_those_who_tap_and_moves_the_deal_on(night):
    await positions.leader(night, "7c", "2c 2d", "3c 3d", first_out=True, timer=30)
    dealer, seed = night.table.seats[night.table.dealer].name, night.table.seed
    await night.ann.slash("play", cards="7")
    result = night.board
    assert seed in (await night.ann.tap(result, "More")).text

    await night.cat.tap(result, "Rematch")
    assert [seat.name for seat in night.table.seats] == ["Cat"]
    await night.ann.tap(result, "Rematch")
    await night.bob.tap(night.board, "Join")
    await night.cat.slash("start")

    table = night.table
    assert (table.rules.first_out, table.timer) == (True, 30) and table.seed != seed
    assert table.seats[table.dealer].name == {"Ann": "Bob", "Bob": "Cat", "Cat": "Ann"}[dealer]


@pytest.mark.parametrize("joined_first", [True, False])
async def test_unseating_a_computer_stakes_only_those_who_sat_for_a_stake(night, joined_first):
    await night.ann.slash("burnout")
    steps = [(night.bob, "join"), (night.ann, "computer")]
    for player, command in steps if joined_first else reversed(steps):
        await player.slash(command)
    await night.ann.slash("unseat", computer="Pixel")
    assert night.table.staked == joined_first
    assert ("900" in (await night.bob.slash("chips")).text) == joined_first


async def test_votes_at_a_staked_table_lapse_when_the_lead_changes(night):
    hands = (ABOUT_TO_GO_OUT, COSTING[30], COSTING[7])
    ann, bob, _ = await positions.burnout(night, *hands, totals=(10, 0, 20))
    await ann.slash("end")
    await ann.slash("discard", card="9d")
    await bob.slash("end")
    assert night.table.votes == (bob.id,)


def switched_on(night):
    return set(night.table.rules.model_dump(exclude_defaults=True))


async def test_an_open_form_undoes_no_preset_that_was_picked_after_it(night):
    await night.ann.slash("leader")
    form = await night.ann.tap(night.board, "House rules")
    await night.ann.choose(night.board, night.board.controls("preset")[0], "quick")

    await night.ann.choose(form, form.controls("set_rule")[0], "jokers")
    assert switched_on(night) == {"jokers", "one_lower", "play_drawn", "auto_draw"}
    await night.ann.choose(form, form.controls("set_rule")[0], "jokers", "one_lower")
    assert switched_on(night) == {"jokers", "one_lower"}


@pytest.mark.parametrize(
    ("game", "options", "preset", "then"),
    [
        ("valepaska", {"four_burns": True}, "quick", {"four_burns", "refill"}),
        ("valepaska", {"preset": "finnish"}, "quick", {"refill"}),
        ("leader", {"jokers": True, "decks": 2, "one_lower": True}, "standard", set()),
        ("burnout", {"stake": 5, "arranging": "strict"}, "standard", {"stake"}),
    ],
)
async def test_what_a_preset_keeps_of_the_house_rules(night, game, options, preset, then):
    await night.ann.slash(game, **options)
    await night.ann.choose(night.board, night.board.controls("preset")[0], preset)
    assert switched_on(night) == then


@pytest.mark.parametrize("computers", [0, 1])
async def test_the_hash_is_one_tap_away_and_the_export_bears_it_out(night, computers):
    await night.ann.slash("leader", computers=computers)
    assert not re.search("[0-9a-f]{64}", night.board.text)
    (noted,) = re.findall("[0-9a-f]{64}", (await night.bob.tap(night.board, "More")).text)
    if not computers:
        await night.ann.slash("computer")
        await night.ann.slash("start")
    await give_up(night.ann)

    _, file = attached(await night.bob.tap(await night.bob.slash("replay"), "Export"))
    verify(record := read_export(file))
    assert record.commitment == noted
