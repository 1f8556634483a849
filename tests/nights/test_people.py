"""What nights keep of a person, and what becomes of it."""

import json

from bot.storage.guilds import KEPT_AFTER_REMOVAL

KEPT = (
    "nights",
    "night_messages",
    "night_results",
    "night_names",
    "seasons",
    "night_bars",
    "crownings",
)


async def everything(night):
    return str([await night.services.database.run(f"SELECT * FROM {table}") for table in KEPT])


async def exported(night, player):
    (file,) = (await player.slash("privacy export")).stored.attachments
    return json.loads(night.env.backend.cdn.get(file["url"]))


def best(evening):
    name = next(iter(evening.sums()))
    return next(one for one in evening.server.players if one.name == name)


async def test_export_and_forget(night, evening):
    await evening.one_game()
    winner = best(evening)
    await night.ann.slash("night end")
    points = evening.points()
    await winner.slash("night start", at="in 1 hour")
    await winner.slash("night join")

    data = await exported(night, winner)
    assert [(one["host"], one["name"]) for one in data["nights"]] == [(True, winner.name)]
    assert [one["points"] for one in data["night_results"] + data["seasons"]] == [10, 3]
    assert str(winner.id) in await everything(night)

    await winner.tap(await winner.slash("privacy forget"), "Forget me")
    kept = await everything(night)
    assert str(winner.id) not in kept and winner.name not in kept
    standings = (await night.dan.slash("night standings")).text
    del points[winner.name]
    past = await night.bot.nights.seasons.night(night.guild.id, 1)
    assert {one.name: one.points for one in past} == points
    assert "🏆" not in standings and winner.name not in standings + evening.shown[-1].text


async def test_being_forgotten_between_games_changes_nobodys_points(night, evening):
    await evening.begin(3, game="leader")
    assert "You are seated" in (await night.ann.slash("privacy forget")).text
    await evening.finish_game()
    winner, sums = best(evening), evening.sums()
    await winner.tap(await winner.slash("privacy forget"), "Forget me")
    del sums[winner.name]
    assert evening.sums() == sums and str(winner.id) not in await everything(night)
    await evening.close()
    assert evening.points() == sums


async def test_somebody_who_is_banned_is_dealt_no_more_and_is_no_champion(night, evening):
    await evening.one_game()
    winner = best(evening)
    night.env.backend.apply_ban(night.guild.id, winner.id, None)
    await night.wait(8)
    assert winner.name not in evening.message.alt and not evening.table_of(winner)
    runner_up = best(evening)
    await night.admin.tap(await night.admin.slash("night end"), "End them now")
    assert f"{runner_up.name} is champion" in evening.message.text


async def test_a_champion_who_has_left_the_server_is_not_listed(night, evening):
    await evening.one_game()
    winner = best(evening)
    await night.ann.slash("night end")
    night.env.backend.remove_member(night.guild.id, winner.id)
    await night.wait(121)
    standings = (await night.dan.slash("night standings")).text
    assert winner.name not in standings and " point" in standings


async def test_a_servers_nights_go_with_the_rest_of_its_data(night, evening):
    await evening.one_game(2)
    await night.ann.slash("night end")
    await night.admin.slash("night start", at="in 1 hour", weekly=True)
    guilds = night.services.guilds
    await guilds.note_present((), 0)
    assert await guilds.purge(KEPT_AFTER_REMOVAL) == [night.guild.id]
    assert await everything(night) == str([[]] * len(KEPT))


async def test_joining_a_nights_table_says_how_to_join_the_night(night, evening):
    await evening.begin(6, game="leader")
    thread = evening.thread(evening.tables[0].channel)
    assert (
        "night join" in (await night.players[6].tap(night.messages(thread.id)[-1], "My hand")).text
    )
    await night.players[6].slash("join", where=thread)
    assert (await exported(night, night.players[6]))["nights"]


async def test_a_beginner_is_not_dealt_in_during_their_lesson(night, evening):
    await night.ann.slash("night start", game="leader")
    await night.cat.tap(evening.message, "Join")
    lesson = await night.bob.tap(await night.bob.tap(evening.message, "Join"), "Teach me")
    await night.wait(20)
    assert (
        "Lesson" in lesson.text and evening.table_of(night.ann) and not evening.table_of(night.bob)
    )

    await night.bob.tap(lesson.followups[-1], "I'm back")
    await evening.finish_game()
    await night.wait(10)
    assert evening.table_of(night.bob)


async def test_somebody_who_finds_the_final_full_is_told(night, evening):
    await evening.begin(5, game="leader", minutes=10)
    fay = night.players[5]
    assert "the final is full" in (await fay.tap(evening.message, "Join")).text
    assert "so you watch" in fay.panel.text


async def test_another_preference_leaves_the_nights_auto_play_on(night, evening):
    await evening.begin(2, game="leader")
    await night.ann.slash("preferences", two_colours=True)
    assert night.ann.id in evening.tables[0].auto_play
