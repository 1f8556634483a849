"""What keeps a streak, and who is on the day's table."""

import pytest

from tests.solo.playing import play_on

DAY = 86_400


async def streak_after_playing(player):
    await play_on(player, panel := await player.slash("daily", game="leader"))
    return int(panel.text.partition("🔥 ")[2].split()[0])


@pytest.mark.parametrize(("between", "streak"), [("idle", 1), ("down", 2), ("new zone", 2)])
async def test_only_a_day_that_could_have_been_played_breaks_a_streak(night, between, streak):
    await night.wait(20 * 3600)
    assert await streak_after_playing(night.ann) == 1
    if between == "down":
        await night.restart(down_for=2 * DAY)
    elif between == "idle":
        await night.wait(2 * DAY)
    else:
        await night.admin.slash("admin settings", time_zone="Auckland")
        await night.wait(DAY)
    assert await streak_after_playing(night.ann) == streak


async def test_a_bare_daily_deals_the_game_of_the_day_and_a_streak_runs_over_games(night):
    await streak_after_playing(night.ann)
    dealt = []
    for _ in range(3):
        await night.wait(DAY)
        await night.ann.slash("daily")
        dealt += night.services.registry.private_of(night.ann.id)
        await night.ann.tap(await night.ann.slash("end"), "Leave the game")
    assert len({table.game_key for table in dealt}) == 3 and dealt[0].terms.note["streak"] == 2


@pytest.mark.parametrize("how", ["banned", "left"])
async def test_somebody_who_is_gone_is_off_the_days_table(night, how):
    for player in (night.ann, night.bob):
        await streak_after_playing(player)
    if how == "banned":
        night.env.backend.apply_ban(night.guild.id, night.ann.id, None)
    else:
        night.env.backend.remove_member(night.guild.id, night.ann.id)
    await night.env.settle()
    table = await night.bob.slash("daily", game="leader")
    assert "Ann" not in table.text and "1 player has finished" in table.text
