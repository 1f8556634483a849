"""Members who play the daily deal on the loopback Discord, all in the same way."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from bot.solo.daily import score
from tests.parties import Party, Player, control, moves

_ASK_AGAIN_AFTER = 6


class _NoWhims:
    def random(self):
        return 1


class _Trusting(Player):
    """After a kill their panel may offer only a late doubt, which the others did not make."""

    def _moment_to_answer(self):
        offered = moves(self.panel).keys() if self.panel else ()
        if offered == {"doubt"} and not (self.panel.menus or control(self.panel, "pick")):
            return None
        return super()._moment_to_answer()


class Attempt(Party):
    """One new member's. `/daily` brings back a panel that a kill has lost."""

    def __init__(self, club, channel, game):
        super().__init__(channel, [], game)
        self._club, self.person = club, club.discord.add_person("Regular")
        self.players = [_Trusting(self, self.person, _NoWhims(), in_channel=True)]

    @property
    def over(self):
        panel = self.players[0].panel
        return bool(panel and control(panel, "daily_share"))

    async def play(self):
        async with asyncio.TaskGroup() as group:
            tapping, made = group.create_task(self.players[0].play()), None
            while not self.over:
                if made == (made := len(self.players[0].acknowledged)) or not made:
                    self.person.slash(self.channel, "daily", game=self.game)
                with suppress(TimeoutError):
                    await self.channel.until(lambda: self.over, _ASK_AGAIN_AFTER)
            tapping.cancel()

    def audit(self):
        """Their game, if it has begun: there is one, and its score is on the day's table."""
        rows = self._club.rows(
            "SELECT table_id, score FROM daily_attempts WHERE user = ?", self.person.id
        )
        dealt = self._club.rows(
            "SELECT id FROM tables WHERE json_extract(snapshot, '$.host') = ?", self.person.id
        )
        assert [(table,) for table, _ in rows] == dealt and len(dealt) <= 1
        if not rows:
            assert not self.players[0].acknowledged
            return None
        ((self.table, points),) = rows
        record = self._club.record(self)
        assert points == (None if record.table.is_open else score(record.table))
        return record


def audit_alike(attempts):
    """However far each has got, the games of one deal are the same game."""
    by_deal = defaultdict(list)
    for record in filter(None, (one.audit() for one in attempts)):
        by_deal[record.table.game_key, record.table.terms.note["day"]].append(record.moves)
    for games in by_deal.values():
        longest = max(games, key=len)
        assert all(game == longest[: len(game)] for game in games)
