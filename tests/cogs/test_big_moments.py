"""Verdicts, burns, last cards and results get the stage, and every answer says what happened."""

import pytest

from bot.engine.chance import commitment
from bot.engine.notation import read_cards
from tests import positions
from tests.positions import refused, rig


async def claim(night, player, cards, rank):
    """A claim that nobody doubts in its window."""
    assert (await player.slash("play", cards=cards, claim=rank)).text.startswith("✅")
    await night.wait(12)


async def test_a_verdict_stays_until_everybody_has_moved_again(night):
    hands = ("3c 9c kc", "5h 6h kh", "7h 8h ks")
    ann, bob, cat = await positions.valepaska(night, *hands, refill=False)
    await ann.slash("play", cards="3c 9c", claim="3")
    await cat.tap(night.board, "Doubt")
    assert night.board.text.startswith("### A lie! Ann takes 2 cards\n-# Cat doubted Ann.")

    verdict = "Ann called 3♣ 9♣ two threes: a lie"
    for player, card, rank in ((bob, "5h", "5"), (cat, "7h", "7"), (ann, "9c", "9")):
        assert verdict in night.board.alt and verdict in player.panel.alt
        await claim(night, player, card, rank)
    assert verdict not in night.board.alt


async def test_a_burn_stays_too(night):
    hands = ("3c 9c kc", "10h 6h kh", "7h 8h ks")
    ann, bob, cat = await positions.valepaska(night, *hands, refill=False)
    await claim(night, ann, "3c", "3")
    await claim(night, bob, "10h", "10")
    await claim(night, cat, "7h", "7")
    assert "Bob burned 2 cards" in ann.panel.alt


async def test_the_doubt_that_ends_a_game_is_told_with_the_podium(night):
    ann, bob, cat = await positions.valepaska(
        night, "3c", "5h", "7h 8h", refill=False, first_out=True
    )
    await ann.slash("play", cards="3c")
    await cat.tap(night.board, "Doubt")
    for seen in (night.board, ann.panel, bob.panel, cat.panel):
        assert "**True!** Cat doubted Ann, who had `3♣`." in seen.text
        assert "✨ Ann went out first without telling one lie." in seen.text
        first, second, third = seen.alt.splitlines()[1:]
        assert first.startswith("1st Ann · rating 1,000 → 1,") and second.startswith("2nd Bob")
        assert third.startswith("3rd Cat · the paskahousu · rating 1,000 → 9")


async def test_a_last_card_and_going_out_are_said(night):
    ann, bob, cat = await positions.leader(night, "7c 7d", "7h 2c 3c", "7s 2d 3d")
    await ann.slash("play", cards="7c")
    assert "Ann played `7♣`. **Last card!**" in night.board.text
    await bob.slash("play", cards="7h")
    assert "Ann: last card" in cat.panel.alt and "Last card" not in night.board.text
    await cat.slash("play", cards="7s")
    await ann.slash("play", cards="7d")
    await bob.slash("draw")
    assert "Ann came 1st" in cat.panel.alt


async def test_one_card_that_the_stock_will_add_to_is_not_a_last_card(night):
    ann, *_ = await positions.valepaska(night, "3c 9c", "5h 6h", "7h 8h")
    await ann.slash("play", cards="3c")
    assert "Ann: 1 card" in night.board.alt


async def test_a_last_card_that_must_be_a_lie_takes_one_tap(night):
    ann, *_ = await positions.valepaska(night, "9c", "5h", "7h", refill=False)
    await ann.tap(ann.panel, "one 3")
    assert "Ann claims one three, to go out" in night.board.text


async def test_a_hint_on_turn_in_a_doubt_window_goes_on_to_the_play(night):
    hands = ("3c 3d 3h 3s 9c", "5h 6h", "7h 8h")
    ann, bob, _ = await positions.valepaska(night, *hands, hints=True)
    await ann.slash("play", cards="3c")
    lines = (await bob.slash("hint")).text.splitlines()
    assert lines[0].startswith("💡 Don't doubt") and lines[1].startswith("💡 Play `")


async def test_a_valepaska_draw_names_its_card(night):
    ann, bob, _ = await positions.valepaska(night, "3c 9c", "5h", "7h", may_draw=True)
    await rig(night, stock=read_cards("2c 2d 2h 2s 4c"))
    await claim(night, ann, "3c", "3")
    assert "Draw" in bob.panel.labels
    assert "You drew `4♣`." in (await bob.slash("draw")).text


@pytest.mark.parametrize("seconds", [0, 10])
async def test_a_draw_that_would_take_the_pile_asks_first(night, seconds):
    ann, bob, cat = await positions.valepaska(night, "3c 9c", "5h", "7h", may_draw=True)
    # Ann refills first, and leaves nothing.
    await rig(night, stock=read_cards("2c 2d 2h 2s"))
    await ann.slash("play", cards="3c")
    await night.wait(seconds)
    assert "Take the pile (1)" in bob.panel.labels
    await refused(night, cat.slash("draw"))

    asked = await bob.slash("draw")
    await night.wait(10)
    assert asked.private and "**the whole pile**: 1 card" in asked.text
    assert bob.panel.hand == ["5♥"]
    assert (await bob.tap(asked, "Do it anyway")).hand == ["3♣", "5♥"]


@pytest.mark.parametrize(
    ("stock", "said"),
    [("8d", "You drew `8♦` and played it."), ("2d", "You drew `2♦`."), ("", "you passed")],
)
async def test_a_leader_draw_names_its_card(night, stock, said):
    ann, _ = await positions.leader(night, "2c 3c", "4c 5c", play_drawn=True)
    await rig(night, stock=read_cards(stock))
    assert said in (await ann.slash("draw")).text


async def test_a_refusal_asks_for_a_claim_only_where_none_was_given(night):
    ann, *_ = await positions.valepaska(night, "3c 9c", "5h", "7h")
    await refused(night, ann.slash("play", cards="9c"), "add `claim`")
    answer = await refused(night, ann.slash("play", cards="9c", claim="9"), "Claim 3s")
    assert "`claim`" not in answer.text


async def test_a_paused_panel_says_that_nobody_plays(night):
    ann, _ = await positions.leader(night, *["7c 7d 7h 7s"] * 2)
    for _ in range(4):
        await night.wait(60)
    assert "Paused" in ann.panel.text and "computer" not in ann.panel.text
    assert "I'm back" in ann.panel.labels


async def test_more_has_the_hash_in_play_and_the_seed_only_after_it(night):
    (ann,) = await positions.leader(night, "7c", "2c", computers=1)
    seed = night.table.seed
    more = await ann.tap(night.board, "More")
    assert more.private and commitment(seed) in more.text and seed not in more.text
    await ann.slash("play", cards="7c")
    more = await night.dan.tap(night.board, "More")
    assert commitment(seed) in more.text and seed in more.text and "Ann played `7♣`" in more.text


async def test_the_others_can_hand_a_long_silent_seat_to_a_computer(night):
    ann, bob = await positions.leader(night, "7c 7d 2c", "7h 2d", timer=0)
    await night.wait(10 * 60)
    label = "Computer plays for Ann"
    assert label in night.board.labels and label not in ann.panel.labels
    await bob.tap(bob.panel, label)
    await night.wait(2)
    assert "Ann's computer played" in night.board.text and label not in night.board.labels


async def test_the_news_says_that_a_move_made_itself_but_keeps_a_hands_secret(night):
    for player in (night.ann, night.bob):
        await player.slash("preferences", auto_play=True)
    ann, bob, cat = await positions.leader(night, "7c 2c 2d", "3c 4c 4d", "7h 8h 5c", timer=0)
    await night.wait(1.25)
    assert "Ann played `7♣`. ⚡" in (await ann.slash("hand")).text
    assert "⚡" not in night.board.text + (await bob.slash("hand")).text
    await night.wait(1.25)
    for seen in (night.board, cat.panel):
        assert "Bob had to draw. ⚡ The only move, so it made itself." in seen.text
