from random import Random

from bot.engine.chance import Chance
from bot.engine.game import Level, Lineup
from bot.games import GAMES
from bot.games.valepaska.state import DOUBT
from bot.nights.games import rules_of
from bot.nights.night import Pace

GAMES_PLAYED = 200


def wins_of_the_seat_after_one_who_always_doubts(rules):
    game, wins = GAMES["valepaska"], 0
    for seed in range(GAMES_PLAYED):
        chance, random = Chance.mix(str(seed), "salt"), Random(seed)
        state, _ = game.deal(rules, Lineup(3, seed % 3), chance)
        while not (places := game.places(state)):
            seat, move = 0, DOUBT
            if not game.view(state, 0).may_doubt:
                seat = game.prompts(state, 30)[0].seat
                move = game.choose(game.view(state, seat), Level.NORMAL, random).move
            state, _ = game.apply(state, seat, move, chance)
        wins += places[1] == 1
    return wins / GAMES_PLAYED


def test_at_a_night_nobody_can_hand_valepaska_to_the_next_seat():
    game = GAMES["valepaska"]
    assert 0.4 < wins_of_the_seat_after_one_who_always_doubts(rules_of(game, Pace.BRISK)) < 0.6


async def test_nobody_can_turn_hints_on_at_a_nights_table(evening):
    players = await evening.begin(3, game="leader")
    (table,) = evening.tables
    for player in players:
        answer = await player.slash("hint")
        assert "has no hints" in answer.text and not answer.labels
        await player.tap_old(answer, f"cn1:allow_hints:{table.id}::")
    assert not evening.tables[0].hints_allowed
