"""The answer to joining a night: what comes next, and something to watch until then."""

from bot.nights.night import Night, Phase
from bot.nights.screens.words import Names
from bot.nights.seating import LEAST_PEOPLE, awaited, waiting
from bot.ui.controls import control_id
from bot.ui.language import N_, _
from bot.ui.screen import Button, Screen, buttons, screen
from bot.ui.text import channel_link, listed, when

_NAMES = 5


def draw_welcome(night: Night, user: int, now: float) -> Screen:
    watch = None
    if night.sittings and not night.sitting_of(user):
        watch = Button(_("Watch"), control_id("watch", night.sittings[0].table))
    return screen(_("✅ You're in."), _outlook(night, user, now), buttons(watch))


def _outlook(night: Night, user: int, now: float) -> str:
    player, sitting = night.player(user), night.sitting_of(user)
    if night.phase is Phase.PLANNED:
        return _("I'll ping you when it begins, {when}.", when=when(night.starts_at))
    if sitting and user in sitting.holding:
        return _("Your game is in {channel}.", channel=channel_link(sitting.thread))
    if night.phase is not Phase.ON:
        return _("Time is up, so the champion is named once the last games end.")
    if sitting:
        return _(
            "You left the game in {channel}, so your next comes once that has ended.",
            channel=channel_link(sitting.thread),
        )
    if player and player.free_since > now:
        return _(
            "You left a game, so I deal you in {when} at the earliest.",
            when=when(player.free_since),
        )
    if sum(one.free_since <= now for one in waiting(night)) >= LEAST_PEOPLE:
        return _("Your table is dealt in a moment. I'll ping you.")
    if not (others := awaited(night)):
        return _("It takes two: I'll ping you once somebody else joins.")
    names, table = Names(night.players), channel_link(night.sittings[0].thread)
    words = (
        N_("I'll ping you once anybody is out, or somebody joins. Meanwhile, watch {table}.")
        if len(others) > _NAMES
        else N_("I'll ping you once {names} is out, or somebody joins. Meanwhile, watch {table}.")
    )
    return _(words, names=listed([names(one) for one in others[:_NAMES]], "or"), table=table)
