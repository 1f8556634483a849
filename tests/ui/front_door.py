"""The home screen, the welcome and a player's page, at their fullest."""

from dataclasses import replace

from bot.history.screens.profile import LATEST_GAMES, Profile, draw_latest_games, draw_profile
from bot.history.wiring import door as history_door
from bot.nights.planning import planned
from bot.nights.screens.door import draw_nights, night_door
from bot.nights.screens.standings import honours
from bot.solo.lessons import draw_lessons
from bot.solo.wiring import door as solo_door
from bot.storage.guilds import GuildSettings
from bot.storage.records import Record
from bot.tables.views import public
from bot.ui.language import _
from bot.ui.pictures.scenes import Honour, Mark
from bot.ui.screens.home import draw_home, draw_welcome, resume_button
from tests.ui.gallery import PRESENTERS, played


def front_door(names, channel, now):
    games, night = list(PRESENTERS.values()), planned(1, channel, 1, now + 2 * 86_400, 60)
    table = public(played("leader", names[:3], channel, now).end)
    doors = [solo_door(1, None), night_door(night), history_door(1, None)]
    resumable = [resume_button(replace(table, id=at), games[at], _("lesson")) for at in range(2)]
    records = [Record(1, key, names[0], 120, 45, 20, 3, 400, 25, 5, 1260, 24) for key in PRESENTERS]
    histories = {
        key: tuple(1000 + game * 14 + game * at * 37 % 90 - 30 * at for game in range(25))
        for at, key in enumerate(PRESENTERS, 1)
    }
    earned = (Honour(Mark.FLAME, "6", _("Daily streak")), *honours(12, 2, 3))
    profile = Profile(1, names[0], records, histories, earned, (7, 4))
    shares = [("leader", share) for share in (0.55, 0.71, 1)]
    user = table.seats[0].user
    return {
        "door-home": draw_home(games, doors),
        "door-home-admin": draw_home(games, doors, resumable, GuildSettings()),
        "door-welcome": draw_welcome(games, [doors[0], night_door(None), doors[2]]),
        "door-lessons": draw_lessons(games),
        "door-nights": draw_nights(
            [replace(night, id=at) for at in range(3)], may_begin=True, may_repeat=True
        ),
        "door-page": draw_profile(profile, PRESENTERS),
        "door-page-own": draw_profile(
            replace(profile, against_reader=(0, 0), sound_shares=shares),
            PRESENTERS,
        ),
        "door-page-daily": draw_profile(
            replace(profile, records=(), histories={}, honours=earned[:1]), PRESENTERS
        ),
        "door-games": draw_latest_games(
            user, [replace(table, id=at) for at in range(LATEST_GAMES)], PRESENTERS, user
        ),
    }
