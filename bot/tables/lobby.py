"""Handles what comes before the deal: seats, house rules and the start."""

from dataclasses import replace

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.tables.agenda import LONGEST_TIMER, SHORTEST_TIMER
from bot.tables.commands import Configure
from bot.tables.draft import Draft
from bot.tables.public import Closing, Seat, Status, Unseating
from bot.tables.table import AnyTable

HOST_SILENCE = 120
HOLD_SECONDS = 60
"""How long a rematch keeps the last game's seats."""
COMPUTER_NAMES = ("Pixel", "Gizmo", "Widget", "Sprocket", "Bolt")


def check_timer(timer: int) -> None:
    if timer and not SHORTEST_TIMER <= timer <= LONGEST_TIMER:
        raise Refusal("bad_timer", least=SHORTEST_TIMER, most=LONGEST_TIMER)


def join(draft: Draft, user: int, name: str, handle: str = "", stake: int | None = None) -> None:
    """Seats a user. `stake` is what they agree to pay, if they have been shown an amount."""
    table = draft.table
    if table.seat_of(user) is not None:
        raise Refusal("already_seated")
    if dict(table.unseated).get(user, Unseating.SILENCE) is not Unseating.SILENCE:
        raise Refusal("was_unseated")
    release_seat(draft, user)
    _clear_unseated(draft, user)
    _seat(draft, Seat(user, name, sat_staked=table.staked, handle=handle))
    if stake is not None and table.wallet_stake not in (0, stake):
        raise Refusal("stake_changed", stake=table.wallet_stake)


def release_seat(draft: Draft, user: int) -> None:
    if user in draft.table.held:
        draft.set(held=tuple(one for one in draft.table.held if one != user))


def rename(draft: Draft, user: int, name: str, handle: str) -> None:
    for number, seat in enumerate(draft.table.seats):
        if seat.user == user and (seat.name, seat.handle) != (name, handle):
            draft.set_seat(number, name=name, handle=handle)


def set_auto_play(draft: Draft, user: int, on: bool) -> None:
    table = draft.table
    if table.seat_of(user) is not None and on != (user in table.auto_play):
        draft.set(auto_play=tuple(sorted(set(table.auto_play) ^ {user})))


def add_computer(draft: Draft, user: int, level: Level) -> None:
    require_host(draft, user)
    _seat(draft, Seat(None, computer_name(draft.table), level))


def computer_name(table: AnyTable) -> str:
    taken = {seat.name for seat in table.seats if seat.is_computer}
    return next((name for name in COMPUTER_NAMES if name not in taken), "")


def unseat(draft: Draft, user: int, target: int | str) -> None:
    _require_lobby(draft)
    before = draft.table
    if user != before.host == target:
        draft.seat_of(user)
        silence = max(HOST_SILENCE, before.timer / 6) if before.slow else HOST_SILENCE
        if draft.now < (at := before.host_active_at + silence):
            raise Refusal("host_not_silent", at=at)
        return drop_host(draft, successor=user)
    require_host(draft, user)
    if target not in (players := [seat.player for seat in before.seats]):
        raise Refusal("no_such_player")
    if isinstance(target, int) and target != user:
        return put_out(draft, players.index(target), Unseating.HOST)
    free_seat(draft, players.index(target))
    guests = [seat for seat in draft.table.seats if seat.user != user]
    if draft.table.staked and not before.staked and not all(seat.sat_staked for seat in guests):
        # Removing the last computer must not reach into the wallet of somebody who sat for free.
        draft.set(wallets=False)
    return None


def drop_host(draft: Draft, successor: int | None = None) -> None:
    assert draft.table.host is not None
    put_out(draft, draft.seat_of(draft.table.host), Unseating.SILENCE)
    if successor:
        draft.set(host=successor)


def put_out(draft: Draft, seat: int, why: Unseating) -> None:
    table = draft.table
    draft.set(unseated=(*table.unseated, (table.seats[seat].user, why)))
    free_seat(draft, seat)


def readmit(draft: Draft, user: int, target: int) -> None:
    _require_lobby(draft)
    require_host(draft, user)
    if (target, Unseating.MODERATOR) in draft.table.unseated:
        raise Refusal("unseated_by_moderator")
    _clear_unseated(draft, target)


def free_seat(draft: Draft, number: int) -> None:
    seats = draft.table.seats
    draft.set(seats=seats[:number] + seats[number + 1 :])
    after_a_departure(draft)
    if not draft.table.people:
        draft.close(Closing.EMPTY)


def after_a_departure(draft: Draft) -> None:
    """Drops a leaver's vote and auto-play, and finds a new host if need be: one who is here."""
    table = draft.table
    draft.keep_votes(tuple(user for user in table.votes if table.seat_of(user) is not None))
    draft.set(auto_play=tuple(user for user in table.auto_play if table.seat_of(user) is not None))
    if table.host is None or table.seat_of(table.host) is None:
        people = sorted((table.seats[seat] for seat in table.people), key=lambda s: not s.is_here)
        draft.set(host=people[0].user if people else None, host_active_at=draft.now)


def configure(draft: Draft, command: Configure) -> None:
    _require_lobby(draft)
    require_host(draft, command.user)
    check_timer(command.timer)
    table = draft.table
    if len(table.people) > 1 and table.game.stake(command.rules) != table.game.stake(table.rules):
        raise Refusal("stake_fixed")
    draft.set(rules=command.rules, timer=command.timer, hints=command.hints)


def start(draft: Draft, user: int, salt: str) -> None:
    _require_lobby(draft)
    draft.seat_of(user)
    table, game = draft.table, draft.table.game
    if user != table.host and draft.now < table.host_active_at + HOST_SILENCE:
        raise Refusal("host_starts", at=table.host_active_at + HOST_SILENCE)
    if table.held and user not in table.rematch_order:
        raise Refusal("seats_held", at=table.held_until)
    if more := game.seats_short(len(table.seats)):
        raise Refusal("too_few", more=more)

    draft.set(salt=salt, status=Status.PLAYING, earlier_wins=())
    draft.set(dealer=_dealer(draft), rematch_order=(), votes=(), held=(), unseated=(), called=())
    state, events = game.deal(table.rules, draft.table.lineup, draft.table.chance)
    draft.set(state=state, yet_to_move=tuple(range(len(table.seats))))
    draft.tell(*events)
    draft.follow_game()


def require_host(draft: Draft, user: int) -> None:
    if user != draft.table.host:
        raise Refusal("host_only")


def _dealer(draft: Draft) -> int:
    table = draft.table
    seats = [seat.player for seat in table.seats]
    for player in table.rematch_order:
        if player in seats:
            return seats.index(player)
    return table.chance.below(len(seats), "dealer")


def _seat(draft: Draft, seat: Seat) -> None:
    _require_lobby(draft)
    table = draft.table
    free = table.game.seats[-1] - len(table.seats)
    if not free:
        raise Refusal("table_full")
    if free <= len(table.held):
        raise Refusal("seats_held", at=table.held_until)
    seat = replace(seat, wins=dict(table.earlier_wins).get(seat.player, 0))
    draft.set(seats=(*table.seats, seat), active_at=draft.now)


def _clear_unseated(draft: Draft, user: int) -> None:
    draft.set(unseated=tuple(one for one in draft.table.unseated if one[0] != user))


def _require_lobby(draft: Draft) -> None:
    if draft.table.status is not Status.LOBBY:
        raise Refusal("already_dealt")
