"""People leave, stall, vote, are replaced, banned and forgotten, all at random."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.history.screens.replay import draw_replay
from bot.storage.records import Record, Records
from bot.tables import commands as do
from bot.tables.agenda import Task, next_duty
from bot.tables.export import export
from bot.tables.opening import Opening
from bot.tables.public import Closing, Fate, Status
from bot.tables.reading import read_export
from bot.tables.replay import finished_game
from bot.tables.verify import verify
from bot.tables.views import public
from bot.ui.screens.board import draw_board
from bot.ui.stage import Stage
from bot.ui.text import ordinal
from cogs.games import game_cogs
from tests.storage.club import HERE, USERS, Club, audit, name_of, traces_of

PRESENTERS = {cog.presenter.game.key: cog.presenter for cog in game_cogs()}
RULES = {
    "leader": {"one_lower": True, "play_drawn": True},
    "valepaska": {"refill": False},
    "burnout": {"limit": 21, "auto_draw": True, "stake": 31},
}
GAMES_AN_EVENING = 8


class Evening:
    """Its games follow from the seed, whether or not those who go are then forgotten."""

    def __init__(self, club, key, seed, monkeypatch):
        self.club, self.game, self.random = club, GAMES[key], Random(seed)
        self.records = Records(club.database)
        self.told = {}
        """The place that the news gave each seat as it went out."""
        monkeypatch.setattr("secrets.token_hex", lambda size: self.random.randbytes(size).hex())

    async def play(self, forgetting=False):
        random, registry, self.told = self.random, self.club.registry, {}
        host, *guests = random.sample(USERS, random.randint(self.game.seats[0], 4))
        rules, timer = self.game.rules_type(**RULES[self.game.key]), random.choice([0, 0, 60])
        computers = [Level.EASY] * (random.random() < 0.15)
        table = await registry.open(
            Opening(
                HERE, 1, host, name_of(host), self.game, rules, timer, True, computers=computers
            )
        )
        for command in (*(do.Join(user, name_of(user)) for user in guests), do.Start(host, "salt")):
            table = await registry.submit(table.id, command)
        self.users = [seat.user for seat in table.seats]
        trouble = random.choice([0.02, 0.05, 0.15, 0.5])
        while table.is_open:
            command = self._trouble(table) if random.random() < trouble else self._move(table)
            with suppress(Refusal):
                table = await registry.submit(table.id, command)
            self.told |= {one.seat: one.amount for one in table.recent if one.kind == "out"}
            for number, seat in enumerate(table.seats if forgetting and table.is_open else ()):
                if seat.user and number not in table.people:
                    await registry.forget(seat.user)
                    table = registry.get(table.id)
        return table

    def _trouble(self, table):
        user = table.seats[self.random.choice(table.people)].user
        ending = do.Close(self.random.choice([Closing.MODERATOR, Closing.UNREACHABLE]))
        troubles = [do.Leave(user, True), do.Depart(user), do.Replace(user), ending, None]
        troubles += [do.VoteToEnd(user), do.HandOver(user, table.prompts[0].seat)]
        (command,) = self.random.choices(troubles, [3, 1, 2, 1, 6, 8 + 30 * len(table.votes), 4])
        return command or self._wait(table)

    def _move(self, table):
        awaited = [one.seat for one in table.prompts if table.seats[one.seat].is_here]
        if not awaited:
            return self._wait(table)
        return do.Tap(table.seats[awaited[0]].user, self._choice(table, awaited[0]), None)

    def _wait(self, table):
        duty = next_duty(table)
        self.club.now = max(self.club.now, duty.at)
        if duty.task in (Task.THINK, Task.STAND_IN):
            return do.ComputerMove(duty, self._choice(table, duty.seat))
        return do.Lapse()

    def _choice(self, table, seat):
        return self.game.choose(self.game.view(table.state, seat), Level.EASY, self.random).move

    async def books(self):
        """For each user: their record, and the chips that tables have given less those taken."""
        books = {}
        for user in USERS:
            entries = (await self.club.statement(user)).entries
            records = await self.records.of(HERE, user)
            chips = sum(entry.change for entry in entries if entry.table)
            books[user] = records[0] if records else Record(user, self.game.key), chips
        return books


def check_fairness(table, users, before, after):
    stayers = [seat for seat in range(len(users)) if seat not in table.given_up]
    gains = {user: after[user][1] - before[user][1] for user in USERS}
    forfeits = sum(map(table.paid, table.leavers)) * table.staked
    if table.closing is Closing.MODERATOR:
        assert sum(gains.values()) == -forfeits
    else:
        assert sum(gains.values()) == -sum(map(table.paid, table.left_early)) * table.staked

    for seat, user in enumerate(users):
        if user is None:
            continue
        (old, _), (new, _) = before[user], after[user]
        if seat in table.settled_away:
            assert new.skill.rating <= old.skill.rating
        if seat in table.leavers:
            assert gains[user] == -table.paid(seat) * table.staked
            assert (new.wins, new.losses) == (old.wins, old.losses + 1)
            assert all(table.places[seat] > table.places[one] for one in stayers)
            if seat == table.leavers[0] or seat in table.left_early:
                assert new.skill.rating <= old.skill.rating
        elif seat in table.removed or table.status is Status.CLOSED:
            assert (new, gains[user]) == (old, 0)
        elif table.closing is Closing.MODERATOR:
            assert (new.losses, new.rating, gains[user]) == (old.losses, old.rating, 0)


async def check_places(club, table, told, before, after):
    """The news, the board, the record, the replay and the export all count the same places."""
    game = await finished_game(club.registry.store, table.id, HERE)
    assert game.table == table
    verify(file := read_export(export(game).encode()))
    outcomes = public(table).outcomes
    places = [outcome.place for outcome in outcomes]
    assert [player.place for player in file.players] == places
    events = [event for frame in game.frames() for event in frame.events]
    assert {one.seat: one.amount for one in events if one.kind == "out"} == told
    assert all(places[seat] == place for seat, place in told.items())
    presenter, stage = PRESENTERS[table.game_key], Stage.of(public(table))
    board, last_step = (
        draw_board(public(table), presenter, stage),
        draw_replay(game, presenter, 10**6),
    )
    for screen in (board, last_step):
        words = "\n".join(getattr(block, "alt", str(block)) for block in screen.blocks)
        for place, name in zip(places, stage.labels, strict=True):
            assert f"{ordinal(place)} {name}" in words.replace("*", "")

    sql = "SELECT user, place FROM results WHERE table_id = ?"
    people = [
        (seat.user, one) for seat, one in zip(table.seats, outcomes, strict=True) if seat.user
    ]
    stored = dict(await club.database.run(sql, table.id))
    assert stored == {user: one.place for user, one in people if one.counted}
    for user, outcome in people:
        ratings = before[user][0].skill.rating, after[user][0].skill.rating
        assert outcome.rating == ratings if outcome.rivals else ratings[0] == ratings[1]


@pytest.mark.parametrize("key", RULES)
async def test_chips_add_up_no_leaver_gains_and_places_agree(key, tmp_path, monkeypatch):
    seen = Counter()
    for seed in range(7):
        async with Club(tmp_path / f"{seed}.db") as club:
            await club.database.run("PRAGMA synchronous = OFF")
            evening = Evening(club, key, seed, monkeypatch)
            for _ in range(GAMES_AN_EVENING):
                before = await evening.books()
                table, after = await evening.play(), await evening.books()
                check_fairness(table, evening.users, before, after)
                if table.status is Status.FINISHED:
                    await check_places(club, table, evening.told, before, after)
                seen.update([table.closing, *(one.fate for one in public(table).outcomes)])
            await audit(club.database)
            assert not await club.database.run("SELECT * FROM holds")
            for user in USERS:
                await club.registry.forget(user)
                assert not traces_of(club.path, user, name_of(user))
    assert {*Fate, Closing.VOTE, Closing.MODERATOR} <= seen.keys()


@pytest.mark.parametrize("key", RULES)
async def test_being_forgotten_changes_nobody_elses_result(key, tmp_path, monkeypatch):
    forgotten = 0
    for seed in range(6):
        books = []
        for forgetting in (False, True):
            async with Club(tmp_path / f"{seed}-{forgetting}.db") as club:
                await club.database.run("PRAGMA synchronous = OFF")
                evening = Evening(club, key, seed, monkeypatch)
                await evening.play()  # So that the players' ratings differ.
                table = await evening.play(forgetting)
                books.append(await evening.books())
        for seat in table.seats:
            forgotten += seat.is_forgotten
            assert seat.user is None or books[0][seat.user] == books[1][seat.user]
    assert forgotten
