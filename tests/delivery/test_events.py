import discord

from bot.delivery.api.events import ServerEvents


async def test_the_check_makes_a_thread_and_an_event_and_puts_them_away(night):
    backend = night.env.backend
    channels = set(backend.channels)
    report = await night.admin.slash("admin check")

    assert "Everything works" in report.text and "threads: ok\n" in report.text
    assert "events: ok" in report.text and not backend.get_guild(night.guild.id).scheduled_events
    (thread,) = set(backend.channels) - channels - {night.admin.member.user.dm_channel.id}
    assert backend.get_channel(thread).thread_metadata.archived and not night.messages(thread)
    assert "not tried" not in report.text
    assert not [one for one in night.messages() if one.parts(10)] and not night.admin.dms


async def test_manage_events_does_not_stand_in_for_create_events(night):
    role = night.env.bot.guilds[0].me.top_role
    held = discord.Permissions.all() & ~discord.Permissions(administrator=True, create_events=True)
    night.env.backend.edit_role(night.guild.id, role.id, {"permissions": held.value})
    await night.env.settle()
    assert held.manage_events and not ServerEvents(night.bot).may_create(night.guild.id)
