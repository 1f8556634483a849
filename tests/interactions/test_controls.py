import pytest

from bot.engine.cards import card_names, pack
from tests import positions
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
from tests.positions import refused


def ids(message, action="move"):
    return [one["custom_id"] for one in message.controls(action)]


def label_of(message, move):
    (label,) = [one["label"] for one in message.controls("move") if move in one["custom_id"]]
    return label


async def test_a_panel_on_turn_is_enough_to_move_by(night):
    ann, bob = await positions.leader(night, "7c 7d 8h 2s", "3c 4c 5c")
    text = ann.panel.text
    assert all(part in text for part in ("7 or 8", "<t:", "60 s a turn", f"<#{night.channel.id}>"))
    assert "Top card 7♠" in ann.panel.alt and "Bob: 3 cards" in ann.panel.alt
    assert len(ids(ann.panel)) == 2 and ids(bob.panel) == []
    assert (await ann.slash("hand")).text == text


async def test_a_doubled_tap_is_one_move(night):
    ann, bob = await positions.leader(night, "7c 7d 7h", "7s 8c")
    (button,) = ids(ann.panel)
    await ann.tap_old(ann.panel, button)
    await bob.slash("play", cards="7s")
    answer = await refused(night, ann.tap_old(ann.panel, button), "moved on")
    assert len(answer.hand) == 2 and ids(answer) != [button]


async def test_a_strangers_tap_is_answered_privately(night):
    ann, *_ = await positions.valepaska(night, "3c 4c", "4d 5d", "5h 6h")
    await ann.slash("play", cards="3c")
    for label in ("Doubt", "My hand"):
        answer = await refused(night, night.dan.tap(night.board, label), "no seat")
        assert not answer.followups
    answer = await refused(night, ann.tap(night.board, "Doubt"), "your own")
    assert answer.followups[0].private and "4♣" in answer.followups[0].hand


async def test_a_panels_control_on_the_board_never_draws_a_hand_there(night):
    ann, _ = await positions.leader(night, "7c 2d", "7s 8c")
    await ann.tap_old(night.board, ids(ann.panel)[0])
    await ann.tap_old(night.board, f"cn1:refresh:{night.table.id}::")
    assert "2♦" not in night.board.text and "```" not in night.board.text


@pytest.mark.parametrize("custom_id", ["", "cn0:move:1::", "cn1:dance:1::", "cn1:move:x::"])
async def test_an_unknown_control_is_answered(night, custom_id):
    await night.ann.slash("leader")
    await refused(night, night.ann.tap_old(night.board, custom_id), "no longer know")


async def test_a_tap_on_an_ended_table_is_answered(night):
    ann, _ = await positions.leader(night, "7c", "7s 8c")
    (button,) = ids(ann.panel)
    await ann.tap_old(ann.panel, button)
    await refused(night, ann.tap_old(ann.panel, button), "has ended")


async def test_any_bluff_from_25_cards_takes_two_controls_even_across_a_restart(night):
    ann, *_ = await positions.valepaska(night, card_names(pack()[27:]), "4d 5d", "5h 6h")
    panel = ann.panel
    (menu,) = panel.controls("pick")
    await ann.choose(panel, menu, "8c", "9d", "Qh", "Ks")
    (claim,) = [one for one in ids(panel) if "play" in one]
    await night.restart()
    await ann.tap_old(panel, claim)
    assert "four threes" in night.board.text and len(ann.panel.hand) == 21


async def test_a_bluff_can_be_picked_from_across_a_huge_hand(night):
    ann, *_ = await positions.valepaska(night, card_names(pack()[:50]), "kh", "ks", refill=False)
    panel = ann.panel
    await ann.tap(panel, "Bluff…")
    await ann.choose(panel, panel.controls("pick")[0], "3c", "4c", "5c")
    await ann.tap(panel, "Add…")
    await ann.choose(panel, panel.controls("pick")[1], "Kc", "Kd")
    assert not any("play" in one for one in ids(panel))
    await ann.tap(panel, "Add…")
    await ann.choose(panel, panel.controls("pick")[1], "Kc")
    await ann.tap(panel, label_of(panel, "play"))
    assert card_names(night.table.state.pile) == "3♣ 4♣ 5♣ K♣"


async def test_a_burnout_hand_is_arranged_without_typing_and_stales_nobody(night):
    ann, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    panel, anns_buttons = bob.panel, ids(ann.panel)
    assert "Penalty: 78" in panel.text
    await bob.tap(panel, "Arrange")
    for label in ("A♣", "3♣", "Undo", "2♣", "3♣", "Next meld", "A♥", "Q♥", "K♥", "Lay group"):
        await bob.tap(panel, label)
    assert "Penalty: 62" in panel.text and "no meld" in panel.text
    for label in ("Q♥", "K♥", "A♥"):
        await bob.tap(panel, label)
    assert "Penalty: 31" in panel.text and "no meld" not in panel.text
    assert not any("best" in one for one in ids(panel))

    assert "🚫" not in (await ann.tap_old(ann.panel, anns_buttons[0])).text


async def test_burnout_shows_the_way_out_the_layouts_and_the_offer(night):
    hands = (ABOUT_TO_GO_OUT, COSTING[11], COSTING[7])
    ann, bob, cat = await positions.burnout(night, *hands, totals=(10, 40, 45))
    assert "1 over" in cat.panel.text
    assert label_of(ann.panel, "9d") == "Go out 9♦"
    await ann.tap(ann.panel, "Go out 9♦")

    assert "10♠ J♠ Q♠ K♠ ✓" in night.board.alt
    assert "+11 = 51" in night.board.alt and "+11 = 51" in bob.panel.alt
    assert all(figure in cat.panel.text for figure in ("100 chips", "51"))
    await cat.tap(cat.panel, label_of(cat.panel, "reenter"))
    for player in (ann, bob):
        await player.tap(player.panel, "Ready")
    assert "Pot 400" in night.board.alt and len(cat.panel.hand) == 10 + (night.on_turn() is cat)


async def test_hints_are_for_a_lone_player_unless_the_host_allows_them(night):
    ann, bob = await positions.leader(night, "8c 2d", "7s 8c")
    await refused(night, bob.slash("hint"), "host")
    offer = await refused(night, ann.slash("hint"), "Hints are off")
    await ann.tap(offer, offer.labels[0])
    await refused(night, bob.slash("hint"), "nothing to decide")
    hint = await ann.slash("hint", where="dm")
    assert hint.private and "`8♣`: " in hint.text and "\n" not in hint.text


async def test_a_hint_against_computers(night):
    (ann,) = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], computers=1)
    assert "Discard `9♦`" in (await ann.tap(ann.panel, "Hint")).text


async def test_a_strict_hint_never_gives_a_layout_nor_says_to_stop_arranging(night):
    hands = (COSTING[7], ABOUT_TO_GO_OUT)
    (ann,) = await positions.burnout(night, *hands, computers=1, arranging="strict")
    await positions.rig(night, turn=1)
    await night.wait(1.5)
    hint = (await ann.slash("hint")).text
    assert "Arrange" in hint and "`" not in hint
