"""Whole evenings through the real bot."""


async def test_a_night_from_its_start_to_its_champion(night, evening):
    players = await evening.begin(3, game="leader", minutes=10)
    first, (thread,) = evening.message.id, evening.threads
    assert f"<#{thread}>" in evening.message.text
    assert evening.pings(thread) == [sorted(one.id for one in players)]

    await evening.play(players, until=lambda: evening.state.finished)
    assert sorted(evening.points().values()) == [0, 5, 10]
    assert evening.message.id == first

    await evening.play(players, until=lambda: not evening.state, pace=15)
    assert evening.message.id != first and "is champion!" in evening.message.text
