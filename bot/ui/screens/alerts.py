"""Draws the screen on which the bot's owner asks to be told of trouble."""

from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.screen import Button, Screen, buttons, screen


def alerts_button() -> Button:
    return Button(_("Alerts for the owner"), control_id("alerts"))


def draw_alerts(are_on: bool, notice: str = "") -> Screen:
    label, wish = (_("Alerts: on"), "off") if are_on else (_("Alerts: off"), "on")
    return screen(
        "### " + _("Alerts for the owner"),
        _(
            "I can send you a DM when I have been down, a backup fails, the disk is nearly full, "
            "a table is set aside, or Discord keeps refusing something. "
            "You get at most one a day for each cause."
        ),
        buttons(
            Button(label, control_id("alerts", 0, wish)), Button(_("Back"), control_id("setting"))
        ),
        notice,
    )
