"""Coming to a night, resting, and going."""

from dataclasses import replace

from bot.engine.refusal import Refusal
from bot.nights.commands import Join
from bot.nights.night import MOST_PLAYERS, Attendance, Night, Phase, Player


def join(night: Night, joining: Join, now: float) -> Night:
    player = night.player(joining.user)
    if not (player and player.is_present):
        if night.phase is Phase.LAST_GAMES:
            raise Refusal("night_closing")
        if len(night.present) >= MOST_PLAYERS:
            raise Refusal("night_full", limit=MOST_PLAYERS)
    if player is None:
        player = Player(joining.user, "", "", now, early=night.phase is Phase.PLANNED)
        night = replace(night, players=(*night.players, player))
    night = night.with_player(player.user, name=joining.name, handle=joining.handle)
    return night if player.attendance is Attendance.IN else _back(night, player, now)


def attend(night: Night, user: int, now: float) -> Night:
    player = night.player(user)
    return _back(night, player, now) if player and player.attendance is Attendance.AWAY else night


def take_break(night: Night, user: int) -> Night:
    _require_present(night, user)
    return night.with_player(user, attendance=Attendance.BREAK)


def leave(night: Night, user: int) -> Night:
    _require_present(night, user)
    return _go(night, user, Attendance.LEFT)


def depart(night: Night, user: int) -> Night:
    latest = tuple(gain for gain in night.latest if gain[0] != user)
    return replace(_go(night, user, Attendance.DEPARTED), latest=latest)


def rename(night: Night, user: int, name: str, handle: str) -> Night:
    """Whoever has a name on the server is a member of it."""
    if (player := night.player(user)) and player.attendance is Attendance.DEPARTED:
        night = night.with_player(user, attendance=Attendance.LEFT)
    return night.with_player(user, name=name, handle=handle)


def forget(night: Night, user: int) -> Night:
    """Their seats stay, so that nobody else's points change."""
    sittings = (
        replace(
            sitting,
            sitters=tuple(
                replace(one, user=None) if one.user == user else one for one in sitting.sitters
            ),
        )
        for sitting in night.sittings
    )
    return replace(
        night,
        host=None if night.host == user else night.host,
        players=tuple(one for one in night.players if one.user != user),
        sittings=tuple(sittings),
        latest=tuple(gain for gain in night.latest if gain[0] != user),
        highlights=tuple(one for one in night.highlights if one.user != user),
    )


def _go(night: Night, user: int, how: Attendance) -> Night:
    """Of somebody who was never dealt in, nothing is kept."""
    night = night.with_player(user, attendance=how)
    kept = (one for one in night.players if one.user != user or one.recent)
    return replace(night, players=tuple(kept))


def _back(night: Night, player: Player, now: float) -> Night:
    free_since = max(now, player.free_since)
    return night.with_player(player.user, attendance=Attendance.IN, free_since=free_since)


def _require_present(night: Night, user: int) -> None:
    if not ((player := night.player(user)) and player.is_present):
        raise Refusal("not_in_night")
