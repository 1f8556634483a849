"""A first game of Valepaska, in nine moves."""

from bot.engine.game import Move
from bot.engine.notation import read_cards, read_rank
from bot.games.valepaska.state import BELIEVE, DOUBT, Memory, Rules, State, Tally
from bot.ui.language import N_
from bot.ui.presenter import Course, Cue

_RULES = Rules(truthful_leads=False)
_HANDS = ("3c 3d 5h 8c 8d", "4c 4d 6s 9c qh", "2c 6d 7s 8h js")


def _play(cards: str, claim: str) -> Move:
    return Move("play", read_cards(cards), read_rank(claim))


COURSE = Course(
    _RULES,
    State(
        _RULES,
        tuple(map(read_cards, _HANDS)),
        stock=read_cards("10s kd 5c"),
        turn=0,
        tallies=(Tally(),) * 3,
        memory=Memory((), ((),) * 3),
    ),
    (
        Cue(
            0,
            _play("3c 3d", "3"),
            N_("Shed your cards: lay them **face down** and name them. Threes open: play both."),
            N_("Start with the truth, which no doubt can hurt: tap the green button."),
        ),
        Cue(2, BELIEVE),
        Cue(1, _play("4c 4d 6s", "8")),
        Cue(
            0,
            DOUBT,
            N_("Three eights? You hold two of the four, so it is a lie. Tap **Doubt**."),
            N_("A pack has four eights, and you hold two. Nobody has three: tap **Doubt**."),
        ),
        Cue(2, _play("8h", "8")),
        Cue(
            0,
            DOUBT,
            N_("A **liar** takes the pile. Now **Doubt** this eight, to try a wrong doubt."),
            N_("Playing on is wiser, but a mistake is cheap just now. Tap **Doubt**."),
        ),
        Cue(1, _play("6s", "6")),
        Cue(2, DOUBT),
        Cue(
            0,
            _play("8c 8d 8h", "8"),
            N_("A **wrong doubt** takes the pile. Play your three 8s: claims then stay or go up."),
            N_("Your three eights are true, and get rid of the most cards. Play those."),
        ),
        Cue(2, BELIEVE),
        Cue(1, _play("qh", "q")),
        Cue(
            0,
            BELIEVE,
            N_("**J Q K** go only on an eight or higher. This may well be true: tap **Believe**."),
            N_("You hold no queen, so it may well be true. Tap **Believe**."),
        ),
        Cue(2, _play("2c", "2")),
        Cue(1, BELIEVE),
        Cue(
            0,
            _play("5h", "2"),
            N_("Only a **two** follows a two. You can't pass, so **bluff**: call `5♥` a two."),
            N_("The safest move is a small bluff with your worst card. Pick only `5♥`."),
        ),
        Cue(2, BELIEVE),
        Cue(1, _play("4c", "2")),
        Cue(2, DOUBT),
        Cue(2, _play("6d", "6")),
        Cue(1, BELIEVE),
        Cue(
            0,
            _play("10s", "10"),
            N_("Nobody doubted you! A **ten** burns the pile, as an ace does on J Q K. Play it."),
            N_("No need to doubt or lie: your ten is true, and burns the pile."),
        ),
        Cue(1, BELIEVE),
        Cue(2, BELIEVE),
        Cue(1, _play("9c", "9")),
        Cue(
            0,
            BELIEVE,
            N_("**Burned** cards are gone, and a new pile begins. Tap **Believe**."),
            N_("With one card left, don't risk taking a pile. Tap **Believe**."),
        ),
        Cue(2, _play("js", "j")),
        Cue(1, BELIEVE),
        Cue(
            0,
            _play("kd", "k"),
            N_("You refill to five only while the stock lasts. Play your last card to go **out**."),
            N_("No need to doubt: your king is true, and takes you out."),
        ),
        Cue(1, BELIEVE),
        Cue(2, BELIEVE),
    ),
    N_("That is the whole game. With friends, you have only a few seconds to doubt."),
)
