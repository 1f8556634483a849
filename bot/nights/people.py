"""Lets people come to a night, rest, and go."""

from dataclasses import replace

from bot.engine.refusal import Refusal
from bot.nights.commands import Join
from bot.nights.night import MOST_PLAYERS, Attendance, Match, Night, Player, Regular

CHECK_IN = 15 * 60
"""Signing up this near the start is checking in."""


def join(night: Night, joining: Join, now: float) -> Night:
    """Signs somebody up, checks them in, or ends their break."""
    player = night.player(joining.user)
    if joining.user in night.removed:
        raise Refusal("removed_from_night")
    if not (player and player.is_present):
        if night.closing:
            raise Refusal("night_closing")
        if len(night.present) >= MOST_PLAYERS:
            raise Refusal("night_full", limit=MOST_PLAYERS)
    if player is None:
        player = Player(joining.user, joining.name)
        night = replace(night, players=(*night.players, player))
    night = night.with_player(player.user, name=joining.name, handle=joining.handle, seen_at=now)
    if not night.is_running and now < night.starts_at - CHECK_IN:
        return night.with_player(player.user, attendance=Attendance.SIGNED_UP)
    if player.attendance is Attendance.IN:
        return night
    return night.with_player(player.user, attendance=Attendance.IN, joined_at=now)


def attend(night: Night, user: int, now: float) -> Night:
    """Notes a tap, which ends a break that came of missed turns."""
    if user in night.those(Attendance.AWAY):
        night = night.with_player(user, attendance=Attendance.IN, joined_at=now)
    return night.with_player(user, seen_at=now)


def take_break(night: Night, user: int) -> Night:
    _require_present(night, user)
    return night.with_player(user, attendance=Attendance.BREAK)


def leave(night: Night, user: int) -> Night:
    """Takes somebody out of this night. A regular stays one, but is not called to it."""
    if not night.is_regular(user):
        _require_present(night, user)
    regulars = (replace(one, excused=True) if one.user == user else one for one in night.regulars)
    return _go(replace(night, regulars=tuple(regulars)), user, Attendance.LEFT)


def depart(night: Night, user: int) -> Night:
    return _go(set_regular(night, user, on=False), user, Attendance.DEPARTED)


def remove(night: Night, user: int) -> Night:
    night = _go(set_regular(night, user, on=False), user, Attendance.LEFT)
    return night if user in night.removed else replace(night, removed=(*night.removed, user))


def strike(night: Night, user: int) -> Night:
    """Takes away what somebody has won. Nobody else's points change."""
    if (player := night.player(user)) is None:
        return night
    players = (
        Player(user, player.name, player.handle, player.attendance) if one is player else one
        for one in night.players
    )
    for match in night.matches:
        scores = (replace(one, points=0) if one.user == user else one for one in match.scores)
        night = night.with_match(match.number, scores=tuple(scores))
    highlights = (one for one in night.highlights if one.user != user)
    return replace(night, players=tuple(players), highlights=tuple(highlights))


def set_regular(night: Night, user: int, on: bool) -> Night:
    others = tuple(one for one in night.regulars if one.user != user)
    if on and user in night.removed:
        raise Refusal("removed_from_night")
    if on and len(others) >= MOST_PLAYERS:
        raise Refusal("night_full", limit=MOST_PLAYERS)
    return replace(night, regulars=(*others, Regular(user)) if on else others)


def _go(night: Night, user: int, how: Attendance) -> Night:
    """Takes somebody out. Of one who never had a seat, nothing is kept."""
    night = night.with_player(user, attendance=how)
    kept = (one for one in night.players if one.user != user or one.dealt or night.match_of(user))
    return replace(night, players=tuple(kept))


def rename(night: Night, user: int, name: str, handle: str) -> Night:
    """Gives somebody their new name, which also shows that they are on the server again."""
    if user in night.those(Attendance.DEPARTED):
        night = night.with_player(user, attendance=Attendance.LEFT)
    return night.with_player(user, name=name, handle=handle)


def forget(night: Night, user: int) -> Night:
    """Removes somebody's id. Their seats and scores stay, so that nobody else's points change."""
    if round_ := night.round:
        night = night.with_round(
            matches=tuple(_without(match, user) for match in round_.matches),
            called=tuple(one for one in round_.called if one != user),
        )
    company = (tuple(one for one in table if one != user) for table in night.past_company)
    return replace(
        night,
        host=None if night.host == user else night.host,
        players=tuple(one for one in night.players if one.user != user),
        last_round=tuple(one for one in night.last_round if one.user != user),
        past_company=tuple(company),
        regulars=tuple(one for one in night.regulars if one.user != user),
        interested=tuple(one for one in night.interested if one != user),
        removed=tuple(one for one in night.removed if one != user),
        highlights=tuple(one for one in night.highlights if one.user != user),
    )


def _without(match: Match, user: int) -> Match:
    if game := match.game:
        seats = (replace(one, user=None) if one.user == user else one for one in game.seats)
        game = replace(game, seats=tuple(seats))
    return replace(
        match,
        game=game,
        members=tuple(one for one in match.members if one != user),
        scores=tuple(replace(one, user=None) if one.user == user else one for one in match.scores),
        gains=tuple(one for one in match.gains if one.user != user),
    )


def _require_present(night: Night, user: int) -> None:
    if not ((player := night.player(user)) and player.is_present):
        raise Refusal("not_in_night")
