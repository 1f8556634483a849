"""`kill -9` in the middle of games, daily deals and a night.

CARDNIGHT_TEST_KILLS=250 makes it a soak, and CARDNIGHT_TEST_SEED varies the deals and the kills.
"""

import asyncio
import os
import re
from collections import Counter
from random import Random

import pytest

from bot.storage.ledger import ALLOWANCE
from bot.tables.settlement import pot, settle
from bot.ui.controls import read_move
from tests.club import PATIENCE, club_in
from tests.nights.crowd import Crowd
from tests.solo.attempts import Attempt, audit_alike

KILLS = int(os.environ.get("CARDNIGHT_TEST_KILLS", "3"))
AUDIT_EVERY = 10
GAMES = (
    ("leader", {"preset": "quick"}),
    ("valepaska", {"preset": "quick"}),
    ("burnout", {"limit": 31, "stake": 100, "reentries": 1}),
)
TABLES_A_GAME = 2 if KILLS > 10 else 1
AT_THE_NIGHT = 11 if KILLS > 10 else 5
ORPHANED_WORKER = re.compile(r"Traceback .*\n  File .*\n  File .* in spawn_main\n( .*\n)+EOFError")
"""A worker says this if the bot is killed in the instant of starting it."""


class Evening:
    """Tables of every game, each followed by another until closing time."""

    def __init__(self, club, random):
        self.club, self.random = club, random
        self.guild = club.discord.add_guild()
        self.parties = []
        self.audited = []
        self.attempts = []
        self.open = True
        self.running = asyncio.Event()
        self.running.set()

    async def host(self, game, options):
        while self.open:
            party = self.club.party(
                game,
                3,
                channel=self.club.discord.add_channel(self.guild),
                in_channel=1,
                think=lambda random: random.uniform(0, 0.15) * self.open,
                **options,
            )
            party.people[1].dms_open = self.random.random() < 0.7
            party.running = self.running
            self.parties.append(party)
            await party.play()
            await self.running.wait()

    async def play_daily(self, game):
        while self.open:
            self.attempts.append(
                Attempt(self.club, self.club.discord.add_channel(self.guild), game)
            )
            await self.attempts[-1].play()

    async def heckle(self):
        """Keep boards moving down their channels, which is when one could be doubled."""
        while self.open:
            await asyncio.sleep(self.random.uniform(0, 0.6))
            await self.running.wait()
            party = self.random.choice(self.parties[-len(GAMES) * TABLES_A_GAME :])
            party.people[0].slash(party.channel, "table")

    async def audit_display(self):
        self.running.clear()
        for party in list(self.parties):
            if party.table:
                await self.club.in_step(party)
            if party.over:
                self.parties.remove(party)
                self.audited.append(party)
        self.running.set()


def audit_moves(club, party):
    """The record replays to the snapshot, and holds each acknowledged move exactly once."""
    record = club.record(party)
    table = record.table
    if table.state is None:
        return
    frames = list(record.frames())
    assert frames[-1].state == table.state and len(record.moves) == table.moves
    made = Counter(
        (seat, table.game.moment(before.state).id, move)
        for before, (seat, move) in zip(frames, record.moves, strict=False)
    )
    for player in party.players:
        seat = table.seat_of(player.person.id)
        for said in player.acknowledged:
            assert made[seat, said.moment, read_move(said.argument)] == 1, (table.id, said)


def audit_chips(club, party):
    table = club.table(party)
    if not table.staked:
        return
    outcomes = settle(table) if table.places else ()
    won = {seat: one.winnings for seat, one in enumerate(outcomes) if one.winnings or one.won}
    wallets = dict(zip((one.id for one in party.people), club.wallets(party), strict=True))
    for number, seat in enumerate(table.seats):
        paid = table.game.paid(table.state, number) if table.state else table.rules.stake
        assert wallets[seat.user] == ALLOWANCE - paid + won.get(number, 0)
    sql = "SELECT balance FROM accounts WHERE kind = 'table' AND owner = ?"
    assert club.rows(sql, table.id) == [(0 if won else pot(table),)]


def audit_disk(club, parties):
    assert club.rows("SELECT total(balance) FROM accounts") == [(0,)]
    for party in parties:
        if party.table:
            audit_moves(club, party)
            audit_chips(club, party)


@pytest.mark.long
async def test_nothing_is_lost_or_doubled(tmp_path):
    random = Random(f"{KILLS} {os.environ.get('CARDNIGHT_TEST_SEED', 0)}")
    async with club_in(tmp_path, latency=0.02) as club, asyncio.TaskGroup() as group:
        evening = Evening(club, random)
        crowd = Crowd(club, AT_THE_NIGHT, lambda random: random.uniform(0, 0.1), minutes=240)
        await crowd.gather()
        night = group.create_task(crowd.play())
        hosts = [group.create_task(evening.host(*game)) for game in GAMES * TABLES_A_GAME]
        dailies = [group.create_task(evening.play_daily(game)) for game, _ in GAMES * 2]
        await club.discord.until(lambda: any(one.on_turn for one in evening.parties), PATIENCE)
        group.create_task(evening.heckle())

        for kill in range(1, KILLS + 1):
            # About two seconds in, the bot gives time back and redraws everything.
            await asyncio.sleep(random.uniform(*random.choice([(0, 1), (0, 1), (1.9, 2.6)])))
            assert await club.bot.kill() == -9
            audit_alike(evening.attempts)
            audit_disk(club, evening.parties + evening.attempts)
            await club.bot.start()
            club.discord.interactions.give_up()
            if kill % AUDIT_EVERY == 0 or kill == KILLS:
                await evening.audit_display()

        evening.open = False
        await asyncio.wait_for(asyncio.gather(*hosts), 3 * PATIENCE)
        await evening.audit_display()
        await crowd.end(at_once=True)
        night.cancel()
        night_games = crowd.audit()
        if KILLS > 10:  # At the computers' pace, that takes a minute or two.
            await asyncio.wait_for(asyncio.gather(*dailies), 5 * PATIENCE)
        for task in dailies:
            task.cancel()

        games = evening.audited
        assert not evening.parties and {one.game for one in games} == {game for game, _ in GAMES}
        audit_disk(club, games)
        assert club.rows("PRAGMA integrity_check") == [("ok",)]
        assert club.rows("SELECT * FROM holds") == []
        assert "Traceback" not in ORPHANED_WORKER.sub("", club.bot.output), club.bot.output
        acknowledged = sum(len(one.acknowledged) for game in games for one in game.players)
        assert acknowledged > 10 * len(games)
        print(f"{KILLS} kills, {len(games)} games, {acknowledged} acknowledged moves")
        print(f"{len(night_games)} games at the night")

        await club.bot.kill()  # Or its computers would move between two readings of the file.
        audit_alike(evening.attempts)
        audit_disk(club, evening.attempts)
        moves = sum(len(one.players[0].acknowledged) for one in evening.attempts)
        assert moves >= len(dailies)
        print(f"{sum(one.over for one in evening.attempts)} daily deals finished, {moves} moves")
