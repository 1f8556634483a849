from bot.engine.cards import JOKER, holds, pack, without
from bot.engine.refusal import Refusal
from bot.engine.seats import next_in, places_by, places_by_shedding, round_from


def test_packs():
    assert len(set(pack())) == len(pack()) == 52
    assert (len(pack(2, 2)), pack(2, 2).count(JOKER)) == (106, 2)


def test_copies_of_a_card_are_counted():
    assert holds((4, 4, 5), (4, 4))
    assert not holds((4, 5), (4, 4))
    assert without((4, 4, 5), (4,)) == (4, 5)


def test_play_goes_round_the_seats_still_in():
    assert next_in(2, 4, out=(3, 0)) == 1
    assert round_from(2, 4, out=(3,)) == (2, 0, 1)


def test_equal_keys_share_a_place():
    assert places_by([5, 1, 5, 9]) == (2, 1, 2, 4)


def test_those_who_went_out_are_placed_before_the_smallest_hand():
    assert places_by_shedding((3, 0), [(), (4, 5), (), ()]) == (2, 4, 3, 1)


def test_a_refusal_keeps_cards_out_of_its_message():
    assert str(Refusal("not_held", hand=(28, 29))) == "not_held"
