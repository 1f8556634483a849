"""Keeping order at nights."""

from bot.nights.games import RESULT_SECONDS
from tests.nights.test_people import everything, exported


async def pick(by, menu_message, whom):
    (menu,) = menu_message.controls("night_who")
    return await by.choose(menu_message, menu, whom.member)


async def test_whom_the_host_removes_stays_out_and_the_game_goes_on(night, evening):
    ann, bob, *_ = await evening.begin(4, game="leader")
    measures = await pick(ann, await ann.tap(evening.message, "Edit"), bob)
    assert measures.labels == ["Remove from this night"]
    forged = measures.controls("night_order")[0]["custom_id"]
    assert "🚫" in (await ann.tap_old(measures, forged.replace("remove", "bar"))).text
    assert "🚫" in (await night.cat.tap_old(evening.message, forged)).text

    await ann.tap(measures, "Remove from this night")

    assert evening.tables[0].seat_of(bob.id) is None and "taken out of this night" in bob.panel.text
    assert "You were removed" in (await bob.slash("join")).text
    await evening.finish_game()
    await night.wait(RESULT_SECONDS)
    assert len(evening.tables[0].seats) == 3


async def test_whom_an_admin_replaces_does_not_come_back(night, evening):
    _, bob, _ = await evening.begin(3, game="leader")
    await night.admin.slash("admin replace", player=bob.member)
    assert "You were removed" in (await bob.tap(evening.message, "Join")).text


async def test_a_moderator_bars_somebody_strikes_their_points_and_lifts_the_bar(night, evening):
    ann, bob, cat = await evening.one_game(3)
    await ann.slash("night end")
    plan = await night.admin.slash("night start", at="in 1 hour", weekly=True)
    await bob.tap(plan, "Every week")
    assert "Keep order" not in (await ann.slash("night standings")).labels
    season = await night.bot.nights.seasons.season(night.guild.id, "2026-01")
    standings = await night.admin.slash("night standings")
    measures = await pick(night.admin, await night.admin.tap(standings, "Keep order"), bob)

    await night.admin.tap(measures, "Bar from all nights")
    await night.admin.tap(measures, "Strike this month's points")

    assert "Bob" not in plan.text + (await cat.slash("night standings")).text
    assert "regular" not in plan.text
    kept = await night.bot.nights.seasons.season(night.guild.id, "2026-01")
    assert [one.points for one in kept] == [one.points for one in season if one.user != bob.id]
    for answer in (
        await bob.tap(plan, "Join"),
        await bob.tap(plan, "Every week"),
        await bob.slash("night start", minutes=10),
    ):
        assert "barred" in answer.text
    assert (await exported(night, bob))["barred_from_nights_in"] == [str(night.guild.id)]
    await night.admin.tap(measures, "Lift the bar")
    assert (await bob.tap(plan, "Join")).text.startswith("✅")


async def test_export_and_forget_know_a_regular_who_has_not_signed_up(night):
    plan = await night.admin.slash("night start", at="in 1 hour", weekly=True)
    await night.bob.tap(plan, "Every week")
    await night.bob.tap(plan, "Leave")
    assert (await exported(night, night.bob))["nights"][0]["regular"] == {
        "missed": 0,
        "excused": True,
    }
    await night.bob.tap(await night.bob.slash("privacy forget"), "Forget me")
    assert str(night.bob.id) not in await everything(night)
