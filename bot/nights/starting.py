"""Starts or plans a night from what somebody has typed, and suggests times while they type."""

from contextlib import nullcontext, suppress

import discord
from discord.app_commands import Choice

from bot.delivery.tracked import Kind
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.finding import parent_channel_of
from bot.interactions.request import Request
from bot.nights.access import PLANS, require_welcome
from bot.nights.commands import Join
from bot.nights.night import USUAL, Night, Pace
from bot.nights.organiser import games_allowed
from bot.nights.planning import planned
from bot.nights.times.labels import as_typed, describe, examples
from bot.nights.times.reading import Reading, read_time, readings
from bot.nights.wiring import Nights
from bot.ui.language import _, spoken
from bot.ui.text import tidy


async def start_night(
    request: Request,
    nights: Nights,
    at: str | None = None,
    weekly: bool = False,
    title: str = "",
    game: str | None = None,
    minutes: int | None = None,
    pace: Pace = Pace.BRISK,
) -> Night:
    """Saves a night and answers with its message. With no `at` it begins, with its host in it."""
    services, interaction = request.services, request.interaction
    await require_welcome(nights.registry, request.guild, request.user)
    if at is None and nights.registry.running_in(parent_channel_of(interaction)):
        raise Refusal("night_here")
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Refusal("text_channel_only")
    await permissions.require_fit_channel(interaction)
    if weekly and not permissions.may_plan_weekly(interaction):
        raise Refusal("weekly_needs_more")
    settings, now = await services.guilds.settings(request.guild), request.now
    time = Reading(now) if at is None else read_time(at, now, settings.time_zone, spoken())
    if minutes and time.minutes not in (None, minutes):
        raise Refusal("two_lengths")
    night = planned(
        request.guild,
        request.channel,
        request.user,
        time.at,
        minutes or time.minutes or USUAL,
        games=(game,) if game else (),
        pace=pace,
        weekly=weekly,
        zone=settings.time_zone,
        title=tidy(title),
    )
    if settings.channels and request.channel not in settings.channels:
        raise Refusal("wrong_channel", channels=settings.channels)
    if not games_allowed(night, settings):
        raise Refusal("game_off" if game else "no_games")

    first = [Join(request.user, request.name, request.username)] if at is None else []
    by_admin = permissions.is_admin(interaction)
    budget = nullcontext() if by_admin else request.spending(PLANS)
    with budget, request.holding_board(request.channel):
        night = await nights.registry.plan(night, *first, by_admin=by_admin)
        messages = nights.messages_of(night)
        if not await services.keeper.answer(messages, Kind.BOARD, 0, request.reply.public):
            await request.reply.private(_("The night's message is on its way."))
    return night


def time_choices(typed: str, zone: str | None) -> list[Choice[str]]:
    """Offers each reading in full, or examples while nothing is typed."""
    now, language = discord.utils.utcnow().timestamp(), spoken()
    found: list[Reading] = []
    for text in [typed] if typed.strip() else examples(language):
        with suppress(Refusal):
            found += readings(text, now, zone, language)
    return [Choice(name=describe(one, now, zone, language), value=as_typed(one)) for one in found]
