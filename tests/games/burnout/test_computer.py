from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.engine.cards import card_name, card_names
from bot.engine.chance import Chance
from bot.engine.game import Choice, Level, Lineup
from bot.engine.notation import read_cards
from bot.engine.seats import put
from bot.games.burnout.computer import Reason, choose
from bot.games.burnout.reading import Stakes, live_cards
from bot.games.burnout.state import DECLINE, DONE, DRAW, REENTER, Rules
from tests.games.burnout.positions import (
    ABOUT_TO_GO_OUT,
    COSTING,
    GAME,
    arrange,
    discard,
    play,
    position,
    scored,
)

# Seven cards are melded. The kings are the way out, and the low cards the way to safety.
KINGS_OR_SAFETY = "7♣ 8♣ 9♣ 10♣ 6♦ 6♥ 6♠ K♦ K♥ 2♠ 3♦"


def choice(state, level, seat=0, seed=0):
    return choose(GAME.view(state, seat), level, Random(seed))


def thrown(state, level, seed=0):
    chosen = choice(state, level, seed=seed)
    return card_names(chosen.move.cards), chosen.reason


def facing(hand, discards="", rivals=1, **options):
    return replace(position(hand, *[COSTING[7]] * rivals, **options), discards=read_cards(discards))


def test_easy_throws_any_loose_card():
    cards = {thrown(facing(KINGS_OR_SAFETY), Level.EASY, seed)[0] for seed in range(40)}
    assert cards == {"K♦", "K♥", "2♠", "3♦"}


def test_normal_discards_for_the_lowest_penalty():
    assert thrown(facing(KINGS_OR_SAFETY), Level.NORMAL) == ("K♥", Reason.LOWEST_PENALTY)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("hand", [ABOUT_TO_GO_OUT, "5♣ 6♣ 7♣ 8♣ 9♣ 2♦ 2♥ 2♠ J♥ Q♥ K♥"])
def test_everyone_goes_out_when_they_can(level, hand):
    state = facing(hand)
    assert play(state, (0, choice(state, level).move)).shown[0].layout.penalty == 0


@pytest.mark.parametrize("level", Level)
def test_everyone_draws_and_says_done(level):
    assert choice(play(facing(KINGS_OR_SAFETY), (0, discard("2♠"))), level, 1).move == DRAW
    assert choice(scored([0, 0], [7]), level) == Choice(DONE, Reason.READY)


def test_hard_keeps_a_dear_pair_at_a_quiet_table():
    assert thrown(facing(KINGS_OR_SAFETY, "Q♣"), Level.HARD)[0] in ("2♠", "3♦")


def test_hard_breaks_the_pair_when_a_rival_throws_cheap_cards():
    card, reason = thrown(facing(KINGS_OR_SAFETY, "3♣"), Level.HARD)
    assert (card[0], reason) == ("K", Reason.DANGER)


def test_hard_breaks_the_pair_when_its_outs_are_gone():
    queens_gone = facing(KINGS_OR_SAFETY, "Q♣ Q♣ Q♠ Q♠ Q♦ Q♥ 6♣")
    assert thrown(queens_gone, Level.HARD) == ("3♦", Reason.NEARLY_OUT)
    kings_gone = facing(KINGS_OR_SAFETY, "K♣ K♣ K♠ K♠ K♦ K♥ 6♣")
    assert thrown(kings_gone, Level.HARD) == ("K♦", Reason.LOWEST_PENALTY)


def test_hard_breaks_the_pair_when_it_would_burn():
    assert thrown(facing(KINGS_OR_SAFETY, "6♣"), Level.HARD)[0][0] != "K"
    card, reason = thrown(facing(KINGS_OR_SAFETY, "6♣", totals=[36, 0]), Level.HARD)
    assert (card[0], reason) == ("K", Reason.STAYS_IN)


def test_hard_sheds_points_on_the_last_turn_of_a_round():
    state = replace(facing(KINGS_OR_SAFETY), reshuffled=True, stock=read_cards("K♣"))
    assert thrown(state, Level.HARD) == ("K♥", Reason.LOWEST_PENALTY)


def test_danger_is_read_from_each_rivals_own_discards():
    def danger(discards):
        return Stakes(GAME.view(facing(KINGS_OR_SAFETY, discards, rivals=2), 0)).danger

    assert danger("2♣ K♣ K♠") == danger("Q♣ K♣ K♠")
    assert danger("Q♣ K♣ K♠") < danger("2♣ K♣ Q♣ 2♦ K♠") < danger("2♣ K♣ Q♣ K♠ 2♦")


def test_live_cards_are_those_that_the_seat_has_not_seen():
    state = facing(KINGS_OR_SAFETY, "K♦ Q♣")
    live = {card_name(card): count for card, count in live_cards(GAME.view(state, 0)).items()}
    assert [live.get(name, 0) for name in ("K♦", "K♥", "Q♣", "4♦", "A♣")] == [0, 1, 1, 1, 2]

    again = replace(state, reshuffled=True, recycled=read_cards("K♦ J♣ J♣"))
    assert live_cards(GAME.view(again, 0)) == Counter(read_cards("J♣ J♣"))


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_stand_in_or_hint_does_not_give_the_best_layout_away(level):
    # The nine would go out, but only for one who has found the melds.
    state = facing(ABOUT_TO_GO_OUT, arranging="strict")
    card, reason = thrown(state, level)
    assert card in ("10♠", "J♠", "Q♠", "K♠")
    assert reason != Reason.GOES_OUT

    state = play(state, (0, arrange("5♣ 6♣ 7♣ | 7♣ 7♦ 7♥ | 10♠ J♠ 9♦ Q♠ K♠")))
    assert thrown(state, level) == ("9♦", Reason.GOES_OUT)


@pytest.mark.parametrize("level", Level)
def test_a_stand_in_or_a_hint_keeps_a_wild_that_its_owner_has_left_loose(level):
    state = play(facing("7♣ 8♣ 9♣ 10♣ 6♦ 6♥ 6♠ JK A♥ 2♠ 3♦"), (0, arrange("6♦ 6♥ 6♠")))
    assert thrown(state, level) == ("A♥", Reason.AS_IT_LIES)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
@pytest.mark.parametrize("stake", [0, 100])
def test_a_computer_reenters_while_the_pot_is_worth_the_fee(level, stake):
    state = scored([5, 10, 50], [8, 30], computers=(2,), stake=stake)
    assert choice(state, level, seat=2) == Choice(REENTER, Reason.WORTH_THE_FEE)

    dearer = put(state.standings, 2, replace(state.standings[2], reentries=2))
    assert choice(replace(state, standings=dearer), level, seat=2).move == DECLINE

    far_behind = scored([0, 40, 50], [11, 30], computers=(2,), stake=stake)
    assert choice(far_behind, level, seat=2) == Choice(DECLINE, Reason.FEE_TOO_HIGH)


def test_hard_always_comes_back_but_its_hint_counts_the_fee():
    for computers, move in (((2,), REENTER), ((), DECLINE)):
        far_behind = scored([0, 40, 50], [11, 30], computers=computers)
        assert choice(far_behind, Level.HARD, seat=2).move == move


def test_a_stand_in_never_spends_a_persons_chips_though_a_hint_may_advise_it():
    state = scored([5, 10, 50], [8, 30])
    assert choice(state, Level.NORMAL, seat=2) == Choice(DECLINE, Reason.NOT_MY_CHIPS)
    assert choice(state, Level.HARD, seat=2).move == REENTER


@pytest.mark.parametrize("seats", GAME.seats)
@pytest.mark.parametrize("rules", [Rules(stake=0), Rules(distinct_suits=True, arranging="strict")])
def test_hard_players_finish_a_match(seats, rules):
    chance, random = Chance.mix("hard", str(seats)), Random(0)
    state, _ = GAME.deal(rules, Lineup(seats, 0, tuple(range(seats))), chance)
    while prompts := GAME.prompts(state, 0):
        seat = prompts[0].seat
        move = choose(GAME.view(state, seat), Level.HARD, random).move
        state, _ = GAME.apply(state, seat, move, chance)
    assert 1 in GAME.places(state)
