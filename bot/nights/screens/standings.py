"""Draws standings: a night's, a season's, and past champions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from babel.dates import format_date

from bot.nights.screens.words import (
    ACCENT,
    Names,
    how_points_work,
    players_in_words,
    points_in_words,
)
from bot.nights.seasons import Champion, Tally
from bot.ui.controls import control_id
from bot.ui.language import _, number, spoken
from bot.ui.names import SHORT_NAME
from bot.ui.pictures.scenes import Finisher, Honour, Mark, PodiumScene, Ranked, RankingScene
from bot.ui.screen import GREEN, MENU_OPTIONS, Button, Picture, Screen, buttons, menu_of, screen
from bot.ui.screens.result import MEDALS
from bot.ui.text import dotted, heading, moment, ordinal, small

AT_A_NIGHT, IN_A_SEASON, CHAMPIONS = 8, 3, 3
"""How many are listed, beside the reader."""
_IN_A_PICTURE, ON_THE_PODIUM = 10, 6


@dataclass(frozen=True, slots=True)
class Standings:
    night: Sequence[Tally]
    is_running: bool
    month: str
    """As `2027-01`."""
    season: Sequence[Tally]
    champions: Sequence[Champion]


def draw_standings(
    standings: Standings, reader: int, for_moderator: bool = False, in_server: bool = True
) -> Screen:
    tonight = _listed(standings.night, AT_A_NIGHT, reader)
    season = _listed(standings.season, IN_A_SEASON, reader)
    names = Names(
        [*(one.tally for one in standings.champions), *season, *tonight], longest=SHORT_NAME
    )
    champions = (
        f"🏆 {dotted(names(one.tally.user), moment(one.began_at, 'D'))}"
        for one in standings.champions
    )
    night = _lines(tonight, names, reader)
    title = _("This night") if standings.is_running else _("Final standings")
    if standings.is_running:
        night = night or _("No game has finished yet.")
    return screen(
        heading(title) if night else "",
        night,
        small(how_points_work()) if standings.is_running else "",
        heading(_("Season: {month}", month=_month(standings.month))),
        _lines(season, names, reader) or _("A night's points count here once it is over."),
        heading(_("Past champions")),
        "\n".join(champions) or _("None yet."),
        buttons(
            Button(_("Seasons"), control_id("season", 0, standings.month)) if in_server else None,
            Button(_("Keep order"), control_id("night_who")) if for_moderator else None,
        ),
        accent=ACCENT,
    )


def draw_season(month: str, ranked: Sequence[Tally], months: Sequence[str], reader: int) -> Screen:
    """Draws one season for a reader, who can turn to any of the `months`."""
    choices = ((_month(one), one) for one in dict.fromkeys((month, *months)))
    share = Button(_("Share"), control_id("season_share", 0, month), GREEN)
    return screen(
        *draw_shared_season(month, ranked, reader).blocks,
        menu_of(control_id("season"), _("Seasons"), list(choices)[:MENU_OPTIONS], month),
        buttons(share if ranked else None),
        accent=ACCENT,
    )


def draw_shared_season(month: str, ranked: Sequence[Tally], reader: int = 0) -> Screen:
    shown = _listed(ranked, _IN_A_PICTURE, reader)
    names, title = Names(shown, longest=SHORT_NAME), _("Season: {month}", month=_month(month))
    rows = tuple(
        Ranked(one.place, names.pictured(one.user), one.points, is_reader=one.user == reader)
        for one in shown
    )
    scene = RankingScene(rows, _month(month), "", ("", "", _("Points")))
    rule = _("A night earns 1, and 1 for each person that you beat. Your best four nights count.")
    return screen(
        heading(title),
        Picture(scene, _in_words(title, shown, names)) if shown else None,
        small(rule) if reader else "",
        accent=ACCENT,
    )


def draw_crowning(month: str, ranked: Sequence[Tally], anonymous: bool = False) -> Screen:
    names, title = Names(ranked, anonymous), _("Season: {month}", month=_month(month))
    winners = [one.user for one in ranked if one.place == 1]
    verdict = (
        _("{name} is champion of the season!", name=names(winners[0]))
        if len(winners) == 1
        else _("{names} share the season's title!", names=names.some(winners, ON_THE_PODIUM))
    )
    return screen(
        heading(f"👑 {verdict}"),
        podium_of(ranked, names, title, players_in_words(len(ranked)), alt=title),
        buttons(Button(_("Seasons"), control_id("season", 0, f"{month}.crowned"))),
        accent=ACCENT,
    )


def podium_of(ranked: Sequence[Tally], names: Names, title: str, caption: str, alt: str) -> Picture:
    """Draws the best of a night or a season. `alt` is the first line of its alt text."""
    best = ranked[:ON_THE_PODIUM]
    finishers = tuple(
        Finisher(
            names.pictured(one.user),
            at,
            one.place,
            points_in_words(one.points),
            honoured=one.points > 0,
        )
        for at, one in enumerate(best, 1)
    )
    return Picture(PodiumScene(finishers, title, caption), _in_words(alt, best, names))


def _month(month: str) -> str:
    return format_date(date.fromisoformat(f"{month}-01"), "LLLL y", spoken())


def _in_words(title: str, tallies: Sequence[Tally], names: Names) -> str:
    lines = (
        dotted(f"{ordinal(one.place)} {names.labels[one.user]}", points_in_words(one.points))
        for one in tallies
    )
    return "\n".join((title, *lines))


def _listed(tallies: Sequence[Tally], most: int, reader: int) -> list[Tally]:
    return [one for at, one in enumerate(tallies) if at < most or one.user == reader]


def _lines(tallies: Sequence[Tally], names: Names, reader: int) -> str:
    def line(one: Tally) -> str:
        mark = MEDALS[one.place] if one.points and one.place in MEDALS else ordinal(one.place)
        words = dotted(f"{mark} {names(one.user)}", points_in_words(one.points))
        return f"**{words}**" if one.user == reader else words

    return "\n".join(map(line, tallies))


def honours(nights: int, seasons: int, place: int | None) -> list[Honour]:
    """Lists somebody's titles and their place in this season, as far as they have any."""
    earned = (
        # Translators: these three stand under a number in a picture: about 14 letters.
        seasons and Honour(Mark.CROWN, number(seasons), _("Seasons won")),
        nights and Honour(Mark.STAR, number(nights), _("Nights won")),
        place and Honour(Mark.RISING, ordinal(place), _("This season")),
    )
    return [one for one in earned if one]
