from bot.tables.lobby import HOLD_SECONDS
from bot.tables.public import Status
from tests import positions
from tests.cogs.ledgers import calls, give_up, press, refused, walkover, wallet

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
