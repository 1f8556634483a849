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
