"""Finds the night that a request means, and says who may do what about it."""

import discord

from bot.durations import DAY
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.request import Request
from bot.interactions.throttle import Budget
from bot.nights.night import Attendance, Night
from bot.nights.registry import NightRegistry
from bot.nights.screens.words import night_named
from bot.ui.controls import Control

PLANS = Budget(10, DAY, "nights_spent")
"""For starting a night, or moving one."""


def tapped_night(nights: NightRegistry, request: Request, tapped: Control) -> Night:
    """Finds a control's night: in its own server, or in the DM of somebody who is in it."""
    night = nights.get(night_named(tapped))
    if night and not request.guild and (player := night.player(request.user)):
        if player.attendance is Attendance.DEPARTED:
            raise Refusal("not_a_member")
        return night
    if night is None or night.guild != request.guild:
        raise Refusal("night_over")
    return night


def in_sight(nights: NightRegistry, guild: int, user: object) -> list[Night]:
    """Lists a server's open nights whose channel a member can see. Anybody else sees none."""
    if not isinstance(user, discord.Member):
        return []
    places = ((one, user.guild.get_channel(one.channel)) for one in nights.in_guild(guild))
    return [
        one for one, channel in places if channel and channel.permissions_for(user).view_channel
    ]


def require_host(request: Request, night: Night) -> None:
    if request.user != night.host and not permissions.is_moderator(request.interaction):
        raise Refusal("not_your_night")


async def require_welcome(nights: NightRegistry, guild: int, user: int) -> None:
    if user in await nights.store.barred_in(guild):
        raise Refusal("barred")
