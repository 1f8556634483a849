"""Draws a planned night, and what its host can do about a night."""

from collections.abc import Mapping

from bot.nights.night import LONGEST_TITLE, Night, Pace
from bot.nights.screens.words import ACCENT, Names, control_number, night_button, title_of
from bot.nights.times.labels import examples
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted, pgettext, spoken
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import (
    GREEN,
    RED,
    Button,
    Field,
    Form,
    MemberMenu,
    Menu,
    Option,
    Screen,
    buttons,
    menu_of,
    screen,
)
from bot.ui.text import dotted, duration, heading, listed, mention, moment, small, when

PACES = {
    Pace.BRISK: N_("Brisk: 30 seconds a turn"),
    Pace.RELAXED: N_("Relaxed: 60 seconds a turn"),
}
_LENGTHS = (20, 30, 45, 60, 90, 120, 180, 240)
_LONGEST_TIME = 100
_NAMES = 12


def draw_plan(night: Night, presenters: Mapping[str, AnyPresenter], names: Names) -> Screen:
    coming, regulars = [player.user for player in night.present], len(night.regulars)
    every_week = night_button(_("Every week"), "night_regular", night)
    return screen(
        heading(f"🃏 {title_of(night, names.anonymous)} {when(night.starts_at)}"),
        f"**{moment(night.starts_at, 'F')}**",
        small(
            dotted(
                duration(night.minutes * 60),
                what_is_played(night, presenters),
                _("Every week") if night.weekly else "",
                counted("{count} regular", "{count} regulars", regulars) if regulars else "",
            )
        ),
        _("Coming: {names}", names=names.some(coming, _NAMES)) if coming else "",
        _("Tap **Join** now to be dealt in.")
        if night.reminded
        else _("Tap **Join**, and I'll call you when it begins."),
        buttons(
            night_button(pgettext("a game night", "Join"), "night_join", night, GREEN),
            every_week if night.weekly else None,
            night_button(pgettext("a game night", "Leave"), "night_leave", night),
            night_button(_("Edit"), "night_edit", night),
        ),
        accent=ACCENT,
    )


def what_is_played(night: Night, presenters: Mapping[str, AnyPresenter]) -> str:
    titles = [_(presenter.title) for key, presenter in presenters.items() if key in night.games]
    relaxed = _("Relaxed pace") if night.pace is Pace.RELAXED else ""
    return dotted(listed(titles) or _("The games take turns"), relaxed)


def draw_editor(night: Night, presenters: Mapping[str, AnyPresenter]) -> Screen:
    def setting(name: str) -> str:
        return control_id("night_set", control_number(night), name)

    games = tuple(
        Option(_(presenter.title), key, night.plays(key)) for key, presenter in presenters.items()
    )
    paces = ((_(words), pace.value) for pace, words in PACES.items())
    lengths = ((duration(60 * one), str(one)) for one in sorted({*_LENGTHS, night.minutes}))
    length = menu_of(setting("minutes"), _("Length"), lengths, str(night.minutes))
    skip = night_button(_("Skip a week"), "night_cancel", night, argument="skip")
    ways = [night_button(_("Title"), "night_form", night)]
    if not night.is_running:
        ways = [night_button(_("Time and title"), "night_form", night)]
        ways += [skip] if night.weekly else []
        ways.append(night_button(_("Call it off"), "night_cancel", night, RED))
    return screen(
        heading(title_of(night)),
        moment(night.starts_at, "F"),
        Menu(setting("games"), _("Which games"), games, most=len(games)),
        menu_of(setting("pace"), _("Pace"), paces, night.pace),
        None if night.is_running else length,
        MemberMenu(control_id("night_who", control_number(night)), _("Remove somebody")),
        buttons(*ways),
        accent=ACCENT,
    )


def time_and_title_form(night: Night) -> Form:
    title = Field("title", _("Title"), LONGEST_TITLE, night.title)
    label = _("A new time, for every week") if night.weekly else _("A new time")
    fields = (title,) if night.is_running else (time_field(label), title)
    return Form(control_id("night_filled", control_number(night)), _("Game night"), fields)


def time_field(label: str) -> Field:
    return Field("at", label, _LONGEST_TIME, placeholder=", ".join(examples(spoken())))


def draw_call_off(night: Night, only_skip: bool = False) -> Screen:
    """Asks before a plan is removed. The buttons name the date, and are good for no other."""
    date, start = moment(night.starts_at, "F"), int(night.starts_at)
    skip = night_button(_("Skip that week"), "night_skip", night, argument=start)
    if only_skip:
        return screen(
            _("**Skip the night of {date}?** The week after stands.", date=date), buttons(skip)
        )
    question = (
        _("**Call off the night of {date}, and every week's after it?**", date=date)
        if night.weekly
        else _("**Call off the night of {date}?**", date=date)
    )
    sure = night_button(_("Call it off"), "night_end", night, RED, start)
    return screen(question, buttons(skip if night.weekly else None, sure))


def draw_ending(night: Night, cut_at: float | None) -> Screen:
    """Confirms the end of a running night. `cut_at` is when any games in play end."""
    words, sooner = _("✅ The night is over."), None
    if cut_at:
        words = _(
            "✅ No more tables are dealt. The games in play end {when} at the latest.",
            when=when(cut_at),
        )
        sooner = night_button(_("End them now"), "night_end", night, RED)
    weekly = _("Next week's night stands. Its message has a button to call it off.")
    return screen(words, small(weekly if night.weekly else ""), buttons(sooner))


def draw_whom() -> Screen:
    """Lets a moderator pick somebody to bar, or whose bar to lift."""
    return screen(_("Whom?"), MemberMenu(control_id("night_who"), _("Choose a member")))


def draw_measures(
    night: Night | None, user: int, by_moderator: bool, is_barred: bool, done: str = ""
) -> Screen:
    """Offers what can be done about one person."""

    def measure(label: str, name: str) -> Button:
        number = control_number(night) if night else 0
        return Button(label, control_id("night_order", number, f"{name}.{user}"), RED)

    remove = measure(_("Remove from this night"), "remove")
    bar, lift = measure(_("Bar from all nights"), "bar"), measure(_("Lift the bar"), "unbar")
    strike = measure(_("Strike this month's points"), "strike")
    return screen(
        mention(user),
        done,
        buttons(remove if night and user not in night.removed else None),
        buttons(lift if is_barred else bar, strike) if by_moderator else None,
    )
