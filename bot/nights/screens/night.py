"""Draws a night's message in its channel, whatever has become of it."""

from collections.abc import Iterable, Mapping

from bot.nights import rounds
from bot.nights.night import Attendance, Night, Phase, Round
from bot.nights.screens.champion import draw_ended
from bot.nights.screens.plan import draw_plan, what_is_played
from bot.nights.screens.ranking import ranking_picture
from bot.nights.screens.words import ACCENT, Names, night_button, round_in_words, title_of
from bot.ui.language import _, counted, pgettext
from bot.ui.names import SHORT_NAME
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, Screen, buttons, screen
from bot.ui.screens.admin import Listing
from bot.ui.text import channel_link, dotted, heading, moment, small, when

_LINKED_TABLES = 6
_NAMES = 3


def draw_night(
    night: Night, presenters: Mapping[str, AnyPresenter], anonymous: bool = False
) -> Screen:
    if not night.is_open:
        return draw_ended(night, presenters, Names(night.players, anonymous))
    names = Names(night.players, anonymous, SHORT_NAME)
    if night.phase is Phase.PLANNED:
        return draw_plan(night, presenters, names)
    # Translators: a button that takes a break from the night.
    rest = night_button(_("Break"), "night_break", night)
    join = night_button(pgettext("a game night", "Join"), "night_join", night, GREEN)
    return screen(
        *(_under_way(night, night.round) if night.round else _gathering(night, presenters, names)),
        ranking_picture(night, names),
        _tables(night),
        small(dotted(_waiting(night, names), _resting(night, names)), _short_of_threads(night)),
        buttons(
            *(() if night.closing else (join, rest)),
            night_button(_("My hand"), "night_hand", night, BLUE),
            night_button(_("Standings"), "night_standings", night),
            None if night.closing else night_button(_("Edit"), "night_edit", night),
        ),
        accent=ACCENT,
    )


def listing(nights: Iterable[Night], set_aside: Iterable[int]) -> Listing:
    """Describes a server's nights in `/admin tables`."""
    unreadable = _("⚠️ I could not read this night, and have set it aside. Tell my host.")
    lines = [*map(_listed, nights), *(f"`{number}` {unreadable}" for number in set_aside)]
    return Listing(title=_("Game nights"), lines=lines)


def _listed(night: Night) -> str:
    ends = _("Ends {when}", when=when(night.ends_at))
    return dotted(
        f"`{night.id}` {channel_link(night.channel)}",
        ends if night.is_running else moment(night.starts_at, "f"),
        _("Every week") if night.weekly else "",
        counted("{count} person", "{count} people", len(night.present)),
    )


def _gathering(
    night: Night, presenters: Mapping[str, AnyPresenter], names: Names
) -> tuple[str, ...]:
    title, at = title_of(night, names.anonymous), rounds.gathered_at(night)
    call = (
        _("Tap **Join**: I deal {when}.", when=when(at)) if at else _("Tap **Join**. It takes two.")
    )
    return (
        heading("🃏 " + _("{title}, until {time}", title=title, time=moment(night.ends_at, "t"))),
        call,
        small(what_is_played(night, presenters)),
    )


def _under_way(night: Night, round_: Round) -> tuple[str, ...]:
    if night.cut_at:
        words = _("They end as they stand at {time}.", time=moment(night.cut_at, "t"))
        return heading("🃏 " + _("Time is up: the last games")), small(words)
    ends = _("The night ends at {time}", time=moment(night.ends_at, "t"))
    if round_.is_final_of_several:
        return heading(_("🔥 The final: double points")), small(ends)
    bell = "" if round_.is_final else _("This round ends at {time}", time=moment(round_.bell, "t"))
    if round_.ended_early:
        bell = _("New tables after the games in hand")
    return heading(f"🃏 {round_in_words(round_)}"), small(dotted(bell, ends))


def _tables(night: Night) -> str:
    """Links the tables that are in threads, unless there are more than a phone has room for."""
    threads = [one.channel for one in night.seated if one.channel not in (0, night.channel)]
    return " ".join(map(channel_link, threads)) if len(threads) <= _LINKED_TABLES else ""


def _waiting(night: Night, names: Names) -> str:
    users = rounds.waiting(night) if night.round and not night.closing else []
    return "⏳ " + _("Waiting: {names}", names=names.some(users, _NAMES)) if users else ""


def _resting(night: Night, names: Names) -> str:
    users = night.those(Attendance.BREAK, Attendance.AWAY)
    return "☕ " + _("On a break: {names}", names=names.some(users, _NAMES)) if users else ""


def _short_of_threads(night: Night) -> str:
    words = _(
        "⚠️ I can make no threads, so tables take turns here. Ask an admin for `/admin check`."
    )
    several = len(night.seated) > max(1, len(night.threads))
    return words if night.threads_refused and several else ""
