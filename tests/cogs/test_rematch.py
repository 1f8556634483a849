from bot.tables.lobby import HOLD_SECONDS
from bot.tables.public import Status
from bot.ui.controls import control_id
from tests import positions
from tests.cogs.ledgers import calls, give_up, press, refused, walkover, wallet
from tests.storage.club import once_round

HANDS = ("7c", "2c 2d", "3c 3d", "4c 4d", "5c 5d")


async def finish(night, people):
    await positions.leader(night, *HANDS[:people], first_out=True)
    await night.ann.slash("play", cards="7c")
    return night.board


async def test_seats_are_kept_for_a_minute(night):
    result, (gus, fay) = await finish(night, 4), night.players[:4:-1]
    await press(night.ann, result, "rematch")

    assert not refused(await press(gus, result, "rematch"))
    await positions.refused(night, press(fay, result, "rematch"), "kept")
    await positions.refused(night, night.ann.slash("computer"), "kept")
    assert not refused(await press(night.bob, result, "rematch"))

    await night.wait(HOLD_SECONDS)
    assert not refused(await fay.slash("join")) and "kept" not in night.board.text


async def test_the_players_are_called_back_once(night):
    ann, bob, cat, dan = night.players[:4]
    await dan.slash("preferences", no_pings=True)
    result = await finish(night, 4)

    await press(ann, result, "rematch")
    assert [pinged for _, pinged in calls(night)] == [{bob.id, cat.id}]
    call = night.messages()[-1].id
    await press(bob, result, "rematch")
    await night.restart()
    assert night.messages()[-1].id == call and len(calls(night)) == 1

    await ann.slash("end")
    await press(ann, result, "rematch")
    assert night.table and not calls(night)


async def test_rematch_says_what_it_costs(night):
    await walkover(night, night.ann, night.bob, stake=500)
    await night.bob.tap(night.board, "Rematch · 500 chips")
    assert await wallet(night.bob) == 0


async def test_a_seat_that_is_declined_is_free_at_once(night):
    await press(night.ann, await finish(night, 5), "rematch")
    await night.bob.tap(night.board, "Leave")
    assert not refused(await night.players[5].slash("join"))


async def test_a_bystander_neither_takes_a_seat_of_a_full_table_nor_opens_it(night):
    result = await finish(night, 5)
    await positions.refused(night, press(night.players[5], result, "rematch"), "its players")


async def test_a_bystander_cannot_deal_before_the_players_have_had_their_minute(night):
    result = await finish(night, 2)
    await press(night.cat, result, "rematch")
    await night.dan.slash("join")
    await positions.refused(night, night.cat.slash("start"), "kept")
    await night.wait(HOLD_SECONDS)
    assert not refused(await night.cat.slash("start"))


async def test_alone_against_computers_a_rematch_deals_at_once(night):
    await night.ann.slash("valepaska", computers=2, level="easy")
    await give_up(night.ann)

    await press(night.ann, night.board, "rematch")

    assert night.table.status is Status.PLAYING and len(night.ann.channel_panel.hand) == 5
    assert [seat.level for seat in night.table.seats] == [None, "easy", "easy"]


async def test_a_result_in_a_dm_opens_its_replay_and_review_for_its_players_alone(night):
    table = await walkover(night, night.ann, night.bob, game="leader")
    result = night.ann.dms[-1]
    assert (await night.ann.tap(result, "Replay")).controls("export")
    assert not refused(await night.ann.tap(result, "Review")) and "Game over" in result.text
    elsewhere = await night.cat.slash("help", where="dm")
    assert refused(await night.cat.tap_old(elsewhere, control_id("replay", table)))


async def test_a_rematch_from_a_dm_opens_in_the_channel_but_only_for_a_member(night):
    await finish(night, 3)
    ann, bob, cat = night.players[:3]
    results = [one.dms[-1] for one in (ann, bob, cat)]
    night.guild.remove_member(cat.member)
    assert refused(await cat.tap(results[2], "Rematch")) and night.table is None
    await ann.tap(results[0], "Rematch")
    await bob.tap(results[1], "Rematch")
    assert "**Ann** · host · 1 win" in night.board.text and "**Bob**" in night.board.text


async def test_the_score_runs_on_through_another_game(night):
    await walkover(night, night.ann, night.bob, game="leader")
    assert "Wins so far" not in night.board.text

    for winner, loser, label, score in (
        (night.bob, night.ann, "Russian Burnout · 100 chips", ["Ann 1", "Bob 1"]),
        (night.bob, night.ann, "Follow the Leader", ["Ann 1", "Bob 2"]),
    ):
        await winner.tap(await winner.tap(night.board, "Another game"), label)
        await loser.tap(night.board, "Join")
        await winner.tap(night.board, "Start")
        await once_round(night.table, night.submit)
        await give_up(loser)
        assert sorted(night.board.text.split("Wins so far: ")[1].split(" · ")) == score
    assert await wallet(night.bob) == 1100


async def test_alone_another_game_gets_the_computers_that_it_needs(night):
    await walkover(night, night.ann, game="leader", computers=1)
    await night.ann.tap(await night.ann.tap(night.board, "Another game"), "Valepaska")
    assert night.table.status is Status.PLAYING and len(night.table.seats) == 3


async def test_a_lobbys_running_score_forgets_somebody(night):
    await press(night.bob, await finish(night, 2), "rematch")
    await press(night.ann, await night.ann.slash("privacy forget"), "forget")
    assert str(night.ann.id) not in repr(night.table)
