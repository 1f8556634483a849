"""Adds to a simulated bot what `cardnight run` adds, and reads the alerts that it sends."""

from bot.hosting.wiring import start_hosting
from tests.club import eventually


async def host(night, **settings):
    """Makes the admin the bot's owner, and returns the pulse once the first chores are done."""
    bot, settings = night.bot, night.settings.model_copy(update={"servers": "any"} | settings)
    make_owner(night)
    with night.env._bot_scope():
        pulse = await start_hosting(bot, bot.services, bot.transport, settings)
        await pulse.on_shard_up(0)
    await eventually(lambda: bot.services.alarms.is_set("chores"))
    await night.env.settle()
    return pulse


def make_owner(night):
    night.bot.application.owner.id = night.admin.id


async def ask_for_alerts(night):
    make_owner(night)
    owner = night.admin
    screen = await owner.tap(await owner.slash("admin settings"), "Alerts for the owner")
    return await owner.tap(screen, "Alerts: off")


async def next_chores(night, after=3600):
    """Lets time pass without a pulse every ten seconds, and waits for the chores' threads."""
    night.services.alarms.cancel("health")
    await night.wait(after)
    await eventually(lambda: night.services.alarms.is_set("chores"))
    await night.env.settle()


def alerts(night):
    return [dm.text for dm in night.admin.dms if dm.text.startswith("⚠️")]
