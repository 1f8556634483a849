"""The news tells what matters most, in the right name, and only while it is true."""

from dataclasses import replace

import pytest

from bot.engine.game import Event
from bot.tables.public import Presence
from bot.tables.views import public
from bot.ui import news
from bot.ui.stage import Stage
from tests import positions
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
from tests.players import by_taps
from tests.ui.gallery import LONG_NAMES, SHORT_NAMES, played


def quick_leader_line(*events, away=(), names=SHORT_NAMES, brief=False):
    """What the first seat reads after some events, each a kind and a seat."""
    sitting = played("leader", names, 1, 0, auto_draw=True, play_drawn=True)
    table = public(sitting.tables[0])
    seats = tuple(
        replace(seat, presence=Presence.AWAY) if at in away else seat
        for at, seat in enumerate(table.seats)
    )
    recent = tuple(Event(kind, seat, (28,)) for kind, seat in events)
    stage = replace(Stage.of(table), seats=seats, recent=recent)
    display = sitting.presenter.display(table.board, stage)
    return news.line(sitting.presenter, display, stage, True, 0, brief)


async def time_out_twice(night):
    """Ann plays two sevens by a computer, and is away with one card left."""
    hands = ("7c 7d 7h", "7s 7c 7d 2d", "7s 7d 7c 3h")
    ann, bob, cat = await positions.leader(night, *hands, decks=2, first_out=True)
    await night.wait(61)
    await bob.slash("play", cards="7s")
    await cat.slash("play", cards="7s")
    await night.wait(61)
    return ann, bob, cat


async def test_a_strict_panel_tells_who_went_out_in_place_of_its_tip(night):
    ann, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    await ann.slash("arrange", layout="5c 6c 7c | 7c 7d 7h | 10s js qs ks")
    await night.wait(61)
    assert "Ann went out!" in bob.panel.text and "Only melds" not in bob.panel.text


@pytest.mark.parametrize(
    ("stake", "wallets", "said"),
    [
        (100, True, "Cat paid 100 chips"),
        (100, False, "Cat is back in"),
        (0, True, "Cat is back in"),
    ],
)
async def test_a_reentry_is_said_to_be_paid_only_from_a_wallet(night, stake, wallets, said):
    *_, cat = await positions.round_over(night, stake=stake)
    if not wallets:
        asked = await night.admin.slash("admin chips", action="off")
        if asked.labels:
            await night.admin.tap(asked, asked.labels[0])
    await cat.slash("reenter")
    assert said in night.board.text


async def test_going_out_is_no_news_after_the_next_deal(night):
    players = await positions.round_over(night)
    await night.cat.slash("reenter")
    await night.wait(21)
    for _ in range(4):
        texts = night.board.text + "".join(player.panel.text for player in players)
        assert "went out" not in texts
        await by_taps(night.on_turn())


async def test_every_panel_counts_down_to_the_end_of_an_open_offer(night):
    ann, _, cat = await positions.round_over(night)
    assert "Offer ends" in ann.panel.text
    await cat.slash("reenter")
    assert "Next deal" in ann.panel.text


def test_big_news_comes_before_the_readers_old_draws():
    events = ("played_drawn", 0), ("played", 3), ("drew", 0), ("away", 1), ("played", 1)
    assert quick_leader_line(*events, away=[1]) == (
        "Bo is away; a computer plays for them. Ann had to draw. Bo's computer played `7♣`."
    )


def test_merged_draws_are_told_in_the_stand_ins_name():
    line = quick_leader_line(("drew", 1), ("drew", 1), away=[1])
    assert line == "Bo's computer had to draw 2 cards."


def test_a_brief_line_keeps_to_what_matters_most():
    line = quick_leader_line(("left", 1), ("played", 1), away=[1], names=LONG_NAMES, brief=True)
    assert line.endswith("left the game.")


async def test_the_welcome_back_gives_a_timed_out_move_to_the_computer(night):
    ann, *_ = await time_out_twice(night)
    (welcome,) = (await ann.tap(ann.panel, "I'm back")).followups
    assert welcome.text.count("Ann's computer played") == 2 and "Ann played" not in welcome.text


async def test_a_result_tells_that_an_away_player_went_out(night):
    _, bob, cat = await time_out_twice(night)
    await bob.slash("play", cards="7c")
    await night.wait(0)
    await cat.slash("play", cards="7d")
    await night.wait(3)
    assert "Ann is out" in night.board.text and "is away" not in night.board.text
    assert "Ann was away, so their rating cannot rise." in night.board.text


async def test_a_replay_gives_late_and_away_moves_to_the_computer(night):
    ann, bob = await night.deal("leader", 2)
    while night.table.seats[0].is_here:
        if night.on_turn() is ann or not await by_taps(bob):
            await night.wait(61)
    await bob.tap(await bob.slash("leave"), "Leave the game")
    replay, told = await bob.slash("replay"), ""
    while "The game is over" not in replay.text:
        replay = await bob.tap(replay, "Next")
        told += replay.text
    assert told.count("Ann's computer") == 2 and "Bob's computer" not in told


async def test_a_vote_that_is_cleared_is_no_news(night):
    hands = (ABOUT_TO_GO_OUT, COSTING[11], COSTING[7])
    ann, bob, _ = await positions.burnout(night, *hands, totals=(10, 0, 5))
    await ann.slash("end")
    await ann.slash("discard", card="9d")
    assert not night.table.votes and "voted" not in night.board.text + bob.panel.text
