"""A night's one message, from its planning to its last games."""

from collections.abc import Mapping

from bot.nights.night import Attendance, Night, Phase
from bot.nights.scoring import A_GAME, standings
from bot.nights.screens.champion import draw_ended
from bot.nights.screens.words import ACCENT, SHORT_NAME, Names, night_button, place_mark
from bot.nights.seating import LEAST_PEOPLE, awaited, waiting
from bot.ui.language import _, counted, number, pgettext
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, Screen, buttons, screen
from bot.ui.text import channel_link, dotted, duration, heading, listed, moment, small, when

_LEADERS, _FOLLOWERS = 3, 9
_TABLES_WITH_NAMES = 5
_NAMES = 5


def draw_night(
    night: Night, presenters: Mapping[str, AnyPresenter], anonymous: bool = False
) -> Screen:
    if not night.is_open:
        return draw_ended(night, presenters, Names(night.players, anonymous))
    names = Names(night.players, anonymous, SHORT_NAME)
    if night.phase is Phase.PLANNED:
        return _draw_planned(night, presenters, names)

    dealing = night.phase is Phase.ON
    if dealing:
        title = _("Game night, until {time}", time=moment(night.ends_at, "t"))
        clock = dotted(_("Ends {when}", when=when(night.ends_at)), _head_count(night))
    else:
        title = _("Time is up: the last games")
        clock = _(
            "They end as they stand at {time}, {when}.",
            time=moment(night.cut_at, "t"),
            when=when(night.cut_at),
        )
    return screen(
        heading(f"🃏 {title}"),
        small(clock),
        _leaders(night, names) or (dealing and _invitation(night, presenters)) or "",
        _latest(night, names),
        "\n" + _tables(night, presenters, names) if night.sittings else "",
        _waiting(night, names) if dealing else "",
        small(_resting(night, names), _short_of_threads(night)) if dealing else "",
        buttons(
            night_button(pgettext("a game night", "Join"), "night_join", night, GREEN)
            if dealing
            else None,
            # Translators: a button that takes a break from the night.
            night_button(_("Break"), "night_break", night) if dealing else None,
            night_button(_("My hand"), "night_hand", night, BLUE),
            night_button(_("Standings"), "night_standings", night),
        ),
        accent=ACCENT,
    )


def admin_line(night: Night) -> str:
    """Describes a night in `/admin tables`."""
    ends = _("Ends {when}", when=when(night.ends_at))
    return dotted(
        f"`{night.id}` {channel_link(night.channel)}",
        ends if night.is_running else moment(night.starts_at, "f"),
        _("Every week") if night.weekly else "",
        counted("{count} person", "{count} people", len(night.present)),
    )


def _what_is_played(night: Night, presenters: Mapping[str, AnyPresenter]) -> str:
    return _(presenters[night.game].title) if night.game else _("The games take turns")


def _draw_planned(night: Night, presenters: Mapping[str, AnyPresenter], names: Names) -> Screen:
    coming = [player.user for player in night.present]
    return screen(
        heading("🃏 " + _("Game night {when}", when=when(night.starts_at))),
        f"**{moment(night.starts_at, 'F')}**",
        small(
            dotted(
                duration(night.minutes * 60),
                _what_is_played(night, presenters),
                _("Every week") if night.weekly else "",
            )
        ),
        _("Coming: {names}", names=names.some(coming, 12)) if coming else "",
        _("Tap **Join**, and I'll ping you and deal you in when it begins."),
        buttons(
            night_button(pgettext("a game night", "Join"), "night_join", night, GREEN),
            night_button(pgettext("a game night", "Leave"), "night_leave", night),
            night_button(_("Call it off"), "night_cancel", night),
        ),
        accent=ACCENT,
    )


def _invitation(night: Night, presenters: Mapping[str, AnyPresenter]) -> str:
    rules = counted(
        "Beat everybody at your table for {count} point",
        "Beat everybody at your table for {count} points",
        A_GAME,
    )
    return "\n".join(
        (
            _("Tap **Join** at any time, and I deal you game after game."),
            small(dotted(_what_is_played(night, presenters), rules)),
        )
    )


def _head_count(night: Night) -> str:
    return counted("{count} player", "{count} players", len(night.present))


def _leaders(night: Night, names: Names) -> str:
    ranked = standings(night)
    leaders = (
        f"{place_mark(place, one.points)} {dotted(names(one.user), f'**{number(one.points)}**')}"
        for place, one in ranked[:_LEADERS]
    )
    followers = (
        f"{names(one.user)} {number(one.points)}" for _place, one in ranked[_LEADERS:][:_FOLLOWERS]
    )
    return "\n".join(filter(None, (*leaders, small(dotted(*followers)))))


def _latest(night: Night, names: Names) -> str:
    if not night.latest or len(night.sittings) > _TABLES_WITH_NAMES:
        return ""
    gains = (f"{names(user)} +{number(points)}" for user, points in night.latest)
    return small(_("Last game: {gains}", gains=dotted(*gains)))


def _tables(night: Night, presenters: Mapping[str, AnyPresenter], names: Names) -> str:
    order = {thread: at for at, thread in enumerate(night.threads)}
    sittings = sorted(night.sittings, key=lambda one: order.get(one.thread, -1))
    if len(sittings) > _TABLES_WITH_NAMES:
        return " ".join(channel_link(one.thread) for one in sittings)
    return "\n".join(
        f"{channel_link(one.thread)} {_(presenters[one.game].title)}\n"
        + small(", ".join(names(user) for user in one.holding if user in names.labels))
        for one in sittings
    )


def _waiting(night: Night, names: Names) -> str:
    free = [player.user for player in waiting(night)]
    if len(free) >= LEAST_PEOPLE:
        return "⏳ " + _("Next to be dealt: {names}", names=names.some(free, _NAMES))
    if not free:
        return ""
    if not (others := awaited(night)):
        return "⏳ " + _("{name} is waiting for somebody to join.", name=names(free[0]))
    if len(others) > _NAMES:
        return "⏳ " + _("{name} plays once anybody is out, and can watch.", name=names(free[0]))
    return "⏳ " + _(
        "{name} plays once {names} is out, and can watch.",
        name=names(free[0]),
        names=listed([names(user) for user in others], "or"),
    )


def _resting(night: Night, names: Names) -> str:
    users = [one.user for one in night.present if one.attendance is not Attendance.IN]
    return "☕ " + _("On a break: {names}", names=names.some(users, _NAMES)) if users else ""


def _short_of_threads(night: Night) -> str:
    words = _(
        "⚠️ Discord gives me no more threads, so there are fewer tables. An admin can check that I "
        "have **Create Public Threads**, or close some threads."
    )
    at_home = any(sitting.thread == night.channel for sitting in night.sittings)
    felt = at_home or len(waiting(night)) >= LEAST_PEOPLE
    return words if night.threads_refused and felt else ""
