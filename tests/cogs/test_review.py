import asyncio
import multiprocessing
import re
from random import Random

import pytest

from bot.engine.cards import card_name
from bot.engine.game import Level, Move
from bot.engine.refusal import Refusal
from bot.history.review import decisions, review
from bot.tables.commands import Tap
from bot.tables.replay import finished_game
from bot.ui.controls import control_id
from tests.alone.playing import play_on, table_of
from tests.cogs.ledgers import another_server, press, refused, walkover
from tests.players import by_taps, play_out

ANN, BOB = range(2)


def hard(table, view):
    return table.game.choose(view, Level.HARD, Random(0)).move


def throwing_wilds(table, view):
    wilds = [card for card in view.hand if view.board.melding.is_wild(card)]
    move = hard(table, view)
    melded = [card for card in view.hand if card not in view.layout.loose]
    return Move("discard", (*wilds, *melded, *view.hand)[:1]) if move.verb == "discard" else move


async def blundered(night):
    """Ann breaks up her hand, and Bob plays as hard does."""
    await night.deal("burnout", 2, stake=0, reentries=0, timer=0)
    table = night.table
    while table.is_open:
        seat = table.prompts[0].seat
        move = (throwing_wilds, hard)[seat](table, table.game.view(table.state, seat))
        table = await night.submit(table.id, Tap(table.seats[seat].user, move, None))
    await night.env.settle()
    return await record(night, table.id)


async def record(night, table):
    return await finished_game(night.services.registry.store, table, night.channel.guild.id)


async def test_the_result_leads_each_player_to_their_own_worst_decisions(night):
    game = await blundered(night)
    expected = review(game, ANN).mistakes
    assert len(expected) == 3

    page, gains = await press(night.ann, night.board, "review"), []
    for number, (decision, appraisal) in enumerate(expected, 1):
        assert page.private and f"Another way, {number} of 3" in page.text
        assert f"You discarded `{card_name(decision.move.cards[0])}`" in page.text
        assert f"Discard `{card_name(appraisal.better.move.cards[0])}`" in page.text
        held = re.findall(r"(?:10|\w)[♣♦♥♠]|JK", page.alt.partition("Your hand")[2])
        assert sorted(held) == sorted(map(card_name, decision.view.hand))
        gains.append(appraisal.loss)
        assert "may have been as good" in page.text and "gains" not in page.text
        if number == 2:
            await night.restart()
        if number < 3:
            await night.ann.tap(page, "Next")
    assert gains == sorted(gains, reverse=True) and page.labels == ["Back"]

    assert "No clear mistake" in (await night.bob.slash("review")).text
    assert "did not play" in (await press(night.dan, night.board, "review")).text


async def test_moves_that_a_timer_made_are_nobodys_mistakes(night):
    players = await night.deal("leader", 2, preset="quick", timer=30)
    number, sleeper = night.table.id, night.table.prompts[0].seat
    await night.wait(31)
    assert night.table.moves == 1
    await play_out(night, players, by_taps)

    game = await record(night, number)
    theirs = [at for at, (seat, _) in enumerate(game.moves) if seat == sleeper]
    assert theirs[0] == 0 and [one.number for one in decisions(game, sleeper)] == theirs[1:]


async def test_a_game_from_before_choices_were_recorded_blames_nobody(night):
    await blundered(night)
    await night.services.database.run("UPDATE moves SET move = json_remove(move, '$.chosen')")
    assert "no choice of yours" in (await night.ann.slash("review")).text


async def test_a_private_game_is_reviewed_by_its_player_alone(night):
    ann = night.ann
    panel = await ann.slash("burnout", where="dm", preset="quick", limit=21, computers=1)
    number = table_of(ann).id
    assert refused(await ann.slash("review", where="dm", table=number))
    await play_on(ann, panel)

    answer = await ann.tap(panel, "Review")
    assert "judged" in answer.text and "Game over" in panel.text
    assert (await ann.slash("review", where="dm")).text == answer.text
    assert await ann.suggest("review", "table") == [number]
    assert not await night.bob.suggest("review", "table")
    assert "No such game" in (await night.bob.slash("review", table=number)).text


async def test_the_default_is_ones_own_latest_game_in_this_server(night):
    assert "finished no game" in (await night.ann.slash("review")).text
    hers = await walkover(night, night.ann, night.bob)
    theirs = await walkover(night, night.cat, night.bob)
    mine = await night.ann.slash("review")
    assert f"Table {hers}" in mine.text
    assert await night.bob.suggest("review", "table") == [theirs, hers]

    there, ann = await another_server(night, night.ann)
    assert refused(await ann.slash("review", where=there))
    assert refused(await ann.slash("review", where=there, table=hers))
    assert refused(
        await ann.tap_old(await ann.slash("rankings", where=there), control_id("review", hers))
    )


async def test_one_person_has_one_place_in_the_queue_and_a_dead_worker_is_replaced(night):
    game, reviewer = await blundered(night), night.bot.history.reviewer
    others = set(multiprocessing.active_children())
    first = asyncio.create_task(reviewer.review(game, night.ann.id))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="reviews_busy"):
        await reviewer.review(game, night.ann.id)

    (worker,) = set(multiprocessing.active_children()) - others
    worker.kill()
    with pytest.raises(Refusal, match="interrupted"):
        await first
    assert await reviewer.review(game, night.ann.id) == review(game, ANN)


async def test_a_review_that_runs_out_of_time_says_so(night):
    game = await blundered(night)
    assert review(game, ANN).whole and not review(game, ANN, seconds=0).whole
