"""What a panel or a lesson says is true at its own table."""

import pytest

from bot.engine.cards import card_names, pack
from bot.engine.notation import read_cards
from bot.games.burnout.melds import Melding
from cogs.burnout.board import groups_of
from tests import positions


@pytest.mark.parametrize(
    ("four_burns", "label"), [(True, "Play two 3s 🔥"), (False, "Play two 3s")]
)
async def test_a_play_that_would_burn_says_so(night, four_burns, label):
    hands = ("3c 3d 9c", "3h 3s 9d", "kh")
    ann, bob, _ = await positions.valepaska(night, *hands, four_burns=four_burns)
    await ann.tap(ann.panel, "Play two 3s")
    assert label in bob.panel.labels


async def test_a_valepaska_hand_lies_in_the_order_of_claims(night):
    ann, *_ = await positions.valepaska(night, "ac 2c 3c kc", "5h", "6h")
    assert ann.panel.hand == ["3♣", "K♣", "A♣", "2♣"]


async def test_a_hand_too_large_for_one_menu_is_split_evenly(night):
    ann, *_ = await positions.valepaska(night, card_names(pack()[:26]), "kh", "ks")
    await ann.tap(ann.panel, "Bluff…")
    assert [len(menu["options"]) for menu in ann.panel.controls("pick")] == [13, 13]


async def test_a_claim_and_its_verdict_are_each_told_once(night):
    ann, bob, _ = await positions.valepaska(night, "3c 9c", "5h", "6h", refill=False)
    await ann.slash("play", cards="9c", claim="3")
    assert night.board.text.count("one three") == bob.panel.text.count("one three") == 1
    await bob.tap(night.board, "Doubt")
    assert night.board.alt.count("9♣") == bob.panel.alt.count("9♣") == 1
    assert "9♣" not in night.board.text + bob.panel.text


async def test_with_no_stake_nothing_speaks_of_a_fee(night):
    *_, cat = await positions.round_over(night, stake=0)
    assert "Re-enter" in cat.panel.labels and "chip" not in cat.panel.text
    lesson = await cat.tap(await cat.tap(cat.panel, "More"), "Rules")
    assert "re-enter" in lesson.text and "fee" not in lesson.text


def test_of_two_copies_of_a_card_one_stands_out():
    melding, cards = Melding(4, False), read_cards("7c 7c 9d")
    layout = melding.lay(cards, ())
    (picked,) = groups_of(layout, melding, picked=cards[:1])
    (drawn,) = groups_of(layout, melding, drawn=cards[0])
    assert [face.playable for face in picked.faces] == [True, False, False]
    assert [face.fresh for face in drawn.faces] == [True, False, False]


async def test_a_held_move_is_shown_to_its_owner_alone(night):
    ann, bob, cat = await positions.valepaska(night, "3c 9c", "5h 6h", "7h")
    await ann.slash("play", cards="3c")
    receipt = await bob.slash("play", cards="5h", claim="8")
    assert "`5♥` as one eight" in receipt.text and "`5♥` as one eight" in bob.panel.text
    assert "eight" not in night.board.text + cat.panel.text


async def test_a_panel_says_that_time_ran_out(night):
    ann, bob = await positions.leader(night, "7c 8c 2d", "8h 9h 3d")
    await night.wait(61)
    assert "Your time ran out" in ann.panel.text and "Your time ran out" not in bob.panel.text


async def test_a_burned_players_panel_still_names_the_wild_and_the_penalty(night):
    *_, cat = await positions.round_over(night, reentries=0)
    assert all(words in cat.panel.text for words in ("burned out", "Wild: 4", "Penalty: 7"))
