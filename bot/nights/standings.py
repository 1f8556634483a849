"""Gathers a server's standings at nights, for one reader."""

from bot.interactions.finding import parent_channel_of
from bot.interactions.permissions import is_moderator
from bot.interactions.request import Request
from bot.nights.scoring import as_it_stands
from bot.nights.screens.standings import CHAMPIONS, IN_A_SEASON, Standings, draw_standings
from bot.nights.seasons import tallies
from bot.nights.weeks import season_of
from bot.nights.wiring import Nights


async def show_standings(
    request: Request, nights: Nights, guild: int, night_id: int | None = None
) -> None:
    """Shows a server's standings, by default with the night that is on, or else the latest."""
    services = request.services
    standings = await _gather(request, nights, guild, night_id)
    named = (*standings.season[:IN_A_SEASON], *(one.tally for one in standings.champions))
    users = {one.user for one in named} - {request.user}
    await services.members.check(guild, users)
    if any(services.members.is_gone(guild, user) for user in users):
        standings = await _gather(request, nights, guild, night_id)
    for_moderator = is_moderator(request.interaction)
    await request.pop_up(
        draw_standings(standings, request.user, for_moderator, bool(request.guild))
    )


async def _gather(request: Request, nights: Nights, guild: int, night_id: int | None) -> Standings:
    services = request.services
    running = [one for one in nights.registry.in_guild(guild) if one.is_running]
    if night_id is None:
        home = parent_channel_of(request.interaction)
        night = min(running, key=lambda one: one.channel != home, default=None)
    else:
        night = next((one for one in running if one.id == night_id), None)
    month = season_of(services.alarms.now(), (await services.guilds.settings(guild)).time_zone)
    champions = await nights.seasons.champions(guild, CHAMPIONS)
    past = night_id or (champions[0].night if champions else 0)
    return Standings(
        tallies(as_it_stands(night)) if night else await nights.seasons.night(guild, past),
        night is not None,
        month,
        await nights.seasons.season(guild, month),
        champions,
    )
