"""`/night standings`: a night, the season, and past champions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from babel.dates import format_date

from bot.nights.screens.words import ACCENT, SHORT_NAME, Names, place_mark, points_in_words
from bot.nights.seasons import Champion, Tally
from bot.ui.language import _, counted, number, spoken
from bot.ui.screen import Screen, screen
from bot.ui.text import dotted, heading, moment, small

AT_A_NIGHT, IN_A_SEASON, CHAMPIONS = 12, 5, 5
"""How many are listed, beside the reader."""


@dataclass(frozen=True, slots=True)
class Standings:
    night: Sequence[Tally]
    is_running: bool
    month: str
    """As `2027-01`."""
    season: Sequence[Tally]
    champions: Sequence[Champion]


def draw_standings(standings: Standings, reader: int) -> Screen:
    tonight = _listed(standings.night, AT_A_NIGHT, reader)
    season = _listed(standings.season, IN_A_SEASON, reader)
    names = Names(
        [*(one.tally for one in standings.champions), *season, *tonight], longest=SHORT_NAME
    )
    month = format_date(date.fromisoformat(f"{standings.month}-01"), "LLLL y", spoken())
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
        small(_("Ties go to the final, then to the share of game points won.")) if tonight else "",
        heading(_("Season: {month}", month=month)),
        _lines(season, names, reader) or _("A night's points count here once it is over."),
        heading(_("Past champions")),
        "\n".join(champions) or _("None yet."),
        accent=ACCENT,
    )


def _listed(tallies: Sequence[Tally], most: int, reader: int) -> list[Tally]:
    return [one for at, one in enumerate(tallies) if at < most or one.user == reader]


def _lines(tallies: Sequence[Tally], names: Names, reader: int) -> str:
    def line(one: Tally) -> str:
        mark = place_mark(one.place, one.points)
        words = dotted(f"{mark} {names(one.user)}", points_in_words(one.points))
        if one.user != reader:
            return words
        record = counted(
            "First in {firsts} of {count} game",
            "First in {firsts} of {count} games",
            one.games,
            firsts=number(one.firsts),
        )
        return f"**{words}**\n{small(record)}"

    return "\n".join(map(line, tallies))
