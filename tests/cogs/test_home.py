"""Somebody who knows only `/help`."""

import pytest

from bot.ui.controls import Control
from tests import positions
from tests.cogs.ledgers import press, refused
from tests.nights.evenings import Evening
from tests.solo.playing import play_on


async def tap_through(player, *labels, where=None):
    seen = await player.slash("help", where=where)
    for label in labels:
        seen = await player.tap(seen, label)
        assert not refused(seen), seen
    return seen


async def test_three_taps_deal_a_first_game(night):
    board = await tap_through(night.ann, "Follow the Leader", "Add computer", "Start")
    assert not board.private and night.ann.panel.hand


async def test_in_a_dm_a_game_is_one_tap_and_nothing_of_a_servers_is_offered(night):
    assert (await tap_through(night.ann, "Valepaska", where="dm")).hand
    home = await night.ann.slash("help", where="dm")
    assert home.labels[0] == "Resume: Valepaska (against computers)"
    assert not {"My page", "Game night", "Check"} & set(home.labels)


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        (("Learn", "Valepaska"), "Lesson, step 1"),
        (("Today's deal",), "Daily deal, open until"),
        (("Game night", "Begin one here now"), "Game night"),
        (("Game night", "Standings"), "night"),
        (("My page", "Rankings"), "rankings"),
        (("Settings", "My chips"), "1,000 chips"),
        (("Settings", "Get my data"), "Here is your data"),
        (("Settings", "Erase my data", "Forget me"), "have been removed"),
        (("Commands", "Home"), "Card Night"),
    ],
)
async def test_taps_lead_to_everything(night, taps, words):
    assert words in (await tap_through(night.ann, *taps)).text


async def test_a_second_player_gets_to_the_lobby_and_out_of_the_game_by_taps(night):
    await tap_through(night.ann, "Follow the Leader")
    taken = await night.bob.tap(await night.bob.slash("help"), "Valepaska")
    await night.bob.tap(taken, "Join")
    await night.ann.tap(night.board, "Start")

    panel = await tap_through(night.bob, "Resume: Follow the Leader (#cards)")
    assert panel.hand == night.bob.dms[-1].hand
    more = await night.bob.tap(panel, "More")
    assert "1 more needed" in (await night.bob.tap(more, "Vote to end")).text
    await night.bob.tap(await night.bob.tap(more, "Leave"), "Leave the game")
    assert night.table is None


async def test_a_bare_play_shows_the_hand_or_else_home(night):
    assert (await night.ann.slash("play")).controls("open")
    await positions.leader(night, "7c 2d", "3c 3d")
    assert (await night.ann.slash("play")).hand == ["2♦", "7♣"]
    assert (await night.cat.slash("play")).controls("open")


async def test_a_night_is_planned_and_joined_by_taps_but_a_hidden_one_is_not_shown(night):
    planned = await night.ann.fill(
        await tap_through(night.ann, "Game night"), "Plan one", at="in 2 hours", title="*Cup*"
    )
    assert not planned.private and r"\*Cup\* begins <t:" in (await night.bob.slash("help")).text
    assert (await tap_through(night.bob, "Game night", "Join")).text.startswith("✅")
    assert "Bob" in Evening(night).message.text

    hidden = night.guild.create_text_channel("staff")
    await night.ann.slash("night start", where=hidden)
    with night.env._bot_scope():
        channel = night.bot.get_channel(hidden.id)
        await channel.set_permissions(channel.guild.me, view_channel=True)
        await channel.set_permissions(channel.guild.default_role, view_channel=False)
    await night.env.settle()
    assert f"<#{hidden.id}>" not in (await night.bob.slash("help")).text
    assert f"<#{hidden.id}>" not in (await tap_through(night.bob, "Game night")).text


async def test_only_an_admin_has_the_set_up_and_games_that_are_off_are_not_offered(night):
    home = await night.admin.slash("help")
    await night.admin.fill(home, "Set the time zone", zone="helsinki")
    (games,) = (one for one in home.controls("setting") if one["custom_id"].endswith("games"))
    await night.admin.choose(home, games, "leader")
    assert "Everything works" in (await tap_through(night.admin, "Check")).text
    assert "Time zone: Helsinki" in (await night.admin.slash("help")).labels

    theirs = await night.ann.slash("help")
    assert [one["label"] for one in theirs.controls("open")] == ["Follow the Leader"]
    assert "Check" not in theirs.labels
    for action in ("check", "zone_form"):
        assert refused(await night.ann.tap_old(theirs, str(Control(action))))


@pytest.mark.parametrize("command", ["join", "table", "review", "replay", "night join"])
async def test_a_refusal_that_leaves_nothing_to_do_leads_home(night, command):
    assert (await press(night.ann, await night.ann.slash(command), "home")).controls("open")


async def test_anybody_can_watch_from_the_board(night):
    await positions.leader(night, "7c 2d", "3c 3d")
    watching = await night.cat.tap(night.board, "Watch")
    assert watching.private and "Ann: 2 cards" in watching.alt and "```" not in watching.text


async def test_a_daily_result_is_shared_as_a_pattern_and_reviewed_the_next_day(night):
    async def play_todays():
        await play_on(night.ann, panel := await night.ann.slash("daily", game="leader"))
        return panel

    first = await play_todays()
    shared = await night.ann.tap(first, "Share")
    (squares,) = (line for line in shared.text.splitlines() if set(line) <= set("🟩🟨🟥"))
    assert len(squares) == 10 and not set("♣♦♥♠") & set(shared.text)
    assert "came 1st" in first.text or squares[-1] != "🟩"
    assert "stays shut" in (await night.ann.slash("review")).text

    await night.wait(86_400 + 900)
    today = await night.ann.tap(await play_todays(), "Today's table")
    review = await night.ann.slash("review")
    assert not refused(review)
    assert (await night.ann.tap(today, "Review my last deal")).text == review.text
    yesterday = await night.ann.tap(today, "Yesterday's table")
    assert squares in yesterday.text and "1 player has finished" in yesterday.text
