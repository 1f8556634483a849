"""A first game of Follow the Leader, in seven taps."""

from bot.engine.cards import RANKS
from bot.engine.game import Move
from bot.engine.notation import read_cards
from bot.games.leader.state import DRAW, Rules, State
from bot.ui.language import N_
from bot.ui.presenter import Course, Cue

_HANDS = (read_cards("ah 2d 7c qc kd"), read_cards("2c 3s 7d jh qh ks"))


def _play(card: str) -> Move:
    return Move("play", read_cards(card))


COURSE = Course(
    Rules(),
    State(
        Rules(),
        _HANDS,
        stock=read_cards("8h"),
        pile=(),
        wanted=RANKS,
        turn=0,
        drawn=(None, None),
        known=((), ()),
        ruled_out=tuple((0,) * len(hand) for hand in _HANDS),
    ),
    (
        Cue(
            0,
            _play("qc"),
            N_("Get rid of your cards. Any card may open: tap `Q♣`."),
            N_("That may open too, but `Q♣` leads on to your king and ace. Tap it."),
        ),
        Cue(1, _play("qh")),
        Cue(0, _play("kd"), N_("Play the **same rank** or **one up**. Suits never matter.")),
        Cue(1, _play("ks")),
        Cue(0, _play("ah"), N_("The ranks go round: an **ace** follows a king.")),
        Cue(1, _play("2c")),
        Cue(0, _play("2d"), N_("Your two is the same rank. Whoever can play **must**.")),
        Cue(1, _play("3s")),
        Cue(0, DRAW, N_("With nothing that fits, you **draw** one card and your turn ends.")),
        Cue(1, DRAW),
        Cue(
            0,
            _play("7c"),
            N_("Nobody could play, so the first who missed plays **any card**. Tap `7♣`."),
            N_("That is allowed, but your eight can follow a seven. Tap `7♣` first."),
        ),
        Cue(1, _play("7d")),
        Cue(0, _play("8h"), N_("Play your last card, and you are **out**.")),
    ),
    N_("That is the whole game. The last one holding cards loses."),
)
