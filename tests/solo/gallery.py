"""The screens of lessons and of the daily deal."""

from dataclasses import replace
from datetime import date

from bot.engine.game import Level
from bot.solo.daily_screens import LISTED, draw_day, draw_morning, draw_shared
from bot.solo.daily_store import Attempt, DayTable, Deal
from bot.solo.lessons import as_lesson
from bot.solo.wiring import DailyMessages, LessonMessages
from bot.storage.preferences import Preferences
from bot.tables.draft import Draft
from bot.tables.opening import Opening, set_up
from bot.tables.public import Terms
from tests.ui.gallery import PRESENTERS, played

DAY = date(2033, 9, 28).toordinal()
PATTERN = "🟨🟥🟥🟨🟨🟩🟨🟩🟩🟩"


def panel(table):
    kind = LessonMessages if table.script else DailyMessages
    return kind(table, PRESENTERS[table.game_key], None, None, None).panel_for(
        table.host, Preferences(), following=True, nameless=False
    )


def lesson(presenter, name, now):
    """The table at each of the learner's moves, and at the end."""
    course = presenter.course
    opening = Opening(
        *(0, 0, 1, name, presenter.game, course.rules, 0, False),
        computers=[Level.EASY] * max(cue.seat for cue in course.cues),
    )
    table = set_up(7, as_lesson(opening, course), now, False)
    for cue in course.cues:
        if not cue.seat:
            yield table
        draft = Draft(table, now)
        draft.move(cue.seat, cue.move)
        table = draft.table
    yield table


def alone_gallery(names, channel, now):
    screens, terms = (
        {},
        Terms("daily", {"day": DAY, "streak": 12}, no_hints=True, closes_at=now + 7200),
    )
    for key, presenter in PRESENTERS.items():
        for step, table in enumerate(lesson(presenter, names[0], now), 1):
            screens[f"{key}-panel-lesson-{step}"] = panel(table)
        rules = presenter.game.short_rules().model_dump()
        play = played(key, names[:3], channel, now, **rules)
        turn = play.first(lambda table: table.prompts[0].seat == 0, after=2)
        for kind, table in (("daily", turn), ("daily-result", play.end)):
            alone = replace(table, terms=terms, channel=0, timer=0, hints=False, ratings=())
            screens[f"{key}-panel-{kind}"] = panel(alone)

    presenter, *others = PRESENTERS.values()
    deal = Deal(1, presenter.game.key, DAY, now + 7200)
    *best, mine = (
        Attempt(at, 1, deal.game, DAY, at, names[at % len(names)], 340 - 25 * at, 3, 12 - at)
        for at in range(LISTED + 1)
    )
    day = DayTable(deal, tuple(best), 23, mine, 17, replace(mine, day=DAY - 1))
    return screens | {
        "daily-table": draw_day(day, presenter, others, PATTERN),
        "daily-morning": draw_morning(deal, best[:3], 12, PRESENTERS),
        "daily-shared": draw_shared(mine, presenter, PATTERN),
    }
