"""Arranging a Burnout hand holds no traps."""

from random import Random

from bot.engine.cards import card_name, card_names
from bot.engine.game import Level, Move
from bot.games.burnout.solver import best_layout
from bot.tables.commands import Tap
from bot.tables.replay import finished_game
from tests import positions
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING

MELDS = "5c 6c 7c | 7c 7d 7h | 10s js qs ks"


async def tap_all(player, *labels):
    for label in labels:
        assert "🚫" not in (await player.tap(player.panel, label)).text


async def strict_round_over(night):
    """Ann has gone out, and Bob has laid nothing."""
    ann, bob = await positions.burnout(
        night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict", limit=501
    )
    await ann.slash("arrange", layout=MELDS)
    await ann.slash("discard", card="9d")
    return ann, bob


async def test_laying_one_group_says_what_the_best_layout_would_cost(night):
    _, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7])
    receipt = await bob.slash("arrange", layout="ac 2c 3c")
    for seen in (receipt, bob.panel):
        assert "Penalty: 62" in seen.text and "**Best** would cost 7" in seen.text
    await bob.tap(bob.panel, "Best")
    assert "Penalty: 7" in bob.panel.text and "You arrange" not in bob.panel.text


async def test_the_deadline_stays_while_arranging_and_a_tapped_meld_is_scored(night):
    _, bob = await strict_round_over(night)
    await tap_all(bob, "Arrange", "A♣", "2♣", "3♣")
    assert "Scored <t:" in bob.panel.text and "(30 s)" in bob.panel.text
    assert "Done" in bob.panel.labels
    await night.wait(30)
    assert "A♣ 2♣ 3♣ ✓" in night.board.alt and "+62 = 62" in night.board.alt


async def test_a_pair_that_was_laid_can_grow_into_a_meld(night):
    _, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    await tap_all(bob, "Arrange", "A♣", "2♣", "Lay group", "A♣", "2♣", "3♣")
    assert "Penalty: 62" in bob.panel.text and "✗" not in bob.panel.alt


async def test_arranging_ends_with_its_round(night):
    _, bob = await strict_round_over(night)
    await tap_all(bob, "Arrange")
    await night.wait(30)
    await night.wait(20)
    assert night.table.state.round == 2 and "Arrange" in bob.panel.labels


async def test_arranging_does_not_hide_that_the_turn_has_come(night):
    ann, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    await tap_all(bob, "Arrange")
    await ann.slash("discard", card="9d")
    assert bob.panel.text.startswith("### Your turn") and "<t:" in bob.panel.text


async def test_ten_melded_cards_are_told_why_they_have_not_gone_out(night):
    ann, _ = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    await ann.slash("discard", card="9d")
    receipt = await ann.slash("arrange", layout=MELDS)
    for seen in (receipt, ann.panel):
        assert "Penalty: 0" in seen.text and "only a discard goes out" in seen.text


async def test_ten_melded_cards_on_turn_are_told_how_to_go_out(night):
    ann, _ = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    receipt = await ann.slash("arrange", layout=MELDS)
    assert "discard `9♦` to go out" in receipt.text
    await tap_all(ann, "Arrange")
    assert "You can go out!" in ann.panel.text
    await tap_all(ann, next(label for label in ann.panel.labels if "Go out" in label))
    assert "Ann went out" in night.board.text


async def test_an_order_that_cannot_meld_is_warned_of_before_it_is_laid(night):
    _, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    await tap_all(bob, "Arrange", "A♣", "3♣")
    assert "⚠️ `A♣ 3♣` can't start a meld" in bob.panel.text
    await tap_all(bob, "Undo", "2♣")
    assert "Laying `A♣ 2♣`" in bob.panel.text


async def test_breaking_a_meld_can_be_undone(night):
    ann, _ = await positions.burnout(
        night, "5c 6c 7c 7d 7h kd 2s 9h 3s jc ad", COSTING[7], arranging="strict"
    )
    await tap_all(ann, "Arrange", "5♣", "6♣", "7♣", "Next meld")
    laid = night.table.state.laid
    for breaking in (("7♦", "7♥", "7♣"), ("All loose",)):
        await tap_all(ann, *breaking)
        assert night.table.state.laid != laid
        await tap_all(ann, "Undo")
        assert night.table.state.laid == laid
        await tap_all(ann, "Next meld")


async def test_discards_lie_in_the_order_of_the_hand_and_melded_ones_are_a_tap_away(night):
    ann, _ = await positions.burnout(night, "5c 6c 7c kd kh ks 2d 9h 3s jc ad", COSTING[7])

    def discards():
        return [one["label"] for one in ann.panel.controls("move")]

    assert discards() == ann.panel.hand[6:]
    await ann.tap(ann.panel, "Other…")
    assert discards() == ann.panel.hand
    await ann.tap(ann.panel, "K♦")
    assert card_name(night.table.state.discards[-1]) == "K♦"


async def test_a_replay_shows_the_strict_layouts_that_were_scored_and_the_places(night):
    await night.deal("burnout", 2, arranging="strict", limit=21, timer=0)
    table = night.table
    while table.is_open:
        seat = table.prompts[0].seat
        view, user = table.game.view(table.state, seat), table.seats[seat].user
        # Ann lays her melds as she goes, and Bob only once the round is over.
        if view.board.phase == "arrange" or (seat, view.board.phase) == (0, "discard"):
            lay = Move("arrange", groups=best_layout(view.hand, view.board.melding).groups)
            table = await night.submit(table.id, Tap(user, lay, None))
        move = table.game.choose(table.game.view(table.state, seat), Level.NORMAL, Random(0)).move
        table = await night.submit(table.id, Tap(user, move, None))
    await night.env.settle()

    replay = await night.ann.slash("replay")
    await night.ann.tap(replay, "Next round")
    finished = await finished_game(night.services.registry.store, table.id, table.guild)
    scored = next(frame.state.shown for frame in finished.frames() if frame.state.shown)
    for shown, line in zip(scored, replay.alt.splitlines(), strict=False):
        assert f"+{shown.layout.penalty} = {shown.total}" in line
        assert all(f"{card_names(group)} ✓" in line for group in shown.layout.groups)
    assert "Pot 200" in replay.text
    if "End" in replay.labels:
        await night.ann.tap(replay, "End")
    assert f"1st {table.seats[table.places.index(1)].name} · takes 200 chips" in replay.alt
