"""With a timer of hours nobody is watching, so everybody is told."""

from tests import positions

HOUR = 3600


def calls(night, words):
    """Who is pinged, by each message that has these words."""
    return [
        set(one.stored.ping_user_ids) for one in night.messages() if words in one.stored.content
    ]


def posted(night, words):
    sent = (one.json for one in night.env.http_requests if one.method == "POST" and one.json)
    return sum(words in str(body.get("content")) for body in sent)


async def test_the_lobby_stays_open_as_long_as_a_turn(night):
    ann, bob = await night.open("leader", 2, timer=6 * HOUR)
    await night.wait(5 * HOUR - 60)
    assert night.table and not calls(night, "closes")
    await night.wait(60)
    assert calls(night, "closes") == [{ann.id, bob.id}] and "two minutes" not in night.board.text
    await night.wait(HOUR)
    assert night.table is None


async def test_everybody_hears_of_the_deal_and_the_result(night):
    ann, bob = await positions.leader(night, "7c", "7d 2h", timer=HOUR)
    assert calls(night, "is dealt") == [{ann.id, bob.id}]
    await ann.slash("play", cards="7c")
    assert calls(night, "is over") == [{ann.id, bob.id}] and not calls(night, "is dealt")


async def test_everybody_hears_of_an_opening_and_of_a_claim_in_time_to_doubt(night):
    await night.cat.slash("preferences", no_pings=True)
    ann, bob, _, dan = await positions.valepaska(
        night, "3c 4c", "3d 4d", "3h 4h", "3s 4s", timer=HOUR
    )
    assert calls(night, "may open") == [{ann.id, bob.id, dan.id}]

    await ann.slash("play", cards="4c", claim="3")
    assert calls(night, "claims one three") == [{bob.id, dan.id}] and not calls(night, "may open")
    await night.wait(300)
    await bob.slash("believe")
    assert "a lie" in (await dan.slash("doubt")).text
    assert posted(night, "claims one three") == 1 and not calls(night, "claims")


async def test_one_reminder_comes_before_a_turn_runs_out(night):
    ann, _ = await positions.leader(night, "7c 7s", "7d 2h", timer=6 * HOUR)
    await night.wait(5 * HOUR - 1)
    assert not calls(night, "ends")
    await night.wait(1)
    assert calls(night, "ends") == [{ann.id}]
    await night.restart()
    await night.wait(HOUR - 60)
    assert posted(night, "ends") == 1 and night.table.moves == 0
    await ann.slash("play", cards="7c")
    assert not calls(night, "ends")


async def test_a_brisk_game_gets_none_of_this(night):
    await positions.valepaska(night, "3c 4c", "3d 4d", "3h 4h")
    await night.ann.slash("play", cards="3c")
    assert not [one for one in night.messages() if one.stored.content]


async def test_the_lobby_promises_minutes_only_for_a_brisk_game(night):
    await night.open("leader", 2, timer=6 * HOUR)
    (menu,) = night.board.controls("preset")
    assert [one["label"] for one in menu["options"]] == ["Standard", "Quick"]
