async def test_an_event_is_made_once_and_cancelled(night):
    events, now = night.services.events, night.services.alarms.now()
    plan = (night.guild.id, night.channel.id, "Card Night", "Cards", now + 600, now + 4200)
    made = night.env.backend.get_guild(night.guild.id).scheduled_events
    with night.env._bot_scope():
        event = await events.create(*plan)
        assert await events.create(*plan) == event and list(made) == [event]
        await events.cancel(night.guild.id, event)
        assert not made

    night.env.inject_error("POST", "/guilds/*/scheduled-events", status=400, code=30038)
    with night.env._bot_scope():
        assert await events.create(*plan) is None


async def test_the_check_makes_a_thread_and_an_event_and_takes_them_away(night):
    backend = night.env.backend
    channels = set(backend.channels)
    report = await night.admin.slash("admin check")

    assert "Everything works" in report.text and "threads: ok\n" in report.text
    assert "events: ok" in report.text and not backend.get_guild(night.guild.id).scheduled_events
    assert set(backend.channels) - channels == {night.admin.member.user.dm_channel.id}
    # SimCord announces every thread. Discord does so only for one made from an older message.
    assert [one.text for one in night.messages()] == ["Card Night"] and not night.admin.dms
