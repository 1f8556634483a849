from tests import positions
from tests.positions import refused

HANDS = ("3c 4d 9h 10c", "3d 5c 9s 10d", "6c 6d 7h 8s")


async def opened(night, **options):
    players = await positions.valepaska(night, *HANDS, refill=False, **options)
    await night.ann.slash("play", cards="3c")
    return players


async def test_a_move_in_the_window_is_held_and_lands_when_it_closes(night):
    _, bob, _ = await opened(night)
    await bob.slash("play", cards="5c")
    assert "five" not in night.board.text and "5♣" in bob.panel.hand
    await refused(night, bob.slash("play", cards="9s"), "already waiting")
    await night.wait(5.9)
    assert "five" not in night.board.text
    await night.wait(0.1)
    assert "one five" in night.board.text and "5♣" not in bob.panel.hand


async def test_the_window_closes_early_once_all_have_believed(night):
    _, bob, cat = await opened(night)
    await bob.slash("play", cards="5c")
    await cat.tap(night.board, "Believe")
    assert "one five" in night.board.text


async def test_a_doubt_hands_a_held_move_back(night):
    _, bob, cat = await opened(night)
    await bob.slash("play", cards="5c")
    await cat.tap(night.board, "Doubt")
    assert bob.panel.hand == ["3♦", "5♣", "9♠", "10♦"] and "3♣" in cat.panel.hand


async def test_a_claim_can_be_doubted_after_its_window_even_by_a_believer(night):
    _, _, cat = await opened(night)
    await cat.slash("believe")
    await night.wait(30)
    await cat.slash("doubt")
    assert "3♣" in cat.panel.hand


async def test_a_burn_has_twice_the_window_and_is_then_settled(night):
    _, bob, cat = await opened(night)
    await night.wait(6)
    await bob.slash("play", cards="10d")
    await night.wait(11.9)
    assert "Doubt" in night.board.labels
    await night.wait(0.1)
    assert "Doubt" not in night.board.labels and "burned the pile" in night.board.text
    await refused(night, cat.slash("doubt"), "no claim")


async def test_a_doubt_meant_for_the_last_claim_does_not_hit_the_next(night):
    ann, bob, cat = await opened(night)
    old_button = night.board.controls("answer")[0]["custom_id"]
    await night.wait(6)
    await bob.slash("play", cards="5c")

    await refused(night, cat.tap_old(night.board, old_button), "moved on")
    await night.wait(1.9)
    await refused(night, cat.slash("doubt"), "Bob claimed one five")
    await refused(night, ann.slash("believe"), "Bob claimed one five")
    await night.wait(0.1)
    assert (await cat.slash("doubt")).text.startswith("✅")


async def test_the_window_runs_from_when_the_claim_is_shown(night):
    _, bob, _ = await positions.valepaska(night, *HANDS, refill=False)
    board = f"/channels/{night.channel.id}/messages/*"
    night.env.inject_error("PATCH", board, status=503, times=3)
    await night.ann.slash("play", cards="3c")
    await refused(night, bob.slash("play", cards="3d"), "Ann claimed one three")
    await bob.slash("play", cards="5c")
    while "one three" not in night.board.text:
        await night.wait(0.5)

    await night.wait(5.4)
    assert night.table.state.plays == 1
    await night.wait(0.6)
    assert night.table.state.plays == 2


async def test_the_window_starts_again_after_downtime(night):
    _, bob, _ = await opened(night)
    await bob.slash("play", cards="5c")
    await night.wait(5)
    await night.restart(down_for=600)
    await night.wait(5.9)
    assert night.table.state.plays == 1
    await night.wait(0.1)
    assert night.table.state.plays == 2


async def test_the_next_turns_timer_starts_when_the_window_closes(night):
    await opened(night)
    await night.wait(6 + 59.9)
    assert night.table.state.plays == 1
    await night.wait(0.1)
    assert night.table.seats[1].missed == 1


async def test_when_nobody_opens_the_dealers_left_must_even_with_no_timer(night):
    ann, bob, _ = await positions.valepaska(night, *HANDS, timer=0)
    await night.wait(30)
    await refused(night, bob.slash("play", cards="3d"), "Ann's turn")
    await refused(night, ann.slash("play", cards="4d"), "say 3s")
    assert [seat.missed for seat in night.table.seats] == [0, 0, 0]


async def test_computers_leave_a_person_time_to_open_and_to_doubt(night):
    (ann,) = await positions.valepaska(night, *HANDS, refill=False, computers=2)
    await night.wait(9.9)
    assert night.table.moves == 0
    await night.wait(0.1)
    assert night.table.state.claim.seat == 1

    await night.wait(4.7)
    assert night.table.state.answered == () and night.table.state.claim.seat == 1
    await ann.slash("doubt")
    assert night.table.state.reveal.doubter == 0


async def test_a_true_claim_and_a_false_one_look_the_same(night):
    seen = []
    for cards in ("3c", "9h"):
        night.channel = night.guild.create_text_channel("cards")
        ann, bob, _ = await positions.valepaska(night, *HANDS)
        calls = len(night.env.http_requests)
        await ann.slash("play", cards=cards, claim="3")
        panel = bob.panel.text.replace(str(night.channel.id), "")
        picture = night.board.parts(12)[0]["items"][0]["description"]
        text = [line for line in (night.board.text + panel).split("\n") if "dealt" not in line]
        seen.append((text, picture, len(night.env.http_requests) - calls))
    assert seen[0] == seen[1]
