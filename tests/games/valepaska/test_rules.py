from dataclasses import replace

import pytest

from benchmarks.habits.matches import POOLS
from bot.cli.match import computer, play_match, standings
from bot.engine.cards import ACE, TEN, THREE
from bot.engine.game import Level, Lineup, Move, Prompt, Wait
from bot.engine.notation import read_cards, read_rank
from bot.games import game_of
from bot.games.valepaska.state import BELIEVE, DOUBT, LADDER, PASS, Phase, Rules
from tests.games.valepaska.positions import CHANCE, GAME, A, B, C, D, after, position, refusal


def race():
    return replace(position("3c 4c"), phase=Phase.RACE, plays=0)


def sizes(state):
    return GAME.board(state).sizes


def claims(state):
    return GAME.board(state).claims


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_deal(seats):
    state, _ = GAME.deal(Rules(), Lineup(seats, dealer=0), CHANCE)
    assert (sizes(state), len(state.stock)) == ((5,) * seats, 52 - 5 * seats)
    assert all(GAME.view(state, seat).may_play for seat in range(seats))


def test_the_presets():
    assert GAME.presets["quick"] == {"refill": False}
    finnish = {"burner_leads", "truthful_leads", "four_burns", "courts_on_seven", "may_draw"}
    assert GAME.presets["finnish"] == dict.fromkeys(finnish, True)


class TestOpening:
    def test_the_first_to_claim_threes_opens_truthfully_or_not(self):
        assert refusal(race(), "C 6c as 6") == "claim_forbidden"
        state = after(race(), "C 6c as 3")
        assert (state.claim.seat, state.turn) == (C, D)
        assert refusal(state, "A 3c as 3") == "not_your_turn"

    def test_an_opening_sent_before_the_first_was_shown_has_crossed_it(self):
        state = after(race(), "C 6c as 3")
        assert GAME.crossing(state, Move("play", read_cards("6d"), THREE)) == 0
        assert GAME.crossing(state, Move("play", read_cards("6d"), 6)) is None

    @pytest.mark.parametrize(("timer", "seconds"), [(0, 30), (60, 30), (100, 50)])
    def test_the_race_lasts_30_seconds_or_half_the_timer(self, timer, seconds):
        prompts = GAME.prompts(race(), timer)
        assert [(one.wait, one.default, one.seconds) for one in prompts] == [
            (Wait.WINDOW, PASS, seconds)
        ] * 4

    def test_then_the_dealers_left_must_open(self):
        state, _ = GAME.deal(Rules(), Lineup(3, dealer=B), CHANCE)
        state = after(state, "A pass", "B pass", "C pass")
        assert (GAME.prompts(state, 60), claims(state)) == ((Prompt(C),), (THREE,))
        assert refusal(state, "C pass") == "no_passing"


class TestClaims:
    @pytest.mark.parametrize(
        ("on", "options", "ranks"),
        [
            ("3", {}, "3 4 5 6 7 8 9 10 2"),
            ("7", {}, "7 8 9 10 2"),
            ("8", {}, "8 9 10 j q k 2"),
            ("j", {}, "j q k a 2"),
            ("k", {}, "k a 2"),
            ("2", {}, "2"),
            (None, {}, "3 4 5 6 7 8 9 10 j q k a 2"),
            ("7", {"courts_on_seven": True}, "7 8 9 10 j q k 2"),
            ("6", {"courts_on_seven": True}, "6 7 8 9 10 2"),
        ],
    )
    def test_what_follows(self, on, options, ranks):
        assert claims(position("4c", on=on, **options)) == tuple(map(read_rank, ranks.split()))

    @pytest.mark.parametrize(
        ("move", "reason"),
        [
            ("A 4c as j", "claim_forbidden"),
            ("A 4c as 4", "claim_forbidden"),
            ("A 4c 4d 4h 4s 9c as 9", "one_to_four"),
            ("A  as 9", "one_to_four"),
            ("A 9c 9c as 9", "not_held"),
            ("A pass", "no_passing"),
            ("A draw", "no_drawing"),
            ("B 5c as 9", "not_your_turn"),
            ("B doubt", "no_claim"),
        ],
    )
    def test_refusals_on_a_seven(self, move, reason):
        assert refusal(position("4c 4d 4h 4s 9c", on="7"), move) == reason


class TestBurning:
    def test_a_ten_that_stands_burns_and_bars_tens_for_one_play(self):
        state = after(position("10c 4c", on="8"), "A 10c as 10", "wait")
        assert (state.pile, state.burned, state.turn) == ((), read_cards("3s 10c"), B)
        assert set(LADDER) - set(claims(state)) == {TEN}
        assert refusal(state, "C doubt") == "no_claim"
        assert TEN in claims(after(state, "B 5c as 5", "wait"))

    def test_so_does_an_ace_even_a_false_one(self):
        state = after(position("9c 4c", on="q"), "A 4c as a", "wait")
        assert (state.pile, set(LADDER) - set(claims(state))) == ((), {ACE})

    def test_a_doubted_ten_never_burns(self):
        state = after(position("10c 4c", on="8"), "A 10c as 10", "C doubt")
        assert (sizes(state), state.burned) == ((1, 3, 5, 3), ())
        assert (state.turn, claims(state)) == (B, LADDER)

    def test_burner_leads_any_rank(self):
        state = after(position("10c 4c", on="8", burner_leads=True), "A 10c as 10", "wait")
        assert (state.turn, claims(state)) == (A, LADDER)

    def test_a_burner_who_is_out_passes_the_lead_on(self):
        state = after(position("10c", on="8", burner_leads=True), "A 10c as 10", "wait")
        assert (state.out, state.turn) == ((A,), B)

    @pytest.mark.parametrize(
        ("rank", "four_burns", "burns"),
        [("9", True, True), ("9", False, False), ("2", True, False)],
    )
    def test_four_in_a_row(self, rank, four_burns, burns):
        state = position("4c 4d 4h", on=rank, four_burns=four_burns)
        state = after(state, f"A 4c 4d as {rank}", "wait", f"B 5c as {rank}")
        assert GAME.prompts(state, 60)[0].seconds == (12 if burns else 6)
        state = after(state, "wait")
        assert (not state.pile, read_rank(rank) not in claims(state)) == (burns, burns)

    def test_another_rank_starts_the_row_again(self):
        state = after(position("4c 4d 4h 4s", on="8", four_burns=True), "A 4c 4d 4h as 9")
        assert not state.claim.burns


class TestDoubting:
    def test_one_card_of_another_rank_makes_a_lie(self):
        state = after(position("9c 9d 4c 7c", on="8"), "A 9c 9d 4c as 9", "D doubt")
        assert (state.hands[A], state.turn) == (read_cards("3s 4c 7c 9c 9d"), B)
        assert GAME.board(state).reveal.cards == read_cards("4c 9c 9d")

    def test_a_card_that_was_legal_is_still_a_lie(self):
        assert after(position("10c 4c", on="8"), "A 10c as 9", "B doubt").reveal.lie

    def test_the_first_doubt_counts(self):
        state = after(position("9c 4c", on="8"), "A 9c as 9")
        assert refusal(state, "A doubt") == "own_claim"
        assert refusal(after(state, "C doubt"), "B doubt") == "no_claim"

    @pytest.mark.parametrize(
        ("hand", "play", "leader"), [("9c 4c", "9c", A), ("9c 4c", "4c", B), ("9c", "9c", B)]
    )
    def test_truthful_leads(self, hand, play, leader):
        state = position(hand, on="8", truthful_leads=True)
        assert after(state, f"A {play} as 9", "C doubt").turn == leader

    @pytest.mark.parametrize(
        ("hand", "play", "doubter", "leader", "in_revision_1"),
        [
            ("9c 4c", "9c", B, C, C),
            ("9c 4c", "9c", C, B, D),
            ("9c 4c", "9c", D, B, A),
            ("9c 4c", "4c", B, B, B),
            ("9c 4c", "4c", C, B, B),
            ("9c", "9c", B, C, C),
            ("9c", "9c", D, B, B),
        ],
    )
    def test_a_doubt_costs_nobody_else_a_turn(self, hand, play, doubter, leader, in_revision_1):
        state = after(position(hand, on="8"), f"A {play} as 9")
        now, events = GAME.apply(state, doubter, DOUBT, CHANCE)
        assert now.turn == leader
        assert [one.seat for one in events if one.kind == "missed_turn"] == (
            [B] if leader == C else []
        )
        assert game_of(GAME.key, 1).apply(state, doubter, DOUBT, CHANCE)[0].turn == in_revision_1

    def test_one_who_always_doubts_does_not_choose_the_winner(self):
        players = [POOLS[GAME.key]["normal/always"], *[computer(GAME, Level.NORMAL)] * 2]
        _, second, third = standings(play_match(GAME, Rules(refill=False), players, 90, 0))
        assert min(second.first.count, third.first.count) > 25

    def test_the_record_counts_bluffs_that_got_through_and_right_doubts(self):
        state = after(position("4c 4d", on="8"), "A 4c as 9", "wait", "B 5c as 9", "A doubt")
        assert GAME.board(state).tallies == ()
        assert GAME.feats(state, A) == {"bluffs": 1, "right_doubts": 1}
        assert GAME.feats(state, B) == {"bluffs": 0, "right_doubts": 0}


class TestDrawing:
    HAND, STOCK = "4c 4d 9c 9d kc", "ac ad ah"

    def test_a_player_refills_once_the_claim_is_settled(self):
        state = after(position(self.HAND, on="8", stock=self.STOCK), "A 9c 9d as 9", "wait")
        assert sizes(state)[A] == 3
        for settling in ("B 5c as 9", "C doubt"):
            assert after(state, settling).hands[A] == read_cards("ac ad 4c 4d kc")

    def test_a_liar_takes_the_pile_before_any_refill(self):
        state = after(position(self.HAND, on="8", stock=self.STOCK), "A 4c 4d as 9", "B doubt")
        assert (sizes(state)[A], len(state.stock)) == (6, 3)

    @pytest.mark.parametrize(("stock", "refill", "size"), [("ac", True, 4), ("ac", False, 3)])
    def test_only_while_there_is_a_stock_in_use(self, stock, refill, size):
        state = position(self.HAND, on="8", stock=stock, refill=refill)
        assert sizes(after(state, "A 9c 9d as 9", "B doubt"))[A] == size

    def test_may_draw_takes_a_card_and_passes(self):
        state = after(position("4c", on="8", stock=self.STOCK, may_draw=True), "A draw")
        assert (state.hands[A], state.turn, state.top) == (read_cards("ac 4c"), B, 8)

    @pytest.mark.parametrize(("stock", "refill"), [("", True), ("ac", False)])
    def test_or_the_pile_when_no_stock_is_in_use(self, stock, refill):
        state = after(position("4c", on="8", stock=stock, refill=refill, may_draw=True), "A draw")
        assert (state.hands[A], state.turn, claims(state)) == (read_cards("3s 4c"), B, LADDER)
        assert refusal(state, "B draw") == "must_lead"


class TestGoingOut:
    def test_a_false_last_card_that_nobody_doubts(self):
        state = after(position("4c", on="8"), "A 4c as k", "wait")
        assert (state.out, state.turn, claims(state)) == ((A,), B, (13, 1, 2))
        assert refusal(state, "C doubt") == "no_claim"
        assert refusal(after(state, "B 5c as k"), "A doubt") == "already_out"

    def test_a_true_last_card_that_is_doubted(self):
        state = after(position("9c", on="8"), "A 9c as 9", "B doubt")
        assert (state.out, sizes(state), state.turn) == ((A,), (0, 5, 3, 3), C)

    def test_a_false_last_card_that_is_doubted(self):
        assert after(position("4c", on="8"), "A 4c as 9", "B doubt").out == ()

    def test_a_lead_passes_over_one_who_is_out(self):
        assert after(position("9c", on="8"), "A 9c as 9", "D doubt").turn == B

    def test_the_last_one_holding_cards_loses(self):
        state = after(position("9c", ("9d", "4c"), on="8"), "A 9c as 9", "wait", "B 9d as 9")
        assert refusal(state, "C 4c as 9") == "last_word"
        assert GAME.places(after(state, "wait")) == (1, 2, 3)

    def test_first_out_places_the_rest_by_fewest_cards(self):
        state = after(position("9c", on="8", first_out=True), "A 9c as 9", "C doubt")
        assert GAME.places(state) == (1, 2, 4, 2)

    @pytest.mark.parametrize(("end", "places"), [("wait", (1, 2, 2, 2)), ("B doubt", (4, 1, 1, 1))])
    def test_the_400th_play_is_settled_and_ends_the_game(self, end, places):
        state = after(replace(position("4c 4d 4h", on="8"), plays=399), "A 4c as 9")
        assert GAME.places(state) is None
        assert GAME.places(after(state, end)) == places


class TestWindow:
    @pytest.fixture
    def claimed(self):
        return after(position("9c 4c", on="8"), "A 9c as 9")

    @pytest.mark.parametrize(
        ("move", "timer", "doubt_seconds", "seconds"),
        [
            ("A 9c as 9", 0, None, 6),
            ("A 9c as 9", 60, None, 6),
            ("A 9c as 9", 300, None, 30),
            ("A 9c as 9", 300, 3, 3),
            ("A 9c as 10", 60, None, 12),
            ("A 9c 4c as 9", 60, 5, 10),
            ("A 9c 4c as 10", 60, None, 12),
        ],
    )
    def test_its_length(self, move, timer, doubt_seconds, seconds):
        state = after(position("9c 4c", on="8", doubt_seconds=doubt_seconds), move)
        prompts = [(one.seat, one.default, one.seconds) for one in GAME.prompts(state, timer)]
        assert prompts == [(seat, BELIEVE, seconds) for seat in (B, C, D)]
        assert GAME.moment(state).from_shown

    def test_it_closes_when_all_have_believed_and_only_then_does_the_turn_start(self, claimed):
        state = after(claimed, "D believe", "B believe")
        assert GAME.moment(state) == GAME.moment(claimed)
        assert refusal(state, "B believe") == "already_believed"
        state = after(state, "C believe")
        assert GAME.prompts(state, 60) == (Prompt(B),)
        assert GAME.moment(state).phase != GAME.moment(claimed).phase

    def test_the_next_move_is_held_and_looks_like_a_belief(self, claimed):
        held, events = GAME.apply(claimed, B, Move("play", read_cards("5c"), 9), CHANCE)
        believed = after(claimed, "B believe")
        assert events == ()
        assert GAME.prompts(held, 60) == GAME.prompts(believed, 60)
        assert all(GAME.view(held, seat) == GAME.view(believed, seat) for seat in (A, C, D))
        assert refusal(held, "B 5d as 9") == "already_held"
        assert after(held, "wait").claim.seat == B

    def test_a_doubt_hands_a_held_move_back(self, claimed):
        state = after(claimed, "B 5c as 9", "C doubt")
        assert (state.hands[B], GAME.view(state, B).held) == (claimed.hands[B], None)

    def test_a_held_move_is_judged_as_if_the_claim_stood(self):
        state = after(position("10c 4c", on="8", may_draw=True), "A 10c as 10")
        assert refusal(state, "B 10d as 10") == "claim_forbidden"
        assert refusal(state, "B draw") == "must_lead"
        assert after(state, "B 5c as 5", "wait").pile == read_cards("5c")

    def test_one_who_believed_can_doubt_until_the_next_move_lands(self, claimed):
        state = after(claimed, "wait")
        assert after(state, "C doubt").reveal.claim.seat == A
        assert after(state, "B 5c as 9", "C doubt").reveal.claim.seat == B
        assert GAME.moment(after(state, "B 5c as 9")).id != GAME.moment(state).id

    @pytest.mark.parametrize(
        ("moves", "seconds"),
        [
            (["A 9c as 9"], None),
            (["A 9c as 9", "wait", "B 5c as 9"], 2),
            (["A 9c as 9", "B 5c as 9", "wait"], 2),
            (["A 9c as 10", "B 5c as 5", "wait"], 2),
            (["A 9c 4c as 9", "B 5c as 9", "wait"], 2),
            (["A 9c as 10", "wait", "B 5c as 5"], None),
        ],
    )
    def test_a_typed_answer_may_cross_a_claim_that_replaced_an_open_one(self, moves, seconds):
        state = after(position("9c 4c", on="8"), *moves)
        assert GAME.crossing(state, DOUBT) == GAME.crossing(state, BELIEVE) == seconds
