"""The game commands in the bot's DM."""

import pytest

from bot.storage.guilds import KEPT_AFTER_REMOVAL
from bot.tables.agenda import PRIVATE_IDLE
from tests.solo.playing import offered, one_move, play_on, table_of

SHORT = {
    "leader": {"preset": "quick", "first_out": True},
    "valepaska": {"preset": "quick", "first_out": True},
    "burnout": {"preset": "quick", "limit": 21, "computers": 1},
}


async def on_turn(night, game="leader", **options):
    panel = await night.ann.slash(game, where="dm", **options)
    await night.wait(10)
    assert offered(panel)
    return panel


@pytest.mark.parametrize("game", SHORT)
async def test_a_whole_game_is_one_message_and_takes_no_channel(night, game):
    ann = night.ann
    await ann.slash("preferences", text_only=True, no_dms=True)
    panel = await ann.slash(game, where="dm", **SHORT[game])
    await play_on(ann, panel)

    assert [one.id for one in ann.dms] == [panel.id] and not night.messages()
    assert "<#" not in panel.text and panel.labels == [
        "Rematch",
        "Replay",
        "Review",
        "Another game",
        "More",
    ]
    assert not await night.services.database.run("SELECT * FROM records")
    assert "Seed" in (await ann.tap(panel, "More")).text

    again = await ann.tap(panel, "Rematch")
    assert again.id != panel.id and not again.private and again.hand
    assert table_of(ann).rules.model_dump().items() >= {
        (name, value) for name, value in SHORT[game].items() if name in ("limit", "first_out")
    }
    assert (await ann.tap(panel, "Replay")).controls("export")


async def test_nobody_else_can_replay_it(night):
    panel = await night.ann.slash("leader", where="dm", **SHORT["leader"])
    number = table_of(night.ann).id
    await play_on(night.ann, panel)
    owner = night.add_player("Owner", night.services.client.guilds[0].me.guild_permissions.all())
    assert (await owner.slash("replay", table=number)).text.startswith("🚫")
    assert (await night.ann.slash("replay", table=number)).controls("export")


async def test_typed_moves_hints_and_the_hand(night):
    ann, panel = night.ann, await on_turn(night, "burnout", preset="quick", limit=501)
    assert (await ann.slash("hint", where="dm")).text.startswith("💡")
    card = panel.hand[-1]
    answer = await ann.slash("discard", where="dm", card=card)
    assert answer.text.startswith("✅") and not answer.followups and len(panel.hand) == 10

    lower = await ann.slash("hand", where="dm")
    assert [one.id for one in ann.dms] == [lower.id] != [panel.id]
    assert (await ann.slash("hand")).hand == lower.hand


async def test_a_seat_at_the_channels_table_comes_first(night):
    await on_turn(night)
    await night.open("burnout", 2)
    await night.ann.slash("leave")
    assert night.table.seat_of(night.ann.id) is None and table_of(night.ann).is_open


async def test_a_window_waits_and_the_game_outlives_its_token_and_a_restart(night):
    ann, panel = night.ann, await on_turn(night, "valepaska")
    while "Believe" not in offered(panel):
        await one_move(ann, panel) or await night.wait(2)
    before = table_of(ann).moves
    await night.wait(3600)
    await night.restart(down_for=86_400)
    await night.wait(60)

    assert table_of(ann).moves == before and "<t:" not in panel.text
    assert [one.id for one in ann.dms] == [panel.id]
    await play_on(ann, panel, moves=2)
    assert table_of(ann).moves > before + 2


async def test_a_timer_that_is_asked_for_runs(night):
    panel = await on_turn(night, timer=20)
    assert "<t:" in panel.text
    before = table_of(night.ann).moves
    await night.wait(20)
    assert table_of(night.ann).moves > before and len(night.ann.dms) == 1


async def test_one_game_of_each_kind(night):
    ann, first = night.ann, await on_turn(night)
    hand = first.hand
    again = await ann.slash("leader", where="dm")
    assert "still on" in again.text and again.hand == hand and len(ann.dms) == 1

    await ann.slash("burnout", where="dm")
    asked = await ann.slash("end", where="dm")
    assert asked.labels == [
        "Follow the Leader · against computers",
        "Russian Burnout · against computers",
    ]


async def test_leaving_asks_and_ending_does_not(night):
    ann, panel = night.ann, await on_turn(night)
    question = await ann.slash("leave", where="dm")
    assert "counts for nothing" in question.text
    await ann.tap(question, "Leave the game")
    assert "Ann ended this game" in panel.text

    panel = await on_turn(night)
    assert (await ann.slash("end", where="dm")).text.startswith("✅")
    assert panel.labels == ["Home"] and not await night.services.database.run(
        "SELECT * FROM tables"
    )


async def test_too_few_computers(night):
    answer = await night.ann.slash("valepaska", where="dm", computers=1)
    assert answer.text == "🚫 On your own, this game takes 2 computers."


async def test_an_abandoned_game_goes_after_a_week_and_a_finished_one_stays(night):
    done = await night.bob.slash("leader", where="dm", **SHORT["leader"])
    await play_on(night.bob, done)
    panel = await on_turn(night)
    await night.wait(PRIVATE_IDLE - 60)
    assert offered(panel)
    await night.wait(60)
    assert "Nobody played for a long time" in panel.text and not len(night.services.registry)

    await night.wait(KEPT_AFTER_REMOVAL)
    assert (await night.bob.tap(done, "Replay")).controls("export")


async def test_a_dm_that_the_bot_may_not_write_to_is_played_through_answers(night):
    ann, panel = night.ann, await on_turn(night, "burnout", preset="quick", limit=501)
    await night.wait(3600)
    for method, path in (("PATCH", f"/{panel.id}"), ("POST", "")):
        route = f"/channels/{panel.channel}/messages{path}"
        night.env.inject_error(method, route, status=403, code=50007, times=None)
    await ann.slash("discard", where="dm", card=panel.hand[-1])
    await night.wait(10)

    fresh = await ann.slash("hand", where="dm")
    await play_on(ann, fresh, moves=1)
    assert not night.messages()


async def test_being_forgotten_ends_it(night):
    await on_turn(night)
    await night.ann.tap(await night.ann.slash("privacy forget"), "Forget me")
    for table in ("tables", "messages", "introductions"):
        assert not await night.services.database.run(f"SELECT * FROM {table}")
