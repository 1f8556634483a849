"""Draws what the home screen has of nights, and where its button leads."""

from collections.abc import Iterator, Sequence

from bot.nights.night import LONGEST_TITLE, Night
from bot.nights.screens.plan import time_field
from bot.nights.screens.words import ACCENT, night_button, title_of
from bot.ui.controls import control_id
from bot.ui.language import _, pgettext
from bot.ui.screen import BLUE, GREEN, Block, Button, Field, Form, Screen, buttons, screen
from bot.ui.screens.home import Door, home_button
from bot.ui.text import channel_link, heading, when

MOST_LISTED = 3


def night_door(coming: Night | None) -> Door:
    return Door((Button(_("Game night"), control_id("nights")),), _news(coming) if coming else "")


def draw_nights(nights: Sequence[Night], may_begin: bool, may_repeat: bool) -> Screen:
    """Offers the nights that are on or planned, and the ways to hold another."""

    def offer(night: Night) -> Iterator[Block]:
        yield _news(night)
        yield buttons(night_button(pgettext("a game night", "Join"), "night_join", night, GREEN))

    begin = Button(_("Begin one here now"), control_id("night_begin"), BLUE)
    weekly = Button(_("Plan a weekly one"), control_id("night_plan", 0, "weekly"))
    return screen(
        heading(_("Game night")),
        _("An hour of short games with friends. I deal, keep the score and crown a champion."),
        *(block for night in nights[:MOST_LISTED] for block in offer(night)),
        buttons(begin if may_begin else None),
        buttons(Button(_("Plan one"), control_id("night_plan")), weekly if may_repeat else None),
        buttons(Button(_("Standings"), control_id("night_seasons")), home_button()),
        accent=ACCENT,
    )


def planning_form(argument: str) -> Form:
    fields = time_field(_("When")), Field("title", _("Title"), LONGEST_TITLE)
    return Form(control_id("night_planned", 0, argument), _("Game night"), fields)


def _news(night: Night) -> str:
    title, channel = title_of(night), channel_link(night.channel)
    if night.is_running:
        return _("🃏 {title} is on in {channel}.", title=title, channel=channel)
    start = when(night.starts_at)
    return _("🃏 {title} begins {when} in {channel}.", title=title, when=start, channel=channel)
