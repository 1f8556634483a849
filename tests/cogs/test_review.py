import asyncio
import multiprocessing
import os
import re
from random import Random

import pytest

from bot.engine.cards import card_name
from bot.engine.game import Level, Move
from bot.engine.refusal import Refusal
from bot.games.valepaska.rules import Valepaska
from bot.history.review import decisions, review
from bot.history.reviewer import Reviewer
from bot.storage import personal
from bot.tables.commands import Tap
from bot.tables.replay import finished_game
from bot.tables.workers import Workers
from bot.ui.controls import control_id
from tests.cogs.ledgers import another_server, press, refused, walkover
from tests.games.valepaska.positions import position
from tests.players import by_taps, play_out
from tests.solo.playing import play_on, table_of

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


async def discard(player, puzzle, card):
    if card_name(card) not in puzzle.labels and "Other…" in puzzle.labels:
        await player.tap(puzzle, "Other…")
    await player.tap(puzzle, card_name(card))


async def test_each_mistake_is_a_puzzle_and_then_its_answer(night):
    ann, game = night.ann, await blundered(night)
    found = review(game, ANN)
    (first, worst), (second, next_worst), *_ = found.mistakes
    assert worst.loss >= next_worst.loss

    page = await press(ann, night.board, "review")
    assert page.private and f"{len(found.mistakes)} clear mistakes" in page.text
    assert f"sound: {found.sound} of your {found.choices} real choices" in page.text
    assert "Only the end" not in page.text

    await ann.tap(page, "Find a better move")
    held = re.findall(r"(?:10|\w)[♣♦♥♠]|JK", page.alt.partition("Your hand")[2])
    assert sorted(held) == sorted(map(card_name, first.view.hand))
    assert f"You discarded `{card_name(first.move.cards[0])}`" in page.text
    assert "💡" not in page.text and "Arrange" not in page.labels

    await discard(ann, page, first.move.cards[0])
    assert "Try another move" in page.text and "💡" not in page.text
    await night.restart()
    await discard(ann, page, better := worst.better.move.cards[0])
    assert "Yes, that is better" in page.text and f"Discard `{card_name(better)}`" in page.text
    assert f"gains {round(worst.loss)} points on each rival" in page.text

    await ann.tap(page, "Next")
    await ann.tap(page, "Show answer")
    assert f"Mistake 2 of {len(found.mistakes)}" in page.text and "Yes" not in page.text
    assert f"You discarded `{card_name(second.move.cards[0])}`" in page.text
    await ann.tap(page, "Back")
    assert "clear mistakes" in page.text

    for gone in (
        control_id("review", game.table.id, 999),
        control_id("review_answer", game.table.id, 9999),
    ):
        assert "clear mistakes" in (await ann.tap_old(page, gone)).text
    assert "did not play" in (await press(night.dan, night.board, "review")).text


async def test_sound_play_gets_its_best_move_and_its_share_on_the_players_own_page(night):
    bob, found = night.bob, review(await blundered(night), BOB)
    assert "🎯" not in (await bob.slash("stats")).text

    page = await bob.slash("review")
    assert "No clear mistake" in page.text and "**100%** sound" in page.text
    assert page.labels == ["See my best move"]
    await bob.tap(page, "See my best move")
    assert f"Discard `{card_name(found.best[0].move.cards[0])}`" in page.text and page.alt

    await night.ann.slash("review")
    assert "Russian Burnout: 100%" in (await bob.slash("stats")).text
    assert "🎯" not in (await night.ann.slash("stats", player=bob.member)).text
    assert "🎯" not in (await bob.slash("stats", share=True)).text

    database = night.services.database
    (kept,) = (await personal.gather(database, bob.id))["reviews"]
    assert (kept["sound"], kept["choices"]) == (found.sound, found.choices)
    table = (await record(night, kept["table"])).table
    await night.services.registry.forget(bob.id)
    await night.bot.history.store.keep_review(bob.id, table, 5, 5)
    assert await database.run("SELECT user FROM reviews") == [(night.ann.id,)]


async def test_the_page_lists_the_latest_shares_in_the_order_of_play(night):
    tables = [await walkover(night, night.ann, night.bob) for _ in range(3)]
    for number, sound in zip(reversed(tables), (9, 7, 5), strict=True):
        table = (await record(night, number)).table
        await night.bot.history.store.keep_review(night.ann.id, table, sound, 10)
    assert "50 → 70 → 90% sound" in (await night.ann.slash("stats")).text


async def test_a_bluff_is_picked_on_a_puzzle_as_on_a_panel(night, monkeypatch):
    """The deal is replaced by a position in which Ann could go out truthfully, and lies."""
    start = position("9c 9d", ("5c 5d kd", "kc kh ks"), on="8", first_out=True)
    monkeypatch.setattr(Valepaska, "deal", lambda *_: (start, ()))
    monkeypatch.setattr(Workers, "run", lambda _, job, *given: asyncio.to_thread(job, *given))
    ann, *_ = await night.deal("valepaska", 3, first_out=True, timer=0)
    await ann.slash("play", cards="9c 9d", claim="k")
    while (table := night.table) and table.is_open:
        seat = table.prompts[0].seat
        move = hard(table, table.game.view(table.state, seat))
        await night.submit(table.id, Tap(table.seats[seat].user, move, None))
        await night.env.settle()

    page = await ann.slash("review")
    assert "1 clear mistake" in page.text
    await ann.tap(page, "Find a better move")
    for claim, said in (("Q", "Try another move"), ("9", "Yes, that is better")):
        await ann.choose(page, page.controls("review_try")[-1], "9c", "9d")
        assert "What do you call" in page.text
        await ann.tap(page, claim)
        assert said in page.text
    assert "they are your last cards" in page.text and "gains about" in page.text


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
    page = await night.ann.slash("review")
    assert "too few real choices" in page.text and "mistake" not in page.text


async def test_a_private_game_is_reviewed_by_its_player_alone(night):
    ann = night.ann
    panel = await ann.slash("burnout", where="dm", preset="quick", limit=21, computers=1)
    number = table_of(ann).id
    assert refused(await ann.slash("review", where="dm", table=number))
    await play_on(ann, panel)

    answer = await ann.tap(panel, "Review")
    assert "real choice" in answer.text and "Game over" in panel.text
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


async def test_a_review_that_runs_out_of_time_says_so(night, monkeypatch):
    monkeypatch.setattr("bot.history.reviewer.MOST_SECONDS", 0)
    await blundered(night)
    assert "Only the end" in (await night.ann.slash("review")).text


async def test_a_review_of_only_the_end_leaves_no_share_on_the_page(night, monkeypatch):
    monkeypatch.setattr("bot.history.review.MOST_MOVES", 5)
    monkeypatch.setattr("bot.history.review.FEWEST_CHOICES", 1)
    monkeypatch.setattr(Workers, "run", lambda _, job, *given: asyncio.to_thread(job, *given))
    await blundered(night)
    page = await night.bob.slash("review")
    assert "Only the end" in page.text and "sound:" in page.text
    assert "🎯" not in (await night.bob.slash("stats")).text


async def test_reviews_give_way_to_play(night, monkeypatch):
    monkeypatch.undo()
    game = await record(night, await walkover(night, night.ann, night.bob))
    others, reviewer = set(multiprocessing.active_children()), Reviewer(night.bot.history.store)
    await reviewer.review(game, night.ann.id)
    (worker,) = set(multiprocessing.active_children()) - others
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) > min(os.nice(0), 18)
    reviewer.close()
