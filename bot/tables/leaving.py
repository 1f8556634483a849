"""Handles getting up from a table, and calling it off."""

from dataclasses import replace

from bot.engine.game import REMOVE, RESIGN, Event
from bot.engine.refusal import Refusal
from bot.storage.ratings import Skill
from bot.tables import latecomers, lobby, private
from bot.tables.draft import Draft
from bot.tables.public import Closing, Presence, Status, Unseating
from bot.tables.table import FORGOTTEN, AnyTable


def leave(draft: Draft, seat: int, confirmed: bool, told_as: str = "left") -> None:
    table, game = draft.table, draft.table.game
    if table.status is Status.LOBBY:
        return lobby.free_seat(draft, seat)
    if table.is_private:
        return private.leave(draft, seat, confirmed)
    if table.seats[seat].is_borrowed:
        latecomers.hand_back(draft, seat)
        return count_votes(draft)
    if table.contenders == (seat,):  # An earlier release made the last one play on.
        return draft.follow_game()

    bowing_out = game.bow_out(table.state, seat)
    forfeits = seat in table.contenders and bowing_out is None
    if forfeits and not confirmed:
        raise Refusal("confirm_leave")
    _vacate(draft, seat, told_as if forfeits else "stood_up")
    if forfeits:
        early = (seat,) if table.yet_to_move else ()
        draft.set(leavers=(*table.leavers, seat), left_early=table.left_early + early)
        draft.move(seat, RESIGN)
    elif bowing_out:
        draft.move(seat, bowing_out)
    return count_votes(draft)


def remove(draft: Draft, user: int) -> None:
    """Takes a seat from its owner for a moderator, at no loss to the owner."""
    table = draft.table
    if (seat := table.seat_of(user)) is None:
        raise Refusal("no_such_player")
    if table.status is Status.LOBBY:
        return lobby.put_out(draft, seat, Unseating.MODERATOR)
    if table.seats[seat].is_borrowed:
        return leave(draft, seat, confirmed=True)
    _vacate(draft, seat, "removed")
    if seat in table.contenders:
        draft.set(removed=(*table.removed, seat))
        draft.move(seat, REMOVE)
    return count_votes(draft)


def depart(draft: Draft, user: int) -> None:
    lobby.release_seat(draft, user)
    if (seat := draft.table.seat_of(user)) is not None:
        leave(draft, seat, confirmed=True, told_as="departed")


def vote_to_end(draft: Draft, user: int) -> None:
    seat, table = draft.seat_of(user), draft.table
    if table.status is Status.LOBBY and user == table.host:
        return draft.close(Closing.HOST)
    if user not in _voters(table):
        raise Refusal("latecomers_vote")
    if user in table.votes:
        raise Refusal("already_voted")
    draft.set(votes=(*table.votes, user))
    if table.status is Status.PLAYING:
        draft.tell(Event("voted", seat))
    return count_votes(draft)


def count_votes(draft: Draft) -> None:
    table = draft.table
    if table.is_open and table.votes and not votes_wanted(table):
        draft.set(
            ended_by=tuple(one for one in table.people if table.seats[one].user in table.votes)
        )
        draft.close(Closing.VOTE)


def votes_wanted(table: AnyTable) -> int:
    """Counts the votes still needed to end it: a majority of those here, with the leaders."""
    voters = _voters(table)
    short = len(voters) // 2 + 1 - sum(user in table.votes for user in voters)
    return max(0, short, len(leaders_wanted(table)))


def leaders_wanted(table: AnyTable) -> tuple[int, ...]:
    """Returns the leaders who have yet to agree. The losers alone cannot void a game for chips."""
    if not table.staked or table.status is not Status.PLAYING:
        return ()
    leaders = table.game.leaders(table.state)
    return tuple(seat for seat in leaders if table.seats[seat].user not in table.votes)


def give_up(draft: Draft) -> None:
    """Closes an idle table, unless that would reward one player for stalling."""
    table = draft.table
    if table.status is Status.PLAYING:
        still_in = set(table.contenders) & set(table.people)
        stalling = still_in if table.paused else {prompt.seat for prompt in table.prompts}
        if len(stalling) == 1:
            leave(draft, stalling.pop(), confirmed=True, told_as="stalled")
            if draft.table.is_open:
                draft.restart_clock()
            return
    draft.close(Closing.IDLE)


def return_stakes(draft: Draft) -> None:
    if draft.table.staked and draft.table.status is Status.PLAYING:
        draft.tell(Event("stakes_returned"))
    draft.set(wallets=False)


def forget(draft: Draft, user: int, skill: Skill | None = None) -> None:
    table = draft.table
    if table.seat_of(user) is not None:
        raise Refusal("still_seated", channel=table.channel, others=())
    theirs = [number for number, seat in enumerate(table.seats) if seat.user == user]
    lobby.release_seat(draft, user)
    draft.set(
        seats=tuple(
            replace(seat, user=None, name=FORGOTTEN, handle="") if seat.user == user else seat
            for seat in table.seats
        ),
        rematch_order=tuple(one for one in table.rematch_order if one != user),
        earlier_wins=tuple(one for one in table.earlier_wins if one[0] != user),
        unseated=tuple(one for one in table.unseated if one[0] != user),
        called=tuple(one for one in table.called if one != user),
        latecomers=tuple(one for one in table.latecomers if one != user),
        former_skills=(*table.former_skills, *((seat, skill) for seat in theirs if skill)),
    )


def _voters(table: AnyTable) -> list[int | None]:
    """Returns who may vote. A latecomer may not, if somebody else has a result at stake."""
    theirs = any(seat.is_person and not seat.level for seat in table.seats)
    return [seat.user for seat in table.seats if seat.is_here and not (theirs and seat.level)]


def _vacate(draft: Draft, seat: int, told_as: str) -> None:
    draft.set_seat(seat, presence=Presence.LEFT)
    draft.tell(Event(told_as, seat))
    lobby.after_a_departure(draft)
