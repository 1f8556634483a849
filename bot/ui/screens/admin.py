"""Draws what a server's admins and the bot's owner see. None of it shows a hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.game import HouseRules
from bot.storage.guilds import GuildSettings
from bot.tables.public import AnyPublicTable, Status
from bot.ui import house_rules
from bot.ui.controls import control_id
from bot.ui.language import _, counted, pgettext
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import (
    Button,
    ChannelMenu,
    Field,
    Form,
    Menu,
    Option,
    RoleMenu,
    Screen,
    buttons,
    menu_of,
    screen,
)
from bot.ui.screens.languages import language_menu
from bot.ui.text import dotted, small, when
from bot.zones import city_of

PAGE = 15
_LONGEST_ZONE = 50


class Listing(NamedTuple):
    """Holds what a feature adds to the list of tables: a note, or lines under a title."""

    note: str = ""
    title: str = ""
    lines: Sequence[str] = ()


def draw_tables(
    tables: Sequence[AnyPublicTable],
    presenters: Mapping[str, AnyPresenter],
    skip: int,
    listings: Sequence[Listing],
) -> Screen:
    """Lists a page of tables, and of what the features add."""

    def line(table: AnyPublicTable) -> str:
        status = _("lobby") if table.status is Status.LOBBY else _("playing")
        people = sum(seat.is_person for seat in table.seats)
        return dotted(
            f"`{table.id}` <#{table.channel}> {_(presenters[table.game_key].title)}",
            _("paused") if table.paused else status,
            counted("{count} person", "{count} people", people),
            _("active {when}", when=when(table.active_at)),
        )

    more = Button(pgettext("next page", "More"), control_id("admin_tables", 0, skip + PAGE))
    longest = max([len(tables), *(len(one.lines) for one in listings)])
    pages = {one.title: one.lines[skip : skip + PAGE] for one in listings}
    return screen(
        "### " + counted("{count} open table", "{count} open tables", len(tables)),
        "\n".join(map(line, tables[skip : skip + PAGE])),
        *(small(one.note) for one in listings),
        *("\n".join((f"### {title}", *lines)) for title, lines in pages.items() if lines),
        buttons(more) if longest > skip + PAGE else None,
    )


def draw_settings(
    settings: GuildSettings,
    presenters: Mapping[str, AnyPresenter],
    notice: str = "",
    for_owner: bool = False,
) -> Screen:
    def setting(name: str) -> str:
        return control_id("setting", 0, name)

    titles = {key: _(presenter.title) for key, presenter in presenters.items()}
    games = tuple(Option(titles[key], key, key not in settings.games_off) for key in titles)
    by_title = ((title, key) for key, title in titles.items())
    chips = (_("Chips: on"), "chips_off") if settings.chips else (_("Chips: off"), "chips_on")
    alerts = Button(_("Alerts for the owner"), control_id("alerts"))
    return screen(
        "### " + _("Card Night on this server"),
        _("Where tables may open, threads included"),
        ChannelMenu(setting("channels"), _("Any channel"), settings.channels),
        _("Which games"),
        Menu(setting("games"), _("None"), games, least=0, most=len(games)),
        _("Default timer"),
        house_rules.timer_menu(setting("timer"), settings.timer),
        _("The language of what everybody sees"),
        *language_menu(setting("language"), settings.language),
        menu_of(control_id("default_rules"), _("Default house rules"), by_title, ""),
        buttons(Button(chips[0], setting(chips[1])), Button(_("Reminders"), control_id("club"))),
        buttons(zone_button(settings.time_zone), alerts if for_owner else None),
        notice,
    )


def zone_button(zone: str | None) -> Button:
    label = _("Time zone: {city}", city=city_of(zone) or zone) if zone else _("Set the time zone")
    return Button(label, control_id("zone_form"))


def zone_form(zone: str | None) -> Form:
    city = Field(
        "zone", _("Your country, or your time zone's city"), _LONGEST_ZONE, zone or "", "Helsinki"
    )
    return Form(control_id("zone_filled"), _("Set the time zone"), (city,))


def draw_club(settings: GuildSettings) -> Screen:
    mornings = (settings.daily_channel,) if settings.daily_channel else ()
    return screen(
        "### " + _("Reminders"),
        _("A role to ping 15 minutes before a planned night"),
        RoleMenu(control_id("club", 0, "role"), _("None"), settings.night_role),
        small(_("In the role's settings, allow anyone to mention it.")),
        _("A channel for the daily deal, posted each morning"),
        ChannelMenu(control_id("club", 0, "channel"), _("None"), mornings, most=1),
        buttons(_back()),
    )


def draw_alerts(are_on: bool, notice: str) -> Screen:
    label, wish = (_("Alerts: on"), "off") if are_on else (_("Alerts: off"), "on")
    return screen(
        "### " + _("Alerts for the owner"),
        _(
            "I can send you a DM when I have been down, a backup fails, the disk is nearly full, "
            "a table is set aside, or Discord keeps refusing something. "
            "You get at most one a day for each cause."
        ),
        buttons(Button(label, control_id("alerts", 0, wish)), _back()),
        notice,
    )


def draw_default_rules(presenter: AnyPresenter, rules: HouseRules) -> Screen:
    def setting(name: str) -> str:
        return control_id("default_rules", 0, f"{presenter.game.key}.{name}")

    return screen(
        "### " + _("{game}: this server's house rules", game=_(presenter.title)),
        small(_("A preset or an option given when a table opens beats these.")),
        *house_rules.form(presenter, rules, setting),
        buttons(_back()),
    )


def _back() -> Button:
    return Button(_("Back"), control_id("setting"))
