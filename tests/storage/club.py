"""The real registry on a real database file, with no Discord and a clock that the test turns."""

import json
from random import Random

from bot.engine.game import Level
from bot.games import GAMES
from bot.storage.database import Database
from bot.storage.ledger import Ledger
from bot.tables.commands import Join, Leave, Start, Tap
from bot.tables.opening import Opening
from bot.tables.registry import TableRegistry

DAY = 86_400
HERE, ELSEWHERE = 700_000_000_000_000_001, 700_000_000_000_000_002
USERS = ANN, BOB, CAT, DAN = tuple(Random(seed).getrandbits(59) | 1 << 59 for seed in range(4))
BURNOUT = GAMES["burnout"]


def name_of(user):
    return f"Pelaaja Ä{user % 100_003}"


class Club:
    def __init__(self, path):
        self.path, self.now = path, 20_000.25 * DAY
        self.database = self.registry = None
        self._channel = 0

    async def __aenter__(self):
        await self.restart()
        return self

    async def __aexit__(self, *_):
        await self.database.close()

    async def restart(self):
        if self.database:
            await self.database.close()
        self.database = Database(self.path)
        await self.database.open()
        self.registry = TableRegistry(self.database, lambda: self.now)
        await self.registry.load()

    async def open(self, host, *guests, stake=100, guild=HERE, timer=0, wallets=True):
        """A lobby for a short match of Burnout, in a channel of its own."""
        self._channel += 1
        rules = BURNOUT.rules_type(stake=stake, limit=21, auto_draw=True)
        table = await self.registry.open(
            Opening(guild, self._channel, host, name_of(host), BURNOUT, rules, timer, wallets)
        )
        for guest in guests:
            table = await self.registry.submit(table.id, Join(guest, name_of(guest)))
        return table

    async def deal(self, host, *guests, **options):
        table = await self.open(host, *guests, **options)
        return await self.registry.submit(table.id, Start(host, "salt"))

    async def begin(self, host, *guests, **options):
        return await once_round(await self.deal(host, *guests, **options), self.registry.submit)

    async def settle(self, winner, *losers, **options):
        """A finished match: everyone has a turn, and then the losers get up."""
        table = await self.begin(winner, *losers, **options)
        for user in losers if table.is_open else ():
            table = await self.registry.submit(table.id, Leave(user, confirmed=True))
        return table

    async def statement(self, user, guild=HERE):
        async with self.database.transaction() as session:
            return await Ledger(session, guild, self.now).statement(user, 100)

    async def balances(self, *users):
        return [(await self.statement(user)).balance for user in users]

    async def reset(self, guild=HERE):
        async with self.database.transaction() as session:
            await Ledger(session, guild, self.now).reset()


def choice(table, seat):
    view = table.game.view(table.state, seat)
    return table.game.choose(view, Level.NORMAL, Random(table.moves)).move


async def once_round(table, submit):
    """Play until every seat of a table of people has moved."""
    while table.is_open and table.yet_to_move:
        seat = table.prompts[0].seat
        table = await submit(table.id, Tap(table.seats[seat].user, choice(table, seat), None))
    return table


async def audit(database):
    """Every balance is the sum of its entries, and every pot is what its players have put in."""
    assert not await database.run(
        """
        SELECT * FROM accounts WHERE balance !=
            (SELECT total(amount) FROM ledger WHERE target = accounts.id)
            - (SELECT total(amount) FROM ledger WHERE source = accounts.id)
        """
    )
    assert not await database.run("SELECT guild FROM accounts GROUP BY guild HAVING sum(balance)")
    assert not await database.run(
        "SELECT * FROM accounts WHERE kind = 'table'"
        " AND balance != (SELECT total(amount) FROM holds WHERE table_id = owner)"
    )
    assert not await database.run("SELECT * FROM accounts WHERE owner IS NULL AND balance")


def traces_of(path, user, name):
    """The forms in which a person can be read out of a database's files."""
    stored = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    varint = bytes([*(user >> at & 0x7F | 0x80 for at in range(57, 7, -7)), user & 0xFF])
    forms = {
        "id as a column": user.to_bytes(8),
        "id as a row's key": varint,
        "id as text": str(user).encode(),
        "name": name.encode(),
        "name, escaped": json.dumps(name)[1:-1].encode(),
    }
    return {form for form, needle in forms.items() if needle in stored}
