"""Draws the end of a night."""

from collections.abc import Mapping

from bot.nights.night import Night, Phase, Player
from bot.nights.scoring import champions, standings
from bot.nights.screens.standings import ON_THE_PODIUM, podium_of
from bot.nights.screens.words import ACCENT, Names, night_button, players_in_words
from bot.nights.seasons import tallies
from bot.ui.language import _, counted
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Picture, Screen, buttons, screen
from bot.ui.text import dotted, heading, moment, small

_HIGHLIGHTS = 3
_SHORTEST_RUN = 2


def draw_ended(night: Night, presenters: Mapping[str, AnyPresenter], names: Names) -> Screen:
    date = moment(night.starts_at, "F")
    if night.phase is Phase.CANCELLED:
        weekly = _("It will not come again.") if night.weekly else ""
        return screen(_("The game night of {date} is called off.", date=date), small(weekly))
    past = buttons(night_button(_("Standings"), "night_standings", night))
    if night.phase is Phase.SKIPPED:
        words = _(
            "The game night of {date} was skipped: I could not begin it in time. Sorry!"
            " `/night start` begins one now.",
            date=date,
        )
        return screen(words, past)
    if not (winners := [one.user for one in champions(night)]):
        words = _("No round was won, so there is no champion. `/night start` begins another.")
        if not (night.rotation or any(one.dealt for one in night.players)):
            words = _("Too few came, so no game was played. `/night start` begins another.")
        return screen(heading(_("The night is over")), words, past, accent=ACCENT)

    title = (
        _("{name} is champion!", name=names(winners[0]))
        if len(winners) == 1
        else _("{names} share the title!", names=names.some(winners, ON_THE_PODIUM))
    )
    return screen(
        heading(f"🏆 {title}"),
        podium(night, names),
        _how_it_was_won(night, names),
        small(_why_out_of_order(night)),
        "\n".join(_highlights(night, presenters, names)[:_HIGHLIGHTS]),
        past,
        accent=ACCENT,
    )


def podium(night: Night, names: Names) -> Picture:
    ranked, title = tallies(night), names.title_for_picture(night)
    games = counted("{count} game", "{count} games", night.finished)
    caption = dotted(games, players_in_words(len(ranked)))
    return podium_of(ranked, names, title, caption, alt=dotted(title, caption))


def _how_it_was_won(night: Night, names: Names) -> str:
    (_place, first), *others = standings(night)
    if not others or others[0][0] == 1:
        return ""
    second, margin = others[0][1], first.points - others[0][1].points
    facts = {"name": names(first.user), "rival": names(second.user)}
    leader = max((first, *(one for _place, one in others)), key=_points_before_the_final)
    if leader is not first:
        return _(
            "🔥 {name} overtook {rival} in the final.", name=facts["name"], rival=names(leader.user)
        )
    if margin <= 0:
        return _("It could not have been closer: {name} edged out {rival}.", **facts)
    return counted(
        "{name} finished {count} point ahead of {rival}.",
        "{name} finished {count} points ahead of {rival}.",
        margin,
        **facts,
    )


def _points_before_the_final(player: Player) -> int:
    return player.points - player.final_points


def _why_out_of_order(night: Night) -> str:
    """Explains a podium on which somebody with more points stands lower."""
    points = [one.points for _place, one in standings(night)]
    is_in_order = points == sorted(points, reverse=True)
    return "" if is_in_order else _("The final's top table takes the top places.")


def _highlights(night: Night, presenters: Mapping[str, AnyPresenter], names: Names) -> list[str]:
    members = {one.user: one for _place, one in standings(night)}
    told = [
        presenters[one.game].retell(one.kind, names(one.user), one.score)
        for one in night.highlights
        if one.user in members
    ]
    runner = max(members.values(), key=lambda one: one.longest_run)
    if runner.longest_run >= _SHORTEST_RUN:
        run = counted(
            "⚡ Longest run: {name} came first in {count} game in a row.",
            "⚡ Longest run: {name} came first in {count} games in a row.",
            runner.longest_run,
            name=names(runner.user),
        )
        told.append(run)
    return list(filter(None, told))
