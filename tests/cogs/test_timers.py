"""No table stalls."""

import re

import pytest

from bot.games.burnout.state import Phase as BurnoutPhase
from bot.games.valepaska.state import Phase as ValepaskaPhase
from tests import positions
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
from tests.players import by_taps, play_out

SEVENS = ("7c 7d 7h 8c 2c", "7c 7d 7h 8d 2d")
DAY = 86_400


async def test_the_timer_is_a_countdown_and_then_a_computer_moves(night):
    ann, _ = await positions.leader(night, *SEVENS)
    deadline = f"<t:{int(night.env.now().timestamp()) + 60}:R>"
    assert deadline in night.board.text and deadline in ann.panel.text
    await night.wait(59.9)
    assert len(ann.panel.hand) == 5
    await night.wait(0.1)
    assert len(ann.panel.hand) == 4 and "Time ran out" in night.board.text


@pytest.mark.parametrize(("timer", "wait"), [(60, 10), (600, 100)])
async def test_a_forced_draw_makes_itself_and_is_no_missed_turn(night, timer, wait):
    ann, _ = await positions.leader(night, "2c 3c", "7d 2d", timer=timer)
    # The board shows the whole turn's deadline, or it would tell that nothing fits.
    assert f"<t:{int(night.env.now().timestamp()) + timer}:R>" in night.board.text
    await night.wait(wait - 0.1)
    assert len(ann.panel.hand) == 2
    await night.wait(0.1)
    assert len(ann.panel.hand) == 3 and night.table.seats[0].missed == 0


async def test_with_no_timer_nothing_moves(night):
    await positions.leader(night, "2c 3c", "7d 2d", timer=0)
    assert not re.search("<t:", night.board.text)
    await night.wait(DAY - 1)
    assert night.table.moves == 0


async def missing_two_turns(night):
    ann, bob = await positions.leader(night, "7c 7d 7h 7s 7c", "7c 7d 7h 7s 7d")
    for _ in range(2):
        await night.wait(60)
        await bob.slash("play", cards="7")
    return ann, bob


async def test_after_two_misses_a_computer_plays_on_until_the_owner_does_anything(night):
    ann, bob = await missing_two_turns(night)
    await night.wait(1.5)
    assert len(ann.panel.hand) == 2 and "away" in night.board.alt

    answer = await ann.slash("rules")
    assert "A computer made 3 moves for you" in answer.followups[0].text
    await bob.slash("play", cards="7")
    await night.wait(59)
    assert len(ann.panel.hand) == 2 and "Your turn" in ann.panel.text


async def test_only_misses_in_a_row_count(night):
    ann, bob = await positions.leader(night, "7c 7d 7h 7s 7c", "7c 7d 7h 7s 7d")
    await night.wait(60)
    for player in (bob, ann, bob):
        await player.slash("play", cards="7")
    await night.wait(60)
    assert night.table.seats[0].is_here


async def test_when_everyone_is_away_the_table_pauses_until_one_is_back(night):
    ann, _ = await positions.leader(night, "7c 7d 7h 7s 7c", "7c 7d 7h 7s 7d")
    await night.wait(3600)
    assert "Paused" in night.board.text and night.table.moves == 4

    await ann.tap(ann.panel, "I'm back")
    assert "Paused" not in night.board.text and "Your turn" in ann.panel.text
    await night.wait(59)
    assert night.table.moves == 4


async def go_away(night, seat):
    """Let one seat's time run out twice while the others play."""
    others = [one for number, one in enumerate(night.players[:3]) if number != seat]
    await play_out(night, others, by_taps, until=lambda: not night.table.seats[seat].is_here)


async def test_an_away_seat_believes_every_claim(night):
    await night.deal("valepaska", 3, timer=5)
    await go_away(night, 2)
    await positions.rig(
        night, "5c 6c", "5d 6d", "5h 5s", phase=ValepaskaPhase.TURN, turn=0, claim=None, top=4
    )
    await night.ann.slash("play", cards="6c", claim="5")
    await night.wait(0)
    assert night.table.state.answered == (2,)


async def test_an_away_seat_declines_re_entry(night):
    await night.deal("burnout", 3, timer=5, limit=501)
    await go_away(night, 2)
    state = night.table.state
    standings = (*state.standings[:2], type(state.standings[2])(paid=100, total=500))
    await positions.rig(
        night,
        *(ABOUT_TO_GO_OUT, COSTING[11], COSTING[7]),
        **{
            "phase": BurnoutPhase.DISCARD,
            "turn": 0,
            "turned": 17,
            "standings": standings,
            "waiting": (),
        },
    )
    await night.ann.slash("discard", card="9d")
    await night.wait(0)
    assert "Cat's computer stays out" in night.board.text and "Pot 300" in night.board.alt


async def test_silence_after_a_round_deals_the_next_and_declines_an_offer(night):
    await positions.round_over(night, timer=0)
    await night.wait(29.9)
    assert night.table.state.round == 1
    await night.wait(0.1)
    assert night.table.state.round == 2 and night.table.state.hands[2] == ()
    assert [seat.missed for seat in night.table.seats] == [0, 0, 0]


@pytest.mark.parametrize("down_for", [0, 3 * DAY])
async def test_a_deadline_outlives_a_restart_and_downtime_counts_against_nobody(night, down_for):
    await positions.leader(night, *SEVENS)
    await night.wait(40)
    await night.restart(down_for)
    assert f"<t:{int(night.env.now().timestamp()) + 20}:R>" in night.board.text
    await night.wait(19.9)
    assert night.table.moves == 0
    await night.wait(0.1)
    assert night.table.moves == 1


async def test_an_idle_lobby_closes_after_fifteen_minutes_of_uptime(night):
    await night.ann.slash("leader")
    await night.wait(600)
    await night.bob.slash("join")
    await night.wait(600)
    await night.restart(down_for=DAY)
    await night.wait(299)
    assert night.table is not None
    await night.wait(1)
    assert night.table is None


async def test_a_slow_table_is_given_longer(night):
    await positions.leader(night, "7c 7d 7h 7s 7c", "7c 7d 7h 7s 7d", timer=DAY)
    await night.wait(4 * DAY + 2 * DAY)
    assert night.table.paused
    await night.wait(DAY)
    assert night.table is None


async def in_a_claim(night, **options):
    await positions.valepaska(night, "3c 4c 5c", "3d 4d 5d", "3h 4h 5h", **options)
    await night.ann.slash("play", cards="3c")
    await night.bob.slash("play", cards="4d")


async def arranging(night, **options):
    await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[7], arranging="strict", **options)
    await night.ann.slash("arrange", layout="5c 6c 7c | 7c 7d 7h | 10s js qs ks")
    await night.ann.slash("discard", card="9d")
    assert night.table.state.phase == "arrange"


PHASES = {
    "lobby": lambda night, **options: night.open("burnout", 2, **options),
    "leader turn": lambda night, **options: night.deal("leader", 3, **options),
    "against a computer": lambda night, **options: night.deal("leader", 1, computers=1, **options),
    "opening race": lambda night, **options: night.deal("valepaska", 3, **options),
    "doubt window": in_a_claim,
    "discard": lambda night, **options: night.deal("burnout", 3, **options),
    "arranging": arranging,
    "re-entry offer": positions.round_over,
}


@pytest.mark.parametrize("timer", [0, 60])
@pytest.mark.parametrize("phase", PHASES)
async def test_a_table_abandoned_in_any_phase_frees_its_channel(night, phase, timer):
    await PHASES[phase](night, timer=timer)
    # Without a timer, each idle limit removes only the one who holds up play.
    await night.wait((1 if timer else 2) * (DAY + 3600))
    assert night.table is None and not night.services.registry.seating(night.ann.id)
    assert not (await night.dan.slash("leader")).private
