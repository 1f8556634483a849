"""A game that shared code has never heard of, through the whole bot."""

from dataclasses import dataclass, replace

import pytest

from bot.engine.cards import HEARTS
from bot.engine.notation import read_cards
from bot.games import GAMES
from bot.tables.export import export
from bot.tables.reading import read_export
from bot.tables.replay import finished_game
from bot.tables.verify import Mismatch, verify
from bot.ui.text import player_counts
from cogs.games import game_cogs
from tests.games.eights.rules import Eights, State
from tests.players import by_taps, by_typing, play_out
from tests.positions import refused, rig


@pytest.fixture(autouse=True)
def _registered(fourth_game):
    """Before the bot is made."""


async def exported(night, table):
    game = await finished_game(night.services.registry.store, table, night.guild.id)
    return read_export(export(game).encode())


@pytest.mark.parametrize("move", [by_taps, by_typing])
async def test_a_whole_game_is_played_rated_replayed_and_verified(night, move):
    players = await night.deal("eights", 4, hand_size=4)
    assert len(night.ann.panel.hand) == 4

    await play_out(night, players, move)

    verify(await exported(night, 1))
    assert "Ann" in (await night.ann.slash("rankings", game="eights")).text
    assert "Crazy Eights" in (await night.ann.slash("replay")).text


async def test_computers_of_every_level_play_it(night):
    await night.ann.slash("eights", computers=1, level="hard", preset="quick", timer=0)
    await play_out(night, [night.ann], by_taps)
    assert night.over


async def test_the_shared_words_and_forms_know_it(night):
    await refused(night, night.ann.slash("hand"), "/leader", "/eights")
    assert "Crazy Eights" in (await night.ann.slash("help")).labels
    assert "2 or 4 players" in (await night.ann.slash("rules", game="eights")).text

    await night.open("eights", 1)
    form = await night.ann.tap(night.board, "House rules")
    assert all(menu["options"] for menu in form.parts(3))
    await night.ann.choose(form, form.parts(3)[0], "7")
    assert night.table.rules.hand_size == 7 and "Deal 7" in night.board.text


async def test_three_at_a_game_for_two_or_four_are_not_dealt(night):
    await night.open("eights", 3)
    assert "Needs 1 more player" in night.board.text
    await refused(night, night.ann.slash("start"), "1 more player")
    await night.ann.slash("end")

    await night.ann.slash("eights", computers=2)
    assert night.table.state is None


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ((4,), "4 players"),
        ((3, 4), "3 or 4 players"),
        (range(2, 6), "2 to 5 players"),
        ((2, 4, 6), "2, 4 or 6 players"),
    ],
)
def test_any_seat_counts_read_well(seats, words):
    assert player_counts(seats) == words


@pytest.mark.parametrize("typed", [True, False])
async def test_a_move_names_a_suit(night, typed):
    ann, _ = await night.deal("eights", 2)
    await rig(night, "8c 2d", "3h 4s", pile=read_cards("Ks"), turn=0)
    await refused(night, ann.slash("play", cards="8c"), "names a suit")
    await refused(night, ann.slash("play", cards="8c", claim="cups"), "“cups” as a suit")

    await (ann.slash("play", cards="8c", claim="Hearts") if typed else ann.tap(ann.panel, "8♣ → ♥"))

    assert night.table.state.suit == HEARTS and "Bob to play hearts" in night.board.text


async def test_an_export_holds_the_suits_that_were_named(night):
    for table in range(1, 20):
        await play_out(night, await night.deal("eights", 2, hand_size=7), by_taps)
        record = await exported(night, table)
        if named := [turn for turn in record.moves if turn.suit]:
            break
    verify(record)
    named[0].suit = "♥" if named[0].suit != "♥" else "♠"
    with pytest.raises(Mismatch, match="altered"):
        verify(record)


@dataclass(frozen=True, kw_only=True)
class LaterState(State):
    direction: int


class Widdershins(Eights):
    """A second revision: play goes the other way, and the state has another shape."""

    revision = 2
    earlier = (Eights(),)
    state_type = LaterState

    def deal(self, rules, lineup, chance):
        state, events = super().deal(rules, lineup, chance)
        return LaterState(**vars(state), direction=-1), events

    def apply(self, state, seat, move, chance):
        state, events = super().apply(state, seat, move, chance)
        return replace(state, turn=(seat + state.direction) % len(state.hands)), events


async def test_old_tables_and_exports_keep_their_rules_when_the_revision_is_raised(
    night, monkeypatch
):
    await play_out(night, await night.deal("eights", 4, preset="quick"), by_taps)
    finished, players = await exported(night, 1), await night.deal("eights", 4, timer=0)
    monkeypatch.setitem(GAMES, "eights", Widdershins())
    monkeypatch.setattr(game_cogs()[-1].presenter, "game", GAMES["eights"])
    await night.restart()

    async def next_seat_is_on_by():
        before = night.table.state.turn
        await by_taps(night.on_turn())
        return (night.table.state.turn - before) % 4

    assert await next_seat_is_on_by() == 1
    await play_out(night, players, by_taps)
    for player in players:
        await player.tap(night.board, "Rematch" if night.over else "Join")
    if night.table.state is None:
        await night.ann.slash("start")
    assert await next_seat_is_on_by() == 3
    await play_out(night, players, by_taps)

    records = [finished, *[await exported(night, table) for table in (1, 2, 3)]]
    assert [record.revision for record in records] == [1, 1, 1, 2]
    for record in records:
        verify(record)
    finished.revision = 2
    with pytest.raises(Mismatch, match="the rules refuse it"):
        verify(finished)


async def test_a_game_that_appraises_nothing_offers_no_review(night):
    await play_out(night, await night.deal("eights", 2, hand_size=4), by_taps)
    assert "Replay" in night.board.labels and "Review" not in night.board.labels
    await refused(night, night.ann.slash("review", table=1), "can't judge")
