from bot.tables.replay import finished_table
from bot.tables.views import public
from tests import positions
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
from tests.players import by_taps, play_out
from tests.positions import refused


async def walk_out(player):
    question = await player.slash("leave")
    await player.tap(question, "Leave the game")


async def finished(night):
    return await finished_table(night.services.registry.store, 1, night.guild.id)


async def test_leaving_asks_first(night):
    ann, *_ = await night.deal("leader", 3)
    before = night.table
    question = await ann.slash("leave")
    assert question.private and night.table == before
    await ann.tap(question, "Keep playing")
    assert len(question.hand) == 8 and night.table == before


async def test_a_leaver_is_last_even_if_their_hand_wins_and_cannot_come_back(night):
    ann, bob, cat = await positions.leader(night, "7c", "7d 7h", "7s 2c 2d")
    await walk_out(ann)
    assert night.table.host == bob.id and "```" not in ann.panel.text
    await refused(night, ann.slash("join"), "already dealt")
    await refused(night, ann.slash("play", cards="7c"), "no seat")

    await play_out(night, [bob, cat], by_taps)
    assert (await finished(night)).places == (3, 1, 2)


async def test_one_who_is_out_keeps_their_place(night):
    ann, bob, _ = await positions.leader(night, "7c", "7d 7h", "7s 2c 2d")
    await ann.slash("play", cards="7c")
    assert "You have left" in (await ann.slash("leave")).text
    await walk_out(bob)
    assert (await finished(night)).places == (1, 3, 2)


async def test_when_only_computers_are_in_the_game_ends_at_once(night):
    (ann,) = await positions.leader(night, "7c", "2c 2d 2h", "3c 3d", computers=2)
    await ann.slash("play", cards="7c")
    assert night.over and (await finished(night)).places == (1, 3, 2)


async def test_leaving_in_the_middle_of_a_claim(night):
    hands = ("3c 4c", "4d 5d", "5h 6h", "7h 8h")
    ann, bob, cat, dan = await positions.valepaska(night, *hands, refill=False)
    await ann.slash("play", cards="4c", claim="3")
    await bob.slash("play", cards="4d")
    await walk_out(ann)
    await walk_out(bob)
    await cat.slash("doubt")
    assert night.table.state.reveal.lie
    await play_out(night, [cat, dan], by_taps)
    assert (await finished(night)).places[:2] == (4, 3)


async def test_a_burnout_leaver_drops_out_at_the_rounds_end_and_forfeits(night):
    ann, bob, _ = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], COSTING[8])
    await walk_out(bob)
    assert len(night.table.state.hands[1]) == 10
    await ann.slash("discard", card="9d")
    await night.wait(20)
    assert night.table.state.round == 2 and night.table.state.hands[1] == ()
    assert "Pot 200" in night.board.alt, "nobody gains by a player who leaves before moving"


async def test_leaving_while_arranging(night):
    ann, bob = await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict")
    await ann.slash("arrange", layout="5c 6c 7c | 7c 7d 7h | 10s js qs ks")
    await ann.slash("discard", card="9d")
    await bob.slash("arrange", layout=" ".join(COSTING[7].split()[:3]))
    await walk_out(bob)
    assert [one.winnings for one in public(await finished(night)).outcomes] == [200, 0]


async def test_leave_declines_an_offer_and_keeps_the_place(night):
    _, bob, cat = await positions.round_over(night)
    assert "You have left" in (await cat.slash("leave")).text
    await refused(night, cat.slash("reenter"), "no seat")
    await walk_out(bob)
    assert (await finished(night)).places == (1, 3, 2)


async def test_an_offer_ends_when_a_leaver_leaves_one_survivor(night):
    _, bob, cat = await positions.round_over(night)
    await walk_out(bob)
    assert night.over and not cat.panel.controls("move")
