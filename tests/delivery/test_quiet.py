"""One board, few pings, few calls, and all of it still true after an hour."""

from statistics import mean

import pytest

from bot.delivery.keeper import BURIED_AFTER
from tests import positions
from tests.players import by_taps, by_typing, play_out

AUTOCOMPLETE = 8
SEVENS = ("7c 7d 7h 7s", "7c 7d 7h 7s", "7c 7d 7h 7s")


@pytest.fixture
def busy(monkeypatch):
    """So many tables are in play that waiting panels do not follow."""
    monkeypatch.setattr("bot.delivery.publisher.MOST_FOLLOWED", 0)


def pings(night):
    return [seen for seen in night.messages() if seen.stored.content]


async def test_one_ping_after_fifteen_idle_seconds_removed_once_answered(night):
    ann, _, _ = await positions.leader(night, *SEVENS, timer=0)
    await night.wait(14.9)
    assert not pings(night)
    await night.wait(0.1)
    (ping,) = pings(night)
    assert list(ping.stored.mention_user_ids) == [ann.id]

    await ann.slash("hand")
    assert not pings(night)
    await night.wait(600)
    assert not pings(night)


async def test_somebody_who_is_busy_at_the_table_is_not_pinged(night):
    ann, _, _ = await positions.leader(night, *SEVENS, timer=0)
    for _ in range(3):
        await night.wait(10)
        await ann.slash("rules")
    assert not any("turn" in str(one.json.get("content")) for one in posts(night))


def posts(night):
    path = f"/channels/{night.channel.id}/messages"
    return [one for one in night.env.http_requests if (one.method, one.path) == ("POST", path)]


async def test_a_burnout_turn_is_one_turn_and_a_restart_does_not_ping_again(night):
    await night.deal("burnout", 2, timer=0)
    await by_taps(night.on_turn())
    await night.wait(15)
    await night.restart()
    await night.wait(60)
    await night.on_turn().slash("draw")
    await night.wait(60)
    assert len(posts(night)) == 1 and not pings(night)


async def test_a_deleted_board_comes_back(night):
    await night.deal("leader", 2)
    old = night.board
    text = old.text
    night.env.backend.delete_message(night.channel.id, old.id)
    await night.env.settle()
    assert night.board.id != old.id and night.board.text == text


async def test_a_buried_board_moves_down_but_not_over_and_over(night):
    await night.deal("leader", 2, timer=0)

    async def chat(lines):
        for _ in range(lines):
            await night.dan.member.send(night.channel, "hello")
        await night.wait(0)
        return night.messages()[-1].id == night.board.id

    assert not await chat(BURIED_AFTER - 1)
    assert await chat(1)
    assert not await chat(BURIED_AFTER)
    first = night.board.id
    await night.wait(20)
    assert night.board.id > first
    assert len([seen for seen in night.messages() if seen.stored.components]) == 1


async def test_table_posts_the_board_again_and_removes_the_old_one(night):
    ann, *_ = await positions.leader(night, *SEVENS)
    posted = await night.dan.slash("table")
    await ann.slash("play", cards="7c")
    assert [seen.id for seen in night.messages()] == [posted.id] and "Ann played" in posted.text


async def test_off_turn_a_panel_is_left_alone(night):
    ann, _, cat = await positions.leader(night, *SEVENS)
    calls = len(night.env.http_requests)
    await ann.slash("play", cards="7c")
    assert not any(str(cat.panel.id) in one.path for one in night.env.http_requests[calls:])


@pytest.mark.parametrize("pause", [16 * 60, 61 * 60])
async def test_it_all_still_works_after_the_tokens_have_died(night, pause):
    night.bob.close_dms()
    ann, bob, _ = await positions.leader(night, *SEVENS, timer=0)
    panel = await bob.tap(night.board, "My hand")
    panel = (panel.followups or [panel])[0]
    await night.wait(pause)
    assert "sleep" in panel.text and "```" not in panel.text

    await ann.tap(ann.panel, ann.panel.labels[0])
    assert "Ann played" in night.board.text
    await bob.tap(panel, "My hand")
    await bob.tap(panel, panel.labels[0])
    assert "Bob played" in night.board.text and len(panel.hand) == 3


async def test_a_panel_in_the_channel_is_kept_current_beside_the_dm(night):
    ann, bob, _ = await positions.leader(night, *SEVENS)
    panel = await bob.slash("hand")
    await night.restart()
    await ann.slash("play", cards="7c")
    assert "Your turn" in panel.text and panel.text == bob.dms[0].text


async def test_preferences(night):
    ann, bob, cat = night.players[:3]
    await ann.slash("preferences", no_dms=True, no_pings=True)
    form = await bob.slash("preferences")
    await bob.choose(form, form.controls("prefer")[0], "text_only")
    await positions.leader(night, *SEVENS, timer=0)
    await night.wait(60)

    assert not ann.dms and len(ann.channel_panel.hand) == 4 and not pings(night)
    assert not bob.panel.parts(12) and not (await bob.slash("rules")).parts(12)
    before = cat.panel.stored.attachments[0]["size"]
    await cat.slash("preferences", two_colours=True)
    assert cat.panel.stored.attachments[0]["size"] != before


@pytest.mark.parametrize("game", ["leader", "burnout"])
@pytest.mark.parametrize(("move", "most"), [(by_taps, 3.5), (by_typing, 4)])
async def test_calls_a_move(night, busy, game, move, most):
    """Four players with a DM each, at a table whose first tokens have died."""
    players = await night.deal(game, 4, timer=0)
    await night.wait(16 * 60)
    await play_out(night, players, move, until=lambda: night.table.moves >= 12)
    log, counts = night.env.http_requests, []

    async def counting(player):
        setting_up = getattr(night.table.state, "phase", "") == "show"
        before = len(log)
        moved = await move(player)
        if moved and not setting_up:
            made = [one for one in log[before:] if (one.json or {}).get("type") != AUTOCOMPLETE]
            counts.append((len(made), sum(one.path.startswith("/channels") for one in made)))
        return moved

    await play_out(night, players, counting, until=lambda: len(counts) >= 50)

    calls, limited = map(mean, zip(*counts, strict=True))
    print(f"{game}: {calls:.2f} calls a move, {limited:.2f} toward the global limit")
    assert len(counts) > 20 and calls <= most
    assert move is by_typing or limited <= 1.1


async def test_calls_a_claim_and_a_belief(night, busy):
    hands = ("3c 4c 5c 6c", "3d 4d 5d 6d", "3h 4h 5h 6h", "3s 4s 5s 6s")
    ann, bob, cat, dan = await positions.valepaska(night, *hands, timer=0)

    async def calls(doing):
        before = len(night.env.http_requests)
        await doing
        return sum("/members/" not in one.path for one in night.env.http_requests[before:])

    assert await calls(ann.tap(ann.panel, ann.panel.labels[0])) == 5
    assert await calls(cat.tap(cat.panel, "Believe")) == 1
    assert await calls(dan.tap(night.board, "Believe")) == 1
    assert await calls(night.wait(6)) == 0
    assert await calls(bob.tap(bob.panel, bob.panel.labels[0])) == 5
    await night.wait(2)
    assert await calls(ann.slash("believe")) == 1


async def test_nothing_counts_toward_the_global_limit_while_players_tap_the_board(night):
    players = await night.deal("leader", 4, timer=0)
    for player in players:
        await player.slash("preferences", no_dms=True, no_pings=True)
    await night.wait(16 * 60)
    for player in players:
        await player.tap(night.board, "My hand")
    calls = len(night.env.http_requests)
    await play_out(night, players, by_taps, until=lambda: night.table.moves >= 20)
    assert not [one for one in night.env.http_requests[calls:] if one.path.startswith("/channels")]


@pytest.mark.parametrize(("times", "closed"), [(1, False), (None, True)])
async def test_a_table_closes_only_when_discord_refuses_its_board_twice(night, times, closed):
    ann, *_ = await positions.leader(night, *SEVENS)
    board = f"/channels/{night.channel.id}/messages/*"
    night.env.inject_error("PATCH", board, status=403, code=50001, times=times)
    await ann.slash("play", cards="7c")
    await night.wait(1)
    assert (night.table is None) == closed
    assert ("Ann played" in night.board.text) != closed
