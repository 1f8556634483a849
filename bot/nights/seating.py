"""Who is dealt in next, to which game, and when. Short waits come before everything else."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.engine.game import AnyGame, HouseRules, Level
from bot.nights.night import NIGHT, Attendance, Night, Phase, Player
from bot.tables.commands import Join
from bot.tables.opening import Opening
from bot.tables.public import Terms

LEAST_PEOPLE = 2
LONGEST_WAIT = 20
"""For others, where somebody is about to finish."""
GATHERING = 15
"""After a newcomer, since people arrive in bunches."""
BREATH = 5
"""Time to read a result, or to tap Break."""
TIMER = 30
_LONGEST_PAUSE = 60


@dataclass(frozen=True, slots=True)
class Deal:
    at: float
    game: AnyGame
    players: tuple[Player, ...]


def waiting(night: Night) -> list[Player]:
    """Those who want a game and have none, longest wait first. A leaver's may not have begun."""
    bound = {user for sitting in night.sittings for user in sitting.bound}
    willing = (one for one in night.players if one.attendance is Attendance.IN)
    return sorted((one for one in willing if one.user not in bound), key=lambda one: one.free_since)


def awaited(night: Night) -> list[int]:
    """Those in a game who will want another."""
    willing = {one.user for one in night.players if one.attendance is Attendance.IN}
    return [user for sitting in night.sittings for user in sitting.holding if user in willing]


def next_deal(night: Night, games: Sequence[AnyGame], now: float, finishing: bool) -> Deal | None:
    """The next table, if nothing changes. `finishing` says that somebody is about to be free."""
    queue = waiting(night)
    if night.phase is not Phase.ON or len(queue) < LEAST_PEOPLE:
        return None
    free = [one for one in queue if one.free_since <= max(now, queue[1].free_since)]
    game = _whose_turn(games, free, night.deals)
    tables = ceil(len(free) / game.seats[-1])
    at = _due(night, free, game, finishing)
    if night.failed_deals > 1:
        at = max(at, night.dealt_at + min(_LONGEST_PAUSE, 2 ** min(night.failed_deals, 6)))
    return Deal(at, game, _company(free, ceil(len(free) / tables)))


def rules_of(game: AnyGame) -> HouseRules:
    rules: HouseRules = game.rules_type(**{**game.presets.get("quick", {}), **game.for_points})
    return rules


def opening_of(night: Night, deal: Deal, thread: int, salt: str) -> Opening:
    game, (host, *guests) = deal.game, deal.players
    return Opening(
        night.guild,
        thread,
        host.user,
        host.name,
        game,
        rules_of(game),
        TIMER,
        wallets=False,
        computers=[Level.NORMAL] * game.seats_short(len(deal.players)),
        salt=salt,
        handle=host.handle,
        terms=Terms(NIGHT, parent_channel=night.channel, closed_seats=True, no_hints=True),
        auto_play=True,
        guests=[Join(one.user, one.name, one.handle) for one in guests],
    )


def _due(night: Night, free: Sequence[Player], game: AnyGame, finishing: bool) -> float:
    first, second = free[0].free_since, free[1].free_since
    full = len(free) >= game.seats[-1]
    if full and not (night.deals or free[-1].early):
        # In the opening rush, dealing the first five at once would leave a sixth with nobody.
        return min(free[-1].free_since + BREATH, second + LONGEST_WAIT)
    # Those whom an even split left for the next table do not start to wait afresh.
    if full or (night.deals and second <= night.dealt_at):
        return second
    if not free[1].recent:
        return second + GATHERING
    return max(first + LONGEST_WAIT if finishing else 0, second + BREATH)


def _whose_turn(games: Sequence[AnyGame], free: Sequence[Player], deals: int) -> AnyGame:
    """The game that these people have played least of late, or else the next in order."""

    def staleness(game: AnyGame) -> int:
        lately = (enumerate(reversed(player.recent)) for player in free)
        return -sum(2 ** (4 - ago) for one in lately for ago, (_, key) in one if key == game.key)

    turn = deals % len(games)
    return max((*games[turn:], *games[:turn]), key=staleness)


def _company(free: Sequence[Player], size: int) -> tuple[Player, ...]:
    """Whoever has waited longest, and those who have sat least with the table so far."""
    chosen, others = [free[0]], list(free[1:])
    while len(chosen) < size:
        shared = [table for player in chosen for table in player.recent]
        chosen.append(min(others, key=lambda one: sum(map(shared.count, one.recent))))
        others.remove(chosen[-1])
    return tuple(chosen)
