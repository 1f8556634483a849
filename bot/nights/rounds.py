"""Moves a night on through its rounds: seats people, takes in latecomers, and rings the bell."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from random import Random

from bot.games import GAMES
from bot.nights.night import Attendance, Match, Night, Phase, Round
from bot.nights.scoring import count_round, standings, with_walkovers
from bot.nights.seating import SEATS, new_company, split

# In seconds.
ROUND = 600
SHORTEST_ROUND = 240
LAST_CALL = 90
"""No game is dealt this near the bell."""
LAST_CALL_IN_A_CROWD, CROWD_OF_TABLES = 55, 8
"""Among so many tables one always plays on past the bell, so the others may as well."""
PAST_THE_BELL = 60
GRACE = 300
"""A game's time past the bell if nobody waits for it, and its time after the night is ended."""
EARLY_BELL = 120
"""What is left of a round that ends early."""
BETWEEN_ROUNDS = 10
BEFORE_THE_FINAL = 15
GATHERING = 15
"""After a newcomer, since people arrive in bunches."""
LONGEST_GATHERING = 60
SEEMS_ABSENT = 120
WALKOVER = 120
"""A broken match misses a game in this time. It is short, so that no lead is safe on a break."""

_SEEDED_FROM_ROUND = 3


def advance(night: Night, now: float) -> Night:
    """Does all that is due at a running night, but for dealing games."""
    if night.round:
        night = _tend_round(night, now)
    if (round_ := night.round) and _is_over(round_, now):
        night = _finish(night, round_)
        if not night.closing and now < night.ends_at and len(waiting(night)) > 1:
            return _begin_round(night, now, may_end_early=not round_.ended_early)
    if night.round:
        return night
    if night.closing or now >= night.ends_at - LAST_CALL:
        return replace(night, phase=Phase.OVER)
    at = gathered_at(night)
    return _begin_round(night, now) if at is not None and now >= at else night


def give_back(night: Night, seconds: float) -> Night:
    """Moves the night's clock on by the time that the bot was down, up to half its length."""
    seconds = max(0, min(seconds, night.minutes * 30 - night.given_back))
    night = replace(
        night,
        ends_at=night.ends_at + seconds,
        cut_at=night.cut_at and night.cut_at + seconds,
        given_back=night.given_back + seconds,
    )
    if (round_ := night.round) is None:
        return night
    return night.with_round(bell=round_.bell + seconds, last_call=round_.last_call + seconds)


def waiting(night: Night) -> list[int]:
    """Lists those who want to play and are in no match."""
    seated = {user for match in night.matches for user in match.members}
    return [user for user in night.those(Attendance.IN) if user not in seated]


def ready(night: Night, match: Match) -> list[int]:
    """Lists the members of a match who want its next game."""
    willing = set(night.those(Attendance.IN))
    return [user for user in match.members if user in willing]


def due_matches(night: Night, now: float) -> Iterator[Match]:
    """Yields the matches whose next game is to be dealt now, longest wait first."""
    if night.round and now < night.round.last_call:
        due = (one for one in night.seated if one.game is None and now >= one.deal_at)
        yield from sorted(due, key=lambda match: match.deal_at)


def cut_at(night: Night, round_: Round) -> float:
    """Says when the games in hand end as they stand. Nobody waits for a single table."""
    if len(night.seated) > 1:
        at = round_.bell + PAST_THE_BELL
    else:
        at = max(round_.bell, night.ends_at) + GRACE
    return at if night.cut_at is None else min(at, night.cut_at)


def gathered_at(night: Night) -> float | None:
    """Says when a round begins, unless more people come. None while there are not two."""
    joined = sorted(one.joined_at for one in night.players if one.attendance is Attendance.IN)
    if len(joined) < 2:
        return None
    at = min(joined[-1] + GATHERING, joined[1] + LONGEST_GATHERING)
    others_were_called = bool(night.those(Attendance.SIGNED_UP))
    return max(at, night.starts_at + LONGEST_GATHERING) if others_were_called else at


def next_look(night: Night, now: float) -> float:
    """Says when something may next be due at a running night, if nobody does anything."""
    times = [night.ends_at - LAST_CALL, gathered_at(night) or 0]
    if round_ := night.round:
        times = [round_.last_call, cut_at(night, round_), _latecomers_gathered_at(night)]
        times += (match.deal_at for match in round_.matches)
    return min((at for at in times if at > now), default=now + ROUND)


def seats_at(night: Night) -> int:
    """Returns the most people that one of the night's tables takes."""
    games = (game for key, game in GAMES.items() if night.plays(key))
    return min(SEATS, max((game.seats[-1] for game in games), default=SEATS))


def _begin_round(night: Night, now: float, may_end_early: bool = True) -> Night:
    """Seats everybody, and gives the round an even share of the time that is left."""
    users, seats, number = waiting(night), seats_at(night), night.rounds_played + 1
    left = max(1, round((night.ends_at - now) / ROUND))
    bell = now + max(SHORTEST_ROUND, (night.ends_at - now) / left)
    by_standings = left == 1 and number >= _SEEDED_FROM_ROUND and len(users) > seats
    random = Random(f"{night.starts_at} {night.last_table} {now}")
    if by_standings:
        places = {player.user: at for at, (_place, player) in enumerate(standings(night))}
        ranked = sorted(users, key=lambda user: places.get(user, len(places)))
        tables = [random.sample(table, len(table)) for table in split(ranked, seats)]
    else:
        tables = new_company(users, seats, night.past_company, random)
    pause = BEFORE_THE_FINAL if left == 1 else BETWEEN_ROUNDS
    deal_at = now + pause if night.rounds_played else now
    matches = (
        Match(at, tuple(table), deal_at, is_top=by_standings and at == 0)
        for at, table in enumerate(tables)
    )
    absent = (one for one in night.players if now - one.seen_at > SEEMS_ABSENT)
    round_ = Round(
        number,
        of=number + left - 1,
        began_at=now,
        bell=bell,
        last_call=bell - (LAST_CALL if len(tables) < CROWD_OF_TABLES else LAST_CALL_IN_A_CROWD),
        matches=tuple(matches),
        may_end_early=may_end_early and left > 1,
        called=tuple(one.user for one in absent if one.user in users),
    )
    return replace(night, round=round_, ends_at=max(night.ends_at, bell))


def _tend_round(night: Night, now: float) -> Night:
    assert night.round is not None
    if now >= night.round.last_call:
        for match in night.matches:
            if match.last_table and now >= match.deal_at:  # Its last result has been seen.
                night = night.with_match(match.number, last_table=0, gains=())
        return night
    for match in list(due_matches(night, now)):
        night = _check_members(night, match)
    return _seat_latecomers(night, now)


def _check_members(night: Night, match: Match) -> Night:
    """Drops those who are not there for a match's next game, and breaks it up if too few are."""
    members = ready(night, match)[: seats_at(night)]
    if len(members) > 2 or (len(members) == 2 and not _pair_can_move(night, match)):
        return night.with_match(match.number, members=tuple(members))
    scores = tuple(replace(one, stayed=one.user in members) for one in match.scores)
    return night.with_match(match.number, members=(), scores=scores, last_table=0, gains=())


def _pair_can_move(night: Night, pair: Match) -> bool:
    """Says whether the two who are left at a match can be given more company."""
    assert night.round is not None
    others = [one for one in night.seated if one.number != pair.number]
    if pair.is_top or waiting(night) or not others:
        return False
    return night.round.may_end_early or sum(_free_seats(night, one) for one in others) >= 2


def _free_seats(night: Night, match: Match) -> int:
    """Counts the seats that a latecomer may have. The top table's have been earned."""
    return 0 if match.is_top else max(0, seats_at(night) - len(ready(night, match)))


def _seat_latecomers(night: Night, now: float) -> Night:
    """Seats those who wait: at a match with room, at a new one, or else in the next round."""
    for user in waiting(night):
        if match := _match_with_room(night, user):
            night = night.with_match(match.number, members=(*match.members, user))
    assert night.round is not None
    round_, left_over = night.round, waiting(night)
    can_wait_for_more = round_.may_end_early and night.seated
    if len(left_over) >= (3 if can_wait_for_more else 2):
        for table in split(left_over, seats_at(night)):
            night = _seat_together(night, tuple(table), now)
        return night
    if left_over and can_wait_for_more and now >= _latecomers_gathered_at(night):
        bell = min(round_.bell, now + EARLY_BELL)
        return night.with_round(last_call=now, bell=bell, ended_early=True)
    return night


def _seat_together(night: Night, users: tuple[int, ...], now: float) -> Night:
    """Takes up the broken match of those who have come back, or else begins a new one."""
    deal_at = now + BETWEEN_ROUNDS
    for match in night.matches:
        known = sum(score.user in users for score in match.scores)
        if not match.members and known >= (len(users) if match.is_top else 2):
            scores = with_walkovers(match, int((now - match.deal_at) / WALKOVER)).scores
            return night.with_match(match.number, members=users, deal_at=deal_at, scores=scores)
    return night.with_round(matches=(*night.matches, Match(len(night.matches), users, deal_at)))


def _match_with_room(night: Night, user: int) -> Match | None:
    """Finds somebody's own match again, so that a break is no fresh start, or the smallest."""
    for match in night.seated:
        was_there = any(score.user == user for score in match.scores)
        if was_there and len(ready(night, match)) < seats_at(night):
            return match
    with_room = (match for match in night.seated if _free_seats(night, match))
    return max(with_room, key=lambda match: _free_seats(night, match), default=None)


def _latecomers_gathered_at(night: Night) -> float:
    late = set(waiting(night))
    return min((one.joined_at for one in night.players if one.user in late), default=0) + GATHERING


def _is_over(round_: Round, now: float) -> bool:
    done = (one.game is None and not one.last_table for one in round_.matches)
    return now >= round_.last_call and all(done)


def _finish(night: Night, round_: Round) -> Night:
    def missed(match: Match) -> int:
        """Counts a game that would have begun, unless the host has ended the night meanwhile."""
        games = (round_.last_call - match.deal_at) / WALKOVER
        return max(0, ceil(games) if night.cut_at is None else int(games))

    round_ = replace(
        round_, matches=tuple(with_walkovers(one, missed(one)) for one in round_.matches)
    )
    played = [match for match in round_.matches if match.scores]
    company = (tuple(one.user for one in match.scores if one.user) for match in played)
    return replace(
        count_round(night, round_) if played else night,
        round=None,
        rounds_played=night.rounds_played + bool(played),
        past_company=(*night.past_company, *company),
        rotation=night.rotation + max(match.deals for match in round_.matches),
        closing=night.closing or round_.is_final,
    )
