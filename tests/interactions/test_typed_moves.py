import pytest

from bot.interactions.throttle import BURST
from tests import positions
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
from tests.positions import refused


async def test_what_follow_the_leader_refuses(night):
    ann, bob = await positions.leader(night, "8c 2d 2h", "3c 4c")
    await refused(night, bob.slash("play", cards="3c"), "Ann's turn")
    await refused(night, night.cat.slash("play", cards="8c"), "no seat")
    await refused(night, night.cat.slash("hand"), "no seat")
    await refused(night, night.cat.slash("draw", where="dm"), "no seat at any table")
    await refused(night, ann.slash("play", cards="8d"), "don't hold")
    await refused(night, ann.slash("play", cards="8c 8c"), "only 1 of `8♣`")
    await refused(night, ann.slash("play", cards="2d"), "7 or 8", "8♣")
    await refused(night, ann.slash("play", cards="2d 2h"), "one card")
    await refused(night, ann.slash("play", cards="banana"), "banana", "`7c`")
    await refused(night, ann.slash("play", cards="8c " * 500), "too long")
    await refused(night, ann.slash("play", cards="8c", claim="8"), "face up")
    await refused(night, ann.slash("draw"), "must", "8♣")
    for command, options in (("doubt", {}), ("reenter", {}), ("arrange", {"layout": "best"})):
        await refused(night, ann.slash(command, **options), "no such move")
    elsewhere = night.guild.create_text_channel("other")
    await refused(night, ann.slash("draw", where=elsewhere), f"<#{night.channel.id}>")


@pytest.mark.parametrize(("typed", "where"), [("Eight of Clubs", None), ("♣️8", "dm"), ("8", "dm")])
async def test_a_move_is_typed_in_the_channel_or_the_dm(night, typed, where):
    ann, bob = await positions.leader(night, "8c 2d", "9c 4c")
    answer = await ann.slash("play", where=where, cards=typed)
    assert answer.private and ann.panel.hand == ["2♦"]
    assert "Your turn" in bob.panel.text and "8♣" in night.board.text
    assert len(night.messages()) == 1


async def test_suggestions_are_legal_and_best_first(night):
    ann, bob = await positions.leader(night, "7c 8d 8h jk 2s", "7d 4c", jokers=True)
    assert await ann.suggest("play", "cards") == ["8d", "8h", "7c", "jk"]
    assert await ann.suggest("play", "cards", "eight") == ["8d", "8h"]
    assert await ann.suggest("play", "cards", "8♥") == ["8h"]
    assert await ann.suggest("play", "claim") == []
    assert await bob.suggest("play", "cards") == []
    assert await night.cat.suggest("play", "cards") == []


async def test_valepaska_claims(night):
    ann, bob, cat = await positions.valepaska(night, "3c 3d 9h", "5c 9s 9d kd", "4c 4d")
    await refused(night, ann.slash("play", cards="9h"), "nines", "add `claim` and say 3s")
    await refused(night, ann.slash("play", cards="3c 9h"), "`claim`")
    await refused(night, ann.slash("play", cards="3c", claim="lots"), "rank")
    await refused(night, ann.slash("doubt"), "no claim")
    await refused(night, ann.slash("draw"), "no drawing")
    await ann.slash("play", cards="3c9h", claim="threes")
    assert "two threes" in night.board.text and "9♥" not in night.board.text
    await refused(night, ann.slash("doubt"), "your own")
    await refused(night, cat.slash("play", cards="4c"), "Bob's turn")
    await refused(night, bob.slash("play", cards="kd"), "kings")

    assert (await bob.suggest("play", "cards"))[:2] == ["5c", "9d 9s"]
    claims = await bob.suggest("play", "claim", cards="9s")
    assert claims == ["9", "3", "4", "5", "6", "7", "8", "10", "2"]
    assert await bob.suggest("play", "claim", "sevens") == ["7"]
    await cat.slash("doubt")
    assert "3♣ 9♥" in night.board.alt and {"3♣", "9♥"} <= set(ann.panel.hand)


async def test_burnout_by_typing(night):
    ann, bob = await positions.burnout(night, "5c 6c 7c 7d 7h 7s 10s js qs ks 9d", COSTING[12])
    assert "Wild: 4" in bob.panel.text and "Penalty: 12" in bob.panel.text
    assert (await ann.suggest("discard", "card"))[0] == "9d"
    await refused(night, ann.slash("draw"), "discard")
    await refused(night, ann.slash("discard", card="7"), "7♣", "7♦", "7♥", "7♠")
    await refused(night, ann.slash("arrange", layout="5c 6c 2h"), "don't hold")
    await refused(night, ann.slash("arrange", layout=" | "), "Name your groups")
    await refused(night, ann.slash("reenter"), "no offer")

    await ann.slash("arrange", layout="7c 5c 6c | 7d 7h 7s | ks q j 10")
    assert "Penalty: 27" in ann.panel.text and "7♣ 5♣ 6♣ ✗" in ann.panel.alt
    assert await ann.suggest("arrange", "layout") == ["best"]
    await ann.slash("arrange", layout="BEST")
    assert "Penalty: 9" in ann.panel.text
    await ann.slash("play", cards="9")
    assert "Ann went out" in night.board.text


async def test_someone_at_several_tables_is_asked_unless_only_one_could_take_the_move(night):
    ann, first = night.ann, night.channel
    await positions.leader(night, "8c 7h 2d", "9c 4c")
    night.channel = night.guild.create_text_channel("second")
    await positions.leader(night, "8c 7d 2d", "9c 4c")
    night.channel = night.guild.create_text_channel("third")
    await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[12])

    await refused(night, ann.slash("play", where="dm", cards="2d"), "None of your tables")
    await refused(night, ann.slash("play", where="dm", cards="zzz"), "zzz")
    await ann.slash("play", where="dm", cards="10s")
    assert night.table.moves == 1

    asked = await ann.slash("play", where="dm", cards="8c")
    assert [label.split("#")[1] for label in asked.labels] == ["cards", "second"]
    await ann.tap(asked, asked.labels[0])
    assert asked.hand == ["2♦", "7♥"] and night.services.registry.in_channel(first.id).moves == 1
    assert len((await ann.slash("hand", where="dm")).labels) == 3


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_logged_and_answered_and_play_goes_on(night, caplog):
    ann, _ = await positions.leader(night, "8c 2d", "9c 4c")
    # No button of ours is malformed like this, so the handler does not expect it.
    answer = await ann.tap_old(ann.panel, f"cn1:move:{night.table.id}:0:play")
    assert answer.private and answer.text.startswith("🚫 Something went wrong")
    assert "Traceback" in caplog.text
    assert (await ann.slash("play", cards="8c")).text.startswith("✅")


async def test_a_flood_is_refused_until_it_stops(night):
    answers = [(await night.ann.slash("join")).text for _ in range(BURST + 1)]
    assert ["too many" in answer for answer in answers] == [False] * BURST + [True]
    assert "too many" not in (await night.bob.slash("join")).text
    await night.wait(1)
    assert "too many" not in (await night.ann.slash("join")).text


async def test_the_seat_is_checked_before_the_cards(night):
    ann, *_ = await positions.leader(night, "7c", "2c 2d", "3c 3d")
    await ann.slash("play", cards="7c")
    await positions.refused(night, ann.slash("play", cards="5"), "You are out of this game")


async def test_last_cards_that_await_an_answer_leave_none_to_name(night):
    ann, *_ = await positions.valepaska(night, "3c", "2c 2d", "4c 4d", refill=False)
    await ann.slash("play", cards="3c")
    await positions.refused(night, ann.slash("play", cards="5"), "You have no cards left")
