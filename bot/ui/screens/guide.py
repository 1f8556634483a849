"""Draws the list of commands, and a player's preferences."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from bot.storage.preferences import Preferences
from bot.ui import house_rules
from bot.ui.controls import control_id
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Button, Buttons, Screen, buttons, screen
from bot.ui.screens.home import home_button
from bot.ui.screens.languages import language_menu
from bot.ui.text import small


class Topic(StrEnum):
    """Where the list of commands has one."""

    MOVES = N_("Type moves: {commands}")
    TABLE = N_("At the table: {commands}")
    ALONE = N_("On your own: {commands}, and any game in my DM")
    NIGHTS = N_("An evening for everybody: {commands}")
    RECORD = N_("Afterwards: {commands}")
    PERSONAL = N_("Yours: {commands}")


_PREFERENCES = {
    "text_only": N_("Text only"),
    "no_dms": N_("No DMs"),
    "no_pings": N_("No pings"),
    "two_colours": N_("Two suit colours"),
    "auto_play": N_("Make my only move for me"),
}


def draw_commands(
    presenters: Sequence[AnyPresenter], commands: Mapping[Topic, Iterable[str]]
) -> Screen:
    games = " ".join(f"`/{one.game.key}`" for one in presenters)
    topics = (
        _(topic.value, commands=" ".join(f"`/{name}`" for name in names))
        for topic, names in commands.items()
    )
    return screen(
        "### " + _("Commands"),
        games,
        _(
            "Open a table with one of these. Friends tap **Join**; on your own, add `computers`. "
            "You play by tapping your private hand."
        ),
        small(*topics),
        buttons(home_button()),
    )


def draw_game_choice(presenters: Sequence[AnyPresenter]) -> Screen:
    return screen(_("Which game?"), rules_buttons(presenters))


def draw_preferences(preferences: Preferences, in_server: bool = False) -> Screen:
    def line(name: str, title: str) -> str:
        words = N_("{setting}: **on**") if getattr(preferences, name) else N_("{setting}: **off**")
        return _(words, setting=_(title))

    return screen(
        "### " + _("Your preferences"),
        "\n".join(line(name, title) for name, title in _PREFERENCES.items()),
        small(_("They hold on every server.")),
        house_rules.switches_menu(control_id("prefer"), _("Choose any"), preferences, _PREFERENCES),
        *language_menu(control_id("language"), preferences.language),
        buttons(
            Button(_("My chips"), control_id("chips")) if in_server else None,
            Button(_("Get my data"), control_id("my_data")),
        ),
        buttons(Button(_("Erase my data"), control_id("erase")), home_button()),
    )


def rules_buttons(presenters: Sequence[AnyPresenter]) -> Buttons:
    return Buttons(
        tuple(Button(_(one.title), control_id("lesson", 0, one.game.key)) for one in presenters)
    )
