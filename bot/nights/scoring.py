"""Points, standings and the champion."""

from dataclasses import replace
from fractions import Fraction

from bot.engine.seats import places_by
from bot.nights.night import Attendance, Highlight, Night, Player
from bot.nights.sitting import Sitter, Sitting

A_GAME = 10
"""What beating everybody is worth."""


def scored(night: Night, sitting: Sitting) -> Night:
    """The night with a finished game in it."""
    gains = []
    for number, sitter in enumerate(sitting.sitters):
        others = sitting.sitters[:number] + sitting.sitters[number + 1 :]
        rivals = [_rank(one) for one in others if one.is_rival]
        player = night.player(sitter.user)
        if not (player and sitter.counted and (rivals or sitter.left)):
            continue
        rank, played = _rank(sitter), not _forfeits(sitter)
        beaten = sum(Fraction((rank < one) + (rank <= one), 2) for one in rivals)
        # Halves go to the even number, so that five players share as much as any other five.
        points = round(A_GAME * beaten / len(rivals)) if played else 0
        first = played and rank <= min(rivals)
        run = player.run + 1 if first else 0
        night = night.with_player(
            player.user,
            points=player.points + points,
            games=player.games + 1,
            firsts=player.firsts + first,
            run=run,
            longest_run=max(run, player.longest_run),
        )
        gains.append((player.user, points))
        for kind, score in sitter.highlights if played else ():
            night = _noting(night, Highlight(sitting.game, kind, player.user, score))
    if not gains:
        return night
    latest = tuple(sorted(gains, key=lambda gain: -gain[1]))
    return replace(night, finished=night.finished + 1, latest=latest)


def standings(night: Night) -> list[tuple[int, Player]]:
    """Those who have finished a game, best first, each with their place."""
    members = (one for one in night.players if one.attendance is not Attendance.DEPARTED)
    ranked = sorted((one for one in members if one.games), key=_standing)
    return list(zip(places_by([_standing(one) for one in ranked]), ranked, strict=True))


def champions(night: Night) -> list[Player]:
    return [player for place, player in standings(night) if place == 1 and player.points]


def _standing(player: Player) -> tuple[int, int, int]:
    return -player.points, -player.firsts, player.games


def _forfeits(sitter: Sitter) -> bool:
    """What a computer wins in somebody's seat is not theirs."""
    return sitter.left or sitter.away


def _rank(sitter: Sitter) -> tuple[bool, int]:
    return _forfeits(sitter), sitter.place or 0


def _noting(night: Night, new: Highlight) -> Night:
    alike = [one for one in night.highlights if (one.game, one.kind) == (new.game, new.kind)]
    if any(one.score >= new.score for one in alike):
        return night
    return replace(night, highlights=(*(one for one in night.highlights if one not in alike), new))
