import json
import re
from collections import Counter
from random import Random

import pytest

from bot.engine.cards import card_name, rank_of
from bot.engine.game import Level
from bot.tables.commands import Tap
from bot.tables.replay import finished_game
from bot.ui.controls import control_id
from tests.cogs.ledgers import another_server, attached, press, refused, walkover


async def played(night, game, **options):
    """A whole game of three, and each seat's hand at the deal."""
    await night.deal(game, 3, timer=0, **options)
    table, random = night.table, Random(0)
    dealt = hands_at(table, table.state)
    while table.is_open:
        seat = table.prompts[0].seat
        move = table.game.choose(table.game.view(table.state, seat), Level.NORMAL, random).move
        table = await night.submit(table.id, Tap(table.seats[seat].user, move, None))
    await night.env.settle()
    return await finished_game(night.services.registry.store, table.id, table.guild), dealt


def hands_at(table, state):
    return [sorted(map(card_name, table.game.view(state, seat).hand)) for seat in range(3)]


def open_hands(replay):
    lines = replay.alt.splitlines()[:3]
    return [sorted(re.findall(r"(?:10|\w)[♣♦♥♠]|JK", line)) for line in lines]


def step_of(replay):
    return tuple(map(int, re.search(r"step (\d+) of (\d+)", replay.text).groups()))


async def skip_through(night, replay, label):
    """What every stop says."""
    stops = []
    while label in replay.labels:
        await night.wait(1)
        stops.append((await night.dan.tap(replay, label)).text)
    return stops


@pytest.mark.parametrize("game", ["leader", "valepaska", "burnout"])
async def test_anyone_can_step_through_a_game_with_every_hand_open(night, game):
    finished, dealt = await played(night, game, preset="quick")
    table = finished.table
    positions = [hands_at(table, frame.state) for frame in finished.frames()]
    changes = [hands for at, hands in enumerate(positions[1:]) if hands != positions[at]]

    replay = await press(night.dan, night.board, "replay")
    assert replay.private and open_hands(replay) == dealt and "Back" not in replay.labels
    await night.dan.tap(replay, "Next")
    assert open_hands(replay) == changes[0] and step_of(replay)[0] == 2
    await night.restart()
    await night.dan.tap(replay, "Back")
    assert open_hands(replay) == dealt
    await night.dan.tap(replay, "End")
    assert open_hands(replay) == hands_at(table, table.state) and "Next" not in replay.labels
    assert step_of(replay)[1] > len(changes)

    export = await press(night.dan, replay, "export")
    data = json.loads(attached(export)[1])
    assert export.private and len(data["moves"]) == table.moves
    assert [sorted(player["dealt"]) for player in data["players"]] == dealt


async def test_burnout_by_rounds_and_with_its_draws(night):
    finished, _ = await played(night, "burnout", limit=71, stake=0, reentries=0)
    replay = await night.dan.slash("replay")
    await night.dan.tap(replay, "Next")
    assert "drew a card" in (await night.dan.tap(replay, "Next")).text

    assert len(await skip_through(night, replay, "Next round")) == finished.table.state.round > 1
    assert (
        len(await skip_through(night, replay, "Previous round")) == finished.table.state.round - 1
    )


async def test_valepaska_by_doubts_and_its_recap(night):
    finished, _ = await played(night, "valepaska", preset="quick")
    events = [event for frame in finished.frames() for event in frame.events]
    plays = [(seat, move) for seat, move in finished.moves if move.verb == "play"]
    lies = Counter(seat for seat, move in plays if {*map(rank_of, move.cards)} != {move.rank})

    more = await night.dan.tap(night.board, "More")
    recap = re.findall(r"(\w+) lied (\d+) times? and got away with (\d+)", more.text)
    assert {name: int(told) for name, told, _ in recap} == {
        night.players[seat].name: told for seat, told in lies.items()
    }
    caught = sum(event.kind == "caught" for event in events)
    assert sum(int(unpunished) for *_, unpunished in recap) == lies.total() - caught

    replay = await night.dan.slash("replay")
    assert "Face down: `" in (await night.dan.tap(replay, "Next")).text
    doubts = caught + sum(event.kind == "cleared" for event in events)
    assert len(await skip_through(night, replay, "Next doubt")) == doubts > 0


async def test_nothing_of_a_game_without_a_result_can_be_replayed_or_exported(night):
    finished = await walkover(night, night.ann, night.bob)
    replay = await night.ann.slash("replay")
    await night.open("burnout", 2)
    number = night.table.id

    for next_stage in ((night.ann, "start"), (night.admin, "end"), None):
        assert refused(await night.ann.slash("replay", table=number))
        for action in ("replay", "export"):
            answer = await night.ann.tap_old(replay, control_id(action, number))
            assert refused(answer) and not answer.stored.attachments
        assert await night.ann.suggest("replay", "table") == [finished]
        if next_stage:
            await next_stage[0].slash(next_stage[1])


async def test_another_servers_game_is_out_of_reach(night):
    number = await walkover(night, night.ann, night.bob)
    there, ann = await another_server(night, night.ann)
    message = await ann.slash("rankings", where=there)

    assert refused(await ann.slash("replay", where=there))
    assert refused(await ann.slash("replay", where=there, table=number))
    assert not await ann.member.autocomplete(there, "replay", "table", "")
    for action in ("replay", "export"):
        assert refused(await ann.tap_old(message, control_id(action, number)))


async def test_one_damaged_game_does_not_hide_the_others(night):
    whole, damaged = [await walkover(night, night.ann, night.bob) for _ in range(2)]
    await night.services.database.run("UPDATE tables SET snapshot = '{}' WHERE id = ?", damaged)

    assert await night.ann.suggest("replay", "table", "bob") == [whole]
    assert refused(await night.ann.slash("replay", table=damaged))
