"""A first match of Russian Burnout, in six taps: its last two rounds."""

from bot.engine.cards import without
from bot.engine.game import Move
from bot.engine.notation import read_cards
from bot.games.burnout.match import PACK
from bot.games.burnout.state import DONE, DRAW, REENTER, Phase, Rules, Standing, State
from bot.ui.language import N_
from bot.ui.presenter import Course, Cue

_RULES = Rules()
_HANDS = (
    read_cards("5d 6d 7c 8c 8s 9c jd jh qc ks"),
    read_cards("2c 2d 2h 5s 6s 7s 10c 10d 10s kh"),
    read_cards("ac 2c 3c 6h 9d 9h 9s qd qh qs"),
)
_TURNED, *_NEXT = read_cards("4s js 3h 3d 4h 10h")


def _discard(card: str) -> Move:
    return Move("discard", read_cards(card))


COURSE = Course(
    _RULES,
    State(
        _RULES,
        tuple(Standing(_RULES.stake, total) for total in (45, 44, 47)),
        computers=(1, 2),
        round=3,
        starter=2,
        hands=_HANDS,
        laid=(None,) * 3,
        stock=(*_NEXT, *without(PACK, (_TURNED, *_NEXT, *sum(_HANDS, ())))),
        turned=_TURNED,
        turn=0,
        steps=1,
        turns=1,
        phase=Phase.DRAW,
    ),
    (
        Cue(
            0,
            DRAW,
            N_("Loose cards are a **penalty**, which would take your 45 points **over** 51. Draw."),
        ),
        Cue(
            0,
            _discard("ks"),
            N_("A **meld** is free: 3 or more of a rank, or in a row in one suit. Discard `K♠`."),
            N_("A loose J, Q or K costs 10 points. Start with your king: discard `K♠`."),
        ),
        Cue(1, DRAW),
        Cue(1, _discard("kh")),
        Cue(2, DRAW),
        Cue(2, _discard("6h")),
        Cue(
            0,
            DRAW,
            N_("A loose card costs its number; J, Q or K 10; an ace 11. Now draw again."),
        ),
        Cue(
            0,
            _discard("qc"),
            N_(
                "Fours and jokers are **wild**: they fill any gap, but cost 20 loose. Discard `Q♣`."
            ),
            N_("Keep your melds, and lose the loose card that costs most: `Q♣`."),
        ),
        Cue(1, DRAW),
        Cue(1, _discard("3h")),
        Cue(
            0,
            REENTER,
            N_("Your penalty took you past 51: you **burned**. Re-enter, with practice chips."),
            N_("Staying out would end your match. Your own chips are not touched, so re-enter."),
        ),
        Cue(1, DONE),
        Cue(2, DONE),
        Cue(
            0,
            _discard("10h"),
            N_("A lucky deal! With ten cards in melds, you **go out** and end the round."),
            N_("Only `10♥` leaves all ten cards in melds. Discard it to go out."),
        ),
    ),
    N_("That is the whole game. The last one who has not burned takes the pot."),
    seed="lesson 221",
)
