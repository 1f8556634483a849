"""Getting up from a table, and calling it off."""

from dataclasses import replace

from bot.engine.game import RESIGN, Event
from bot.engine.refusal import Refusal
from bot.tables import lobby
from bot.tables.draft import Draft
from bot.tables.public import Closing, Presence, Status
from bot.tables.table import FORGOTTEN, AnyTable


def leave(draft: Draft, seat: int, confirmed: bool) -> None:
    table, game = draft.table, draft.table.game
    if table.status is Status.LOBBY:
        return lobby.free_seat(draft, seat)

    bowing_out = game.bow_out(table.state, seat)
    forfeits = seat in game.still_in(table.state) and bowing_out is None
    if forfeits and not confirmed:
        raise Refusal("confirm_leave")
    draft.set_seat(seat, presence=Presence.LEFT)
    draft.tell(Event("left" if forfeits else "stood_up", seat))
    lobby.after_a_departure(draft)
    if forfeits:
        draft.set(leavers=(*table.leavers, seat))
        draft.move(seat, RESIGN)
    elif bowing_out:
        draft.move(seat, bowing_out)
    return count_votes(draft)


def vote_to_end(draft: Draft, user: int) -> None:
    seat, table = draft.seat_of(user), draft.table
    if table.status is Status.LOBBY and user == table.host:
        return draft.close(Closing.HOST)
    if user in table.votes:
        raise Refusal("already_voted")
    draft.set(votes=(*table.votes, user))
    if table.status is Status.PLAYING:
        draft.tell(Event("voted", seat))
    return count_votes(draft)


def count_votes(draft: Draft) -> None:
    if draft.table.is_open and draft.table.votes and not votes_wanted(draft.table):
        draft.close(Closing.VOTE)


def votes_wanted(table: AnyTable) -> int:
    """How many more votes would end the table: a majority of those here, with the leaders."""
    voters = [seat.user for seat in table.seats if seat.is_here]
    short = len(voters) // 2 + 1 - sum(user in table.votes for user in voters)
    return max(0, short, len(leaders_wanted(table)))


def leaders_wanted(table: AnyTable) -> tuple[int, ...]:
    """The leaders who have yet to agree: the losers alone cannot void a game for chips."""
    if not table.staked or table.status is not Status.PLAYING:
        return ()
    leaders = table.game.leaders(table.state)
    return tuple(seat for seat in leaders if table.seats[seat].user not in table.votes)


def give_up(draft: Draft) -> None:
    """Close an idle table, unless that would reward one player for stalling."""
    table = draft.table
    if table.status is Status.PLAYING and table.staked:
        still_in = set(table.game.still_in(table.state)) & set(table.people)
        stalling = still_in if table.paused else {prompt.seat for prompt in table.prompts}
        if len(stalling) == 1:
            leave(draft, stalling.pop(), confirmed=True)
            if draft.table.is_open:
                draft.restart_clock()
            return
    draft.close(Closing.IDLE)


def forget(draft: Draft, user: int) -> None:
    table = draft.table
    if table.seat_of(user) is not None:
        raise Refusal("still_seated", channel=table.channel)
    draft.set(
        seats=tuple(
            replace(seat, user=None, name=FORGOTTEN) if seat.user == user else seat
            for seat in table.seats
        ),
        rematch_order=tuple(one for one in table.rematch_order if one != user),
    )
