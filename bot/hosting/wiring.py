"""Adds what only a hosted bot does, between its login and its connection."""

import logging

from discord.ext import commands

from bot.delivery.api.transport import Transport
from bot.hosting.alerts import Alerts, Cause
from bot.hosting.chores import Chores
from bot.hosting.doctor import application_problems
from bot.hosting.pulse import Pulse
from bot.hosting.servers import ServerGuard
from bot.hosting.settings import Settings
from bot.interactions.services import Services
from bot.storage.backup import BACKED_UP, daily_copies
from bot.storage.database import Database
from bot.storage.guilds import Admissions
from bot.storage.old_copies import UNDATED
from bot.ui.language import _

log = logging.getLogger(__name__)


async def start_hosting(
    client: commands.AutoShardedBot, services: Services, transport: Transport, settings: Settings
) -> Pulse:
    """Returns the pulse, whose deadman is for the owner of the process to start."""
    if people := await services.personal_data.forget_again(services.alarms.now()):
        log.info("People who came back with a restore, and are forgotten again: %d", people)
    await _notice_lost_database(services.database)
    alerts = Alerts(services)
    assert client.application is not None
    for problem in application_problems(client.application):
        log.error("%s", problem)
        alerts.tell(
            Cause.SET_UP,
            lambda: _("A setting in the Developer Portal is wrong. `cardnight doctor` says which."),
        )
    await client.add_cog(pulse := Pulse(services, alerts, transport))
    await client.add_cog(ServerGuard(services, settings.servers))
    services.alarms.spawn(Chores(services, alerts, settings.backups).run())
    return pulse


async def _notice_lost_database(database: Database) -> None:
    """Keeps every server if backups lie beside a new database, as leaving cannot be undone."""
    copies = daily_copies(database.path)
    if copies and not (await database.recall(BACKED_UP) or await database.recall(UNDATED)):
        words = "The database is new, but there are backups. If it was lost, restore %s"
        log.warning(words, copies[-1])
        await Admissions(database).keep_all_present()
