"""Two things at once: exactly one wins, and the other is told."""

import asyncio
import time

import pytest

from bot.games.valepaska.state import DOUBT, Phase
from bot.tables.agenda import next_duty
from tests.club import eventually
from tests.parties import REFUSED, boards, control, moves

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(autouse=True)
def latency(club):
    club.discord.network.latency = 0.04


async def refusals(club, *interactions):
    """Whether each was refused."""
    return [REFUSED in words for words in await asyncio.gather(*map(club.told, interactions))]


async def claim_made(club, **options):
    """Valepaska for three, after the host's opening claim. Gives the next player and the third."""
    party = await club.dealt("valepaska", 3, **options)
    while not club.table(party).moves:
        await party.players[0].move()
    await club.in_step(party)
    return party, *party.players[1:]


def tap(player, verb):
    return player.person.click(player.panel, moves(player.panel)[verb])


@pytest.mark.parametrize("on_board", [False, True])
async def test_two_doubts(club, on_board):
    party, bob, cat = await claim_made(club, doubt_seconds=600)

    def doubt(player):
        if on_board:
            return player.person.click(party.board, moves(party.board, "answer")["doubt"])
        return tap(player, "doubt")

    refused = await refusals(club, doubt(bob), doubt(cat))

    assert sorted(refused) == [False, True]
    assert club.record(party).moves[1:] == ((1 + refused.index(False), DOUBT),)
    await club.in_step(party)


@pytest.mark.parametrize("doubt_first", [False, True])
async def test_a_doubt_against_the_next_play(club, doubt_first):
    party, bob, cat = await claim_made(club, doubt_seconds=2)
    await eventually(lambda: club.table(party).state.phase is Phase.TURN)
    while "play" not in moves(bob.panel):
        await club.told(bob.person.select(bob.panel, next(iter(bob.panel.menus[0].options))))
    racers = [(cat, "doubt"), (bob, "play")][:: 1 if doubt_first else -1]
    before = club.table(party).moves

    refused = await refusals(club, *(tap(*racer) for racer in racers))

    assert sorted(refused) == [False, True]
    made = [move.verb for _, move in club.record(party).moves[before:] if move.verb != "believe"]
    assert made == [racers[refused.index(False)][1]]


async def test_a_move_against_its_deadline(club):
    async def race(lead):
        party = club.party(timer=5)
        await party.deal()
        player = await eventually(lambda: party.on_turn)
        panel, table = player.panel, club.table(party)
        button, seat = next(iter(moves(panel).values())), table.seat_of(player.person.id)
        if table.moves:
            return True  # The machine is so slow that the deal took up the whole turn.
        await asyncio.sleep(next_duty(table).at - lead - time.time())
        (refused,) = await refusals(club, player.person.click(panel, button))

        record = club.record(party)
        timed_out = any(one.kind == "timed_out" and one.seat == seat for one in record.table.recent)
        assert refused == timed_out
        assert [mover for mover, _ in record.moves[:2]] in ([seat], [seat, 1 - seat])
        return refused

    # A tap is 20 ms on its way.
    assert any(await asyncio.gather(*map(race, (1, 0.025, 0.021, 0.019, 0.015, -1))))


async def test_a_double_tap_moves_once_and_the_refusal_stays_up(club):
    party = await club.dealt()
    player = party.on_turn
    verb = next(iter(moves(player.panel)))

    assert sorted(await refusals(club, tap(player, verb), tap(player, verb))) == [False, True]

    assert club.table(party).moves == 1
    await club.in_step(party)
    await eventually(lambda: REFUSED in player.panel.text)


async def test_a_repeated_interaction_id_is_served_once(club):
    party = club.party()
    await party.open()
    host = party.people[0]
    for interaction in (
        host.click(party.board, control(party.board, "computer")),
        host.slash(party.channel, "computer"),
    ):
        interaction.send()
        await club.told(interaction)
        interaction.send()
    await club.told(host.slash(party.channel, "start"))

    assert len(club.table(party).seats) == 4
    assert not club.discord.traffic.by_code[40060]


async def test_two_people_open_a_table(club):
    party = club.party()
    ann, bob = party.people
    openings = ann.slash(party.channel, "leader"), bob.slash(party.channel, "burnout")

    assert sorted(await refusals(club, *openings)) == [False, True]

    assert len(club.rows("SELECT id FROM tables WHERE channel = ?", party.channel.id)) == 1
    assert len(await eventually(lambda: boards(party.channel))) == 1


async def test_two_people_take_the_last_seat_and_only_one_pays(club):
    party = club.party("burnout", 5, stake=100)
    await party.open()
    assert club.table(party).game.seats[-1] == 6
    late = [club.discord.add_person(name) for name in ("Yan", "Zoe")]
    join = control(party.board, "join")

    refused = await refusals(club, *(one.click(party.board, join) for one in late))

    assert sorted(refused) == [False, True]
    assert club.table(party).seats[-1].user == late[refused.index(False)].id
    assert club.rows("SELECT sum(amount) FROM holds WHERE table_id = ?", party.table) == [(600,)]


async def test_an_answer_that_lands_after_a_later_edit_is_drawn_over(club):
    party = await club.dealt()
    mover = party.on_turn
    (other,) = (one for one in party.players if one is not mover)
    hand = control(party.board, "hand")
    refresh = type(hand)(hand.type, hand.custom_id.replace("hand", "refresh"), "", False, {})
    slow = club.discord.faults.slow("POST", "/interactions/*", 0.7)
    late = other.person.click(other.panel, refresh)
    await eventually(lambda: slow.hits)

    await club.move(party)
    await late

    await club.in_step(party)


async def test_a_tap_on_a_replaced_board_leaves_the_new_one(club):
    party = club.party()
    await party.open()
    host, old = party.people[0], party.board
    club.discord.faults.fail("DELETE", "*", code=50013, times=None)
    host.slash(party.channel, "table")
    await eventually(lambda: club.discord.traffic.by_code[50013])
    new = party.board
    club.discord.faults.clear()

    await club.told(host.click(old, control(old, "computer")))

    await club.in_step(party)
    assert boards(party.channel) == [new] != [old]


async def test_many_ask_for_the_board_at_once(club):
    party = await club.dealt(size=4)
    await asyncio.gather(*(one.slash(party.channel, "table") for one in party.people * 2))
    await club.move(party)
    await club.in_step(party)
