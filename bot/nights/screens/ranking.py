"""Draws a running night's standings and tables as a picture."""

from bot.nights.night import Attendance, Night, Player
from bot.nights.scoring import as_it_stands, standings
from bot.nights.screens.words import Names, gain_in_words, players_in_words, points_in_words
from bot.ui.language import _, counted, number
from bot.ui.pictures.scenes import Ranked, RankingScene
from bot.ui.screen import Picture
from bot.ui.text import dotted, ordinal

ON_THE_BOARD, ON_A_PANEL = 8, 7
"""How many rows there is room for."""


def ranking_picture(night: Night, names: Names, reader: int = 0) -> Picture | None:
    """Lists the best, and the reader wherever they stand. None while nobody has come."""
    is_open_final = night.rounds_played and as_it_stands(night) is not night
    night = as_it_stands(night) if is_open_final else night
    places = {player.user: place for place, player in standings(night) if night.rounds_played}
    sums = {score.user: score.points for match in night.matches for score in match.scores}
    seated = night.seated
    tables = {user: match.number + 1 for match in seated for user in match.members}
    gains = {gain.user: gain.points for gain in night.last_round}
    between_rounds = bool(gains) and not any(match.deals for match in night.matches)

    def row(player: Player) -> Ranked:
        user = player.user
        note = number(sums[user]) if user in sums else ""
        if between_rounds and user in gains:
            note = gain_in_words(gains[user])
        table = tables.get(user, 0) if len(seated) > 1 else 0
        return Ranked(
            places.get(user), names.pictured(user), player.points, table, note, user == reader
        )

    here = (one for one in night.players if one.user in places or _has_come(one))
    everybody = sorted(here, key=lambda one: (places.get(one.user, 1e9), -sums.get(one.user, 0)))
    shown = everybody[: ON_A_PANEL if reader else ON_THE_BOARD]
    shown[-1:] = [one for one in everybody[len(shown) :] if one.user == reader] or shown[-1:]
    if not shown:
        return None
    rows, hidden = tuple(map(row, shown)), len(everybody) - len(shown)
    columns = (
        # Translators: column headings in a picture: about 9 letters each.
        _("Table") if len(seated) > 1 else "",
        _("Last round") if between_rounds else _("This round") if night.round else "",
        _("Points"),
    )
    title = names.title_for_picture(night)
    caption = players_in_words(len(everybody))
    if is_open_final:
        caption = _("If it ended now")
    footer = counted("and {count} more", "and {count} more", hidden) if hidden else ""
    lines = (
        _in_words(one, names.labels[who.user], columns[1])
        for one, who in zip(rows, shown, strict=True)
    )
    alt = "\n".join(filter(None, (dotted(title, caption), *lines, footer)))
    return Picture(RankingScene(rows, title, caption, columns, footer), alt)


def _has_come(player: Player) -> bool:
    return player.is_present and player.attendance is not Attendance.SIGNED_UP


def _in_words(row: Ranked, name: str, column: str) -> str:
    return dotted(
        f"{ordinal(row.place)} {name}" if row.place else name,
        points_in_words(row.points),
        f"{column}: {row.note}" if row.note else "",
        _("Table {table}", table=row.table) if row.table else "",
    )
