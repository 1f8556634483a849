"""Every kind of screen of a night."""

from dataclasses import replace
from itertools import cycle

from bot.nights import rounds
from bot.nights.night import Attendance, Forfeit, Gain, Highlight, Night, Phase, Player, Score
from bot.nights.screens.night import draw_night
from bot.nights.screens.panel import draw_between, draw_welcome, game_extras
from bot.nights.screens.plan import draw_call_off, draw_editor, draw_measures
from bot.nights.screens.standings import (
    CHAMPIONS,
    Standings,
    draw_crowning,
    draw_season,
    draw_standings,
)
from bot.nights.screens.words import Names
from bot.nights.seasons import Champion, tallies
from bot.tables.views import for_seat
from bot.ui.names import SHORT_NAME
from bot.ui.screens.board import draw_board
from bot.ui.screens.latecomers import draw_watching
from bot.ui.screens.panel import draw_panel
from bot.ui.stage import Stage
from tests.ui.gallery import PRESENTERS, USERNAMES, played

HIGHLIGHTS = (
    Highlight("valepaska", "bluffs", 2, 6),
    Highlight("valepaska", "right_doubts", 3, 4),
    Highlight("burnout", "escape", 1, -1),
)


def night_of(names, people, channel, now, minutes_left=40):
    """A round has just been seated. The last person is on a break."""
    players = [
        Player(user, name, USERNAMES.get(name, f"guest{user}"), Attendance.IN, seen_at=now)
        for user, name in zip(range(1, people + 1), cycle(names))
    ]
    players = [
        replace(one, points=max(0, 30 - 3 * one.user), games=7, dealt=7, firsts=2, longest_run=3)
        for one in players
    ]
    players[-1] = replace(players[-1], attendance=Attendance.BREAK)
    night = Night(10**9, 1, channel, 1, now - 1200, 60, now + 60 * minutes_left, phase=Phase.ON)
    gains = tuple(Gain(user, (10, 7, 3, 0)[user % 4], user % 4 + 1) for user in range(1, people))
    night = replace(night, players=tuple(players), rounds_played=2, last_round=gains, finished=23)
    return rounds.advance(replace(night, highlights=HIGHLIGHTS), now)


def under_way(night):
    for match in night.matches:
        points = zip(match.members, (17, 13, 7, 3, 0), strict=False)
        scores = tuple(Score(user, total, 2) for user, total in points)
        night = night.with_match(match.number, scores=scores, deals=2, channel=night.channel)
    # With several tables, the channel that a screen can name stands for their threads.
    return replace(night, channel=1) if len(night.matches) > 1 else night


def game_screens(night, names, now):
    """The end of each game at the first match, and one to watch."""
    match, screens = night.matches[0], {}
    labels, (user, *_) = Names(night.players, longest=SHORT_NAME), match.members
    gains = [Gain(one.user, one.points % 10) for one in match.scores]
    gains[-1] = replace(gains[-1], points=0, forfeit=Forfeit.AWAY)
    for key, presenter in PRESENTERS.items():
        rules = presenter.game.short_rules().model_dump() | presenter.game.for_a_night(30)
        play = played(key, tuple(names[:4]), night.channel, now, **rules)
        mine = for_seat(play.end, 0)
        table, stage = mine.public, Stage.of(mine.public)
        ended = night.with_match(0, last_table=table.id, gains=tuple(gains))
        extras = [game_extras(ended, table, presenter, one, labels) for one in (user, 0)]
        screens[f"panel-{key}-result"] = draw_panel(mine, presenter, stage, extras=extras[0])
        screens[f"{key}-result"] = draw_board(table, presenter, stage, extras[1])
    turn = for_seat(play.first(lambda table: table.prompts, after=1), 0).public
    watched = draw_watching(turn, presenter, Stage.of(turn), following=True)
    done = night.with_match(0, deal_at=night.round.bell)
    return screens | {"panel-watching": draw_between(done, user, labels, watched)}


def night_gallery(names, channel, now, people=8):
    seated, final = (night_of(names, people, channel, now, left) for left in (40, 10))
    night, labels = under_way(seated), Names(seated.players, longest=SHORT_NAME)
    over = replace(night, phase=Phase.OVER, round=None)
    fresh = Night(10**9, 1, channel, 1, now, 60, now + 3600, phase=Phase.ON)
    fresh = replace(fresh, players=(Player(1, names[0], "", Attendance.IN),))
    boards = {
        "planned": replace(night, phase=Phase.PLANNED, starts_at=now + 90_000, weekly=True),
        "new": fresh,
        "on": night,
        "one-table": under_way(night_of(names, 5, channel, now)),
        "final": under_way(final),
        "last-games": replace(night, closing=True, cut_at=now + 240),
        "champion": over,
    }
    panels = {
        "alone": (fresh, 1),
        "new-round": (seated, people - 1),
        "final": (final, 2),
        "break": (night, people),
        "champion": (over, 1),
    }
    ranked = tallies(night)
    champions = [Champion(1, now, one) for one in ranked[:CHAMPIONS]]
    return {
        **{kind: draw_night(one, PRESENTERS) for kind, one in boards.items()},
        **{f"panel-{kind}": draw_between(*whose, labels, None) for kind, whose in panels.items()},
        **game_screens(night, names, now),
        "editor": draw_editor(boards["planned"], PRESENTERS),
        "call-off": draw_call_off(boards["planned"]),
        "order": draw_measures(night, 1, by_moderator=True, is_barred=False),
        "season": draw_season("2027-01", ranked, ["2026-12"], people),
        "crowning": draw_crowning("2027-01", ranked),
        "welcome": draw_welcome(night, 1, by_dm=True, lesson="leader"),
        "standings": draw_standings(
            Standings(ranked, True, "2027-01", ranked, champions), people, True
        ),
    }
