"""A connection that dies without a word, on the loopback Discord."""

import asyncio
import time

import pytest

from bot.tables.agenda import SHORTEST_TIMER, next_duty
from tests.club import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_turn_outlasts_a_silent_connection_and_then_runs_as_usual(club):
    party, gateway = await club.dealt(timer=SHORTEST_TIMER), club.discord.gateway
    gateway.go_silent()
    before = club.table(party)
    await asyncio.sleep(next_duty(before).at - time.time() + 1)
    assert club.table(party).moves == before.moves

    gateway.drop()  # As discord.py does by itself, after a minute.
    await eventually(lambda: club.table(party) != before)
    assert club.table(party).moves == before.moves
    assert next_duty(club.table(party)).at > next_duty(before).at + 1

    await eventually(lambda: club.table(party).moves > before.moves)
    assert gateway.privileged_intents == set()
