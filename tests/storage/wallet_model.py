"""What every wallet should hold, worked out from the rules and with none of the bot's code."""

from collections import Counter, defaultdict

ALLOWANCE = 1000
NOBODY = "forgotten"


class Wallets:
    """One server's chips."""

    def __init__(self, today):
        self.today = today
        self.balances = {}
        self.pots = defaultdict(Counter)
        """By table: who has paid in how much."""
        self._topped_up = {}
        self._left_with = {}

    def on_tables(self, user):
        return sum(pot[user] for pot in self.pots.values())

    def spendable(self, user):
        today = self.today()
        if user not in self.balances:
            return self._left_with.get((user, today), ALLOWANCE)
        if self._topped_up[user] == today:
            return self.balances[user]
        return max(self.balances[user], ALLOWANCE - self.on_tables(user))

    def look(self, user):
        """A top-up that is due comes whenever a wallet is used."""
        if (chips := self.spendable(user)) != self.balances.get(user):
            self.balances[user], self._topped_up[user] = chips, self.today()

    def pay(self, table, user, amount):
        """A negative amount is a refund."""
        if amount:
            self._credit(user, -amount)
            self.pots[table][user] += amount

    def refund(self, table):
        for user, amount in list(self.pots[table].items()):
            self.pay(table, user, -amount)

    def pay_out(self, table, due):
        """Whatever is due to nobody goes to the bank."""
        assert sum(chips for _, chips in due) <= self.pots[table].total()
        for user, chips in due:
            self._credit(user or NOBODY, chips)
        del self.pots[table]

    def reset(self):
        self._left_with.clear()
        for user in self.balances:
            self.balances[user] = max(0, ALLOWANCE - self.on_tables(user))

    def forget(self, user):
        for pot in self.pots.values():
            pot[NOBODY] += pot.pop(user, 0)
        balance = self.balances.pop(user, None)
        if self._topped_up.pop(user, None) == self.today():
            self._left_with[user, self.today()] = min(balance, ALLOWANCE)

    def _credit(self, user, amount):
        if user != NOBODY:
            self.look(user)
            self.balances[user] += amount
            assert self.balances[user] >= 0, f"{user} spent chips that they did not have"
