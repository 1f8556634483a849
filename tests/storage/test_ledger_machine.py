"""Whatever people do at their tables, every wallet holds what the rules say."""

import asyncio
from collections import Counter
from itertools import count
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.games.burnout.state import DECLINE, REENTER
from bot.storage.ledger import Why
from bot.tables import commands as do
from bot.tables.agenda import Task, next_duty
from bot.tables.public import Closing, Status
from tests.storage.club import DAY, ELSEWHERE, HERE, USERS, Club, audit, choice, name_of
from tests.storage.wallet_model import Wallets

users = st.sampled_from(USERS)
guilds = st.sampled_from([HERE, HERE, HERE, ELSEWHERE])
stakes = st.sampled_from([101, 250, 333, 600, 1000, 0])
picks = st.integers(0, 11)


def in_lobby(table):
    return table.status is Status.LOBBY


def in_play(table):
    return table.status is Status.PLAYING


def any_table(table):
    return True


def given_one(suits):
    return precondition(lambda machine: any(map(suits, machine.club.registry)))


class Evenings(RuleBasedStateMachine):
    def __init__(self, path, seen):
        super().__init__()
        self.runner, self.club, self.seen = asyncio.Runner(), Club(path), seen
        self.run = self.runner.run
        self.run(self.club.restart())
        self.wallets = {guild: Wallets(lambda: self.club.now // DAY) for guild in (HERE, ELSEWHERE)}
        self.reentries = Counter()

    def teardown(self):
        self.seen.update(why for (why,) in self.query("SELECT reason FROM ledger"))
        self.run(self.club.database.close())
        self.runner.close()

    @initialize(stake=st.sampled_from([101, 250, 333]), salt=st.text("ab", max_size=4))
    def begin_in_the_middle_of_a_match(self, stake, salt):
        self.open(USERS[0], HERE, stake, timer=0, wallets=True)
        for user in USERS[1:]:
            self.sit(0, user)
        self.submit(self.table(0), do.Start(USERS[0], salt))
        self.play_a_round(0, reentering=True)

    @rule(
        host=users,
        guild=guilds,
        stake=stakes,
        timer=st.sampled_from([0, 60]),
        wallets=st.sampled_from([True, True, True, False]),
    )
    def open(self, host, guild, stake, timer, wallets):
        try:
            opening = self.club.open(host, stake=stake, guild=guild, timer=timer, wallets=wallets)
            self.follow(self.run(opening))
        except Refusal as refusal:
            self.check_refusal(guild, refusal)

    @rule(user=users, stake=st.sampled_from([400, 600]), lapses=st.booleans())
    def open_tables_until_the_chips_run_out(self, user, stake, lapses):
        for _ in range(3):
            self.open(user, HERE, stake, timer=0, wallets=True)
        if lapses and (lobbies := list(filter(in_lobby, self.club.registry))):
            self.wait_for(lobbies[-1])

    @given_one(in_lobby)
    @rule(pick=picks, user=users)
    def sit(self, pick, user):
        self.submit(self.table(pick, in_lobby), do.Join(user, name_of(user)))

    @given_one(in_lobby)
    @rule(pick=picks)
    def seat_or_unseat_a_computer(self, pick):
        table = self.table(pick, in_lobby)
        if computers := [seat.name for seat in table.seats if seat.level]:
            self.submit(table, do.Unseat(table.host, computers[0]))
        else:
            self.submit(table, do.AddComputer(table.host, Level.NORMAL))

    @given_one(in_lobby)
    @rule(pick=picks, stake=stakes)
    def change_the_stake(self, pick, stake):
        table = self.table(pick, in_lobby)
        rules = table.rules.model_copy(update={"stake": stake})
        self.submit(table, do.Configure(table.host, rules, table.timer, table.hints))

    @given_one(in_lobby)
    @rule(pick=picks)
    def start(self, pick):
        for user in USERS:
            if len(self.table(pick, in_lobby).seats) < 2:
                self.sit(pick, user)
        table = self.table(pick, in_lobby)
        self.submit(table, do.Start(table.host, "salt"))

    @given_one(in_play)
    @rule(pick=picks, reentering=st.sampled_from([True, True, False]))
    def play_a_round(self, pick, reentering):
        table = self.table(pick, in_play)
        this_round = table.state.round
        while in_play(table) and table.state.round == this_round:
            prompt = table.prompts[0]
            user = table.seats[prompt.seat].user
            if not table.seats[prompt.seat].is_person:
                table = self.wait_for(table)
            elif prompt.default == DECLINE:
                paid = reentering and self.submit(table, do.Tap(user, REENTER, None))
                table = paid or self.submit(table, do.Tap(user, DECLINE, None))
            else:
                table = self.submit(table, do.Tap(user, choice(table, prompt.seat), None))

    @given_one(any_table)
    @rule(pick=picks, user=users, forgotten=st.booleans())
    def leave(self, pick, user, forgotten):
        self.submit(self.table(pick), do.Leave(user, confirmed=True))
        if forgotten:
            self.forget(user)

    @given_one(any_table)
    @rule(pick=picks, voters=st.permutations(USERS), votes=st.sampled_from([4, 3, 2, 1]))
    def vote(self, pick, voters, votes):
        table = self.table(pick)
        for user in voters[:votes]:
            self.submit(table, do.VoteToEnd(user))

    @given_one(any_table)
    @rule(pick=picks, waits=st.integers(1, 12))
    def idle(self, pick, waits):
        table = self.table(pick)
        for _ in range(waits):
            table = self.wait_for(table) if table.is_open else table

    @given_one(any_table)
    @rule(pick=picks, replaced=st.none() | users)
    def an_admin_steps_in(self, pick, replaced):
        command = do.Replace(replaced) if replaced else do.Close(Closing.MODERATOR)
        self.submit(self.table(pick), command)

    @rule(guild=guilds)
    def reset(self, guild):
        self.run(self.club.reset(guild))
        self.wallets[guild].reset()

    @rule(user=users, guild=guilds, next_day=st.booleans())
    def look_at_a_wallet(self, user, guild, next_day):
        self.club.now += DAY * next_day
        statement, wallets = self.run(self.club.statement(user, guild)), self.wallets[guild]
        wallets.look(user)
        assert statement.balance == wallets.balances[user]
        assert statement.on_tables == wallets.on_tables(user)

    @rule(user=users)
    def leave_everywhere_and_come_back_as_a_stranger(self, user):
        for table in self.club.registry.seating(user):
            self.submit(table, do.Leave(user, confirmed=True))
        self.forget(user)
        self.look_at_a_wallet(user, HERE, next_day=False)

    def forget(self, user):
        try:
            self.run(self.club.registry.forget(user))
        except Refusal as refusal:
            assert refusal.reason == "still_seated" and self.club.registry.seating(user)
        else:
            for wallets in self.wallets.values():
                self.seen["forgotten with chips on a table"] += bool(wallets.on_tables(user))
                wallets.forget(user)

    @rule()
    def restart(self):
        before = sorted(self.club.registry, key=lambda table: table.id)
        self.run(self.club.restart())
        assert sorted(self.club.registry, key=lambda table: table.id) == before

    @invariant()
    def wallets_and_pots_hold_what_they_should(self):
        for guild, wallets in self.wallets.items():
            accounts = "SELECT owner, balance FROM accounts WHERE guild = ? AND kind = ? AND owner"
            assert dict(self.query(accounts, guild, "wallet")) == wallets.balances
            pots = Counter({table: pot.total() for table, pot in wallets.pots.items()})
            assert Counter(dict(self.query(accounts, guild, "table"))) == pots
            assert (+pots).keys() <= {table.id for table in self.club.registry}

    @invariant()
    def the_books_balance(self):
        self.run(audit(self.club.database))

    def query(self, sql, *parameters):
        return self.run(self.club.database.run(sql, *parameters))

    def table(self, pick, suits=any_table):
        tables = sorted(filter(suits, self.club.registry), key=lambda table: table.id)
        return tables[pick % len(tables)]

    def wait_for(self, table):
        """Let time pass until the table does something by itself."""
        duty = next_duty(table)
        self.club.now = max(self.club.now, duty.at)
        if duty.task in (Task.THINK, Task.STAND_IN):
            return self.submit(table, do.ComputerMove(duty, choice(table, duty.seat)))
        for_chips = self.wallets[table.guild].pots[table.id].total()
        after = self.submit(table, do.Lapse())
        if duty.task is Task.GIVE_UP and for_chips and len(table.prompts) == 1 and not table.paused:
            assert after.leavers == (*table.leavers, table.prompts[0].seat)
            self.seen["stalled"] += 1
        return after

    def submit(self, table, command):
        """The table afterwards, or None if it refused."""
        try:
            table = self.run(self.club.registry.submit(table.id, command))
        except Refusal as refusal:
            return self.check_refusal(table.guild, refusal)
        for_chips = self.wallets[table.guild].pots[table.id].total()
        if isinstance(command, do.Tap) and command.move == REENTER and for_chips:
            fee = table.rules.stake * 2 ** self.reentries[table.id, command.user]
            self.reentries[table.id, command.user] += 1
            self.wallets[table.guild].pay(table.id, command.user, fee)
        if for_chips and in_play(table):
            for seat in filter(lambda seat: seat in table.state.offers, table.people):
                wallets, user = self.wallets[table.guild], table.seats[seat].user
                fee = table.rules.stake * 2 ** self.reentries[table.id, user]
                assert (seat in table.short) == (wallets.spendable(user) < fee)
                wallets.look(user)
        self.follow(table)
        return table

    def follow(self, table):
        self.seen[table.closing] += 1
        wallets = self.wallets[table.guild]
        for user in filter(None, (table.seats[seat].user for seat in table.removed)):
            wallets.pay(table.id, user, -wallets.pots[table.id][user])
        if table.status is Status.LOBBY:
            seated = [seat.user for seat in table.seats]
            stake = table.rules.stake if table.wallets and all(seated) else 0
            for user in USERS:
                owed = stake if user in seated else 0
                wallets.pay(table.id, user, owed - wallets.pots[table.id][user])
        elif table.status is Status.CLOSED:
            wallets.refund(table.id)
        elif table.status is Status.FINISHED:
            wallets.pay_out(table.id, self.due(table) if table.staked else [])

    def due(self, table):
        """Who gets what from a finished table."""
        seats = range(len(table.seats))
        paid = [standing.paid for standing in table.state.standings]
        stayed = [seat for seat in seats if seat not in table.leavers + table.removed]
        pot = sum(paid[seat] for seat in seats if seat not in table.removed + table.left_early)
        if table.closing is Closing.MODERATOR:
            due = {seat: paid[seat] for seat in stayed}
        else:
            weights = {seat: paid[seat] for seat in table.unfinished}
            weights = weights or {seat: 1 for seat in seats if table.places[seat] == 1}
            due = {seat: pot * weight // sum(weights.values()) for seat, weight in weights.items()}
            for seat in sorted(due)[: pot - sum(due.values())]:
                due[seat] += 1
        return [(table.seats[seat].user, chips) for seat, chips in due.items()]

    def check_refusal(self, guild, refusal):
        if refusal.reason == "cannot_pay":
            facts = refusal.facts
            assert (
                self.wallets[guild].spendable(facts["user"]) == facts["balance"] < facts["amount"]
            )
            self.seen["cannot pay"] += 1


def test_no_chip_is_made_lost_or_spent_twice(tmp_path, monkeypatch):
    seen, numbers = Counter(), count()

    def evenings():
        source = Random(0)
        monkeypatch.setattr("secrets.token_hex", lambda size: source.randbytes(size).hex())
        return Evenings(tmp_path / f"{next(numbers)}.db", seen)

    run_state_machine_as_test(
        evenings,
        settings=settings(
            max_examples=30,
            stateful_step_count=40,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    endings = {Closing.MODERATOR, Closing.IDLE}
    troubles = {"cannot pay", "stalled", "forgotten with chips on a table"}
    assert {*Why, *endings, *troubles} <= (+seen).keys()
