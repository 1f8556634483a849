"""Every kind of screen of a night."""

from dataclasses import replace
from itertools import cycle

from bot.nights.codec import tallies
from bot.nights.night import Attendance, Highlight, Night, Phase, Player
from bot.nights.screens.night import draw_night
from bot.nights.screens.standings import CHAMPIONS, Standings, draw_standings
from bot.nights.screens.welcome import draw_welcome
from bot.nights.seasons import Champion
from bot.nights.sitting import Sitter, Sitting
from tests.ui.gallery import PRESENTERS, USERNAMES


def night_of(names, people, tables, channel, now):
    """The last two are not at a table: one waits, and one rests."""
    players = [
        Player(user, name, USERNAMES.get(name, f"guest{user}"), now, points=max(0, 64 - 7 * user))
        for user, name in zip(range(1, people + 1), cycle(names))
    ]
    players = [replace(one, games=7, firsts=one.points // 15, longest_run=3) for one in players]
    players[-1] = replace(players[-1], attendance=Attendance.BREAK)
    seated, games = [Sitter(one.user) for one in players[:-2]], cycle(PRESENTERS)
    return Night(
        *(10**9, 1, channel, 1, now - 1080, 60, now + 2520),
        phase=Phase.ON,
        players=tuple(players),
        sittings=tuple(
            Sitting(10**9 + at, channel, next(games), tuple(seated[at::tables]))
            for at in range(tables)
        ),
        finished=23,
        latest=tuple(zip(range(1, 7), (10, 8, 6, 4, 2, 0), strict=True))[: people // 3],
        highlights=(
            Highlight("valepaska", "bluffs", 2, 6),
            Highlight("valepaska", "right_doubts", 3, 4),
            Highlight("burnout", "escape", 1, -1),
        ),
    )


def night_gallery(names, channel, now, people=11, tables=3):
    night = night_of(names, people, tables, channel, now)
    fresh = Night(10**9, 1, channel, 1, now, 60, now + 3600, phase=Phase.ON)
    nights = {
        "planned": replace(night, phase=Phase.PLANNED, starts_at=now + 90_000, weekly=True),
        "new": replace(fresh, players=(Player(1, names[0], "", now),)),
        "on": night,
        "last-games": replace(night, phase=Phase.LAST_GAMES, cut_at=now + 240),
        "champion": replace(night, phase=Phase.OVER),
    }
    ranked = tallies(night)
    champions = [Champion(1, now, one) for one in ranked[:CHAMPIONS]]
    return {kind: draw_night(one, PRESENTERS) for kind, one in nights.items()} | {
        "welcome": draw_welcome(night, people - 1, now),
        "standings": draw_standings(Standings(ranked, True, "2027-01", ranked, champions), people),
    }
