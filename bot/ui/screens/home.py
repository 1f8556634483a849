"""Draws the home screen, from which taps lead to everything, and its public form, the welcome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.storage.guilds import GuildSettings
from bot.tables.public import AnyPublicTable
from bot.ui.button_rows import in_rows
from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, Block, Button, Screen, buttons, screen
from bot.ui.screens.admin import zone_button
from bot.ui.text import heading, small

_TITLE = heading("Card Night")


@dataclass(frozen=True, slots=True)
class Door:
    """Holds what one feature puts on the home screen."""

    buttons: tuple[Button, ...]
    news: str = ""


def draw_home(
    presenters: Sequence[AnyPresenter],
    doors: Sequence[Door],
    resumable: Sequence[Button] = (),
    to_set_up: GuildSettings | None = None,
) -> Screen:
    """Draws one person's home. `to_set_up` is given for an admin, who has less room for blurbs."""
    settings = Button(_("Settings"), control_id("settings"))
    return screen(
        _TITLE,
        *(door.news for door in doors),
        buttons(*resumable),
        _("Tap a game to open a table:") if resumable or to_set_up else _blurbs(presenters),
        *_ways(presenters, doors, settings, Button(_("Commands"), control_id("commands"))),
        *(_set_up(to_set_up) if to_set_up else ()),
    )


def draw_welcome(presenters: Sequence[AnyPresenter], doors: Sequence[Door]) -> Screen:
    return screen(
        _TITLE,
        _("Three card games for friends, played by tapping. `/help` brings this back."),
        _blurbs(presenters),
        *_ways(presenters, doors, Button(_("Set-up"), control_id("home"))),
    )


def home_button() -> Button:
    # Translators: a button that shows the bot's first screen.
    return Button(_("Home"), control_id("home"), BLUE)


def resume_button(table: AnyPublicTable, presenter: AnyPresenter, kind: str) -> Button:
    """Returns the way back to a table. `kind` is its channel, or what sort of private one it is."""
    label = _("Resume: {game}", game=_(presenter.title))
    return Button(f"{label} ({kind})", control_id("hand", table.id), BLUE)


def _blurbs(presenters: Sequence[AnyPresenter]) -> str:
    return small(*(f"**{_(one.title)}**: {_(one.blurb)}" for one in presenters))


def _ways(
    presenters: Sequence[AnyPresenter], doors: Sequence[Door], *last: Button
) -> Iterator[Block]:
    """Returns the rows of games, and under them the features' buttons."""
    opening = (
        Button(_(one.title), control_id("open", 0, one.game.key), GREEN) for one in presenters
    )
    features = (button for door in doors for button in door.buttons)
    return in_rows([buttons(*opening), buttons(*features, *last)], buttons())


def _set_up(settings: GuildSettings) -> Iterator[Block]:
    to_do = _("For admins: run the check, and set the time zone and the language.")
    yield small(_("For admins:") if settings.time_zone else to_do)
    steps = buttons(
        Button(_("Check"), control_id("check")),
        zone_button(settings.time_zone),
        Button(_("Language and more"), control_id("setting")),
    )
    yield from in_rows([steps], buttons())
