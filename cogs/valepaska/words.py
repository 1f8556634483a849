"""What Valepaska says."""

from bot.engine.cards import ACE, TWO, Rank, rank_name
from bot.engine.game import Event, Move
from bot.games.valepaska.computer import Reason
from bot.games.valepaska.state import LADDER, Claim, Rules, window_seconds
from bot.ui.pictures.scenes import Strip
from bot.ui.presenter import Lesson, Wording, example
from bot.ui.stage import Stage
from bot.ui.text import any_of, code, count, duration, rank_word

_NUMBERS = ("", "one", "two", "three", "four")

REFUSALS: Wording = {
    "no_claim": "There is no claim to answer just now. Wait for the next play.",
    "own_claim": "That claim is your own. Wait for the others to answer it.",
    "already_believed": "You have let that claim pass. You can still doubt it until the next play.",
    "no_passing": "There is no passing now. If you can't tell the truth on your turn, bluff.",
    "no_drawing": "There is no drawing at this table. If you can't tell the truth, bluff.",
    "must_lead": "You can't draw on an empty table. Lead any rank that your panel offers.",
    "already_held": "Your move is already waiting. It lands when the time to doubt is up.",
    "last_word": "If this claim stands, the game is over. Doubt it or believe it.",
    "one_to_four": "Play one to four cards, as in `7c 7h`.",
    "needs_claim": "Those cards aren't all one rank. Add `claim` to say what you call them.",
    "claim_forbidden": lambda rank, ranks: (
        f"You can't claim {rank_word(rank, True)} now. Claim {claimable(ranks)}. "
        "To bluff with these cards, add the `claim` option."
    ),
}

REASONS: dict[str, str] = {
    Reason.WHIM: "it is as good as any",
    Reason.WAIT: "there is nothing to do just now",
    Reason.NO_THREES: "with no three, it is safer to let somebody else open",
    Reason.TRUTH: "it is true, so a doubt can only hurt the doubter",
    Reason.GOING_OUT: "they are your last cards, and it is true",
    Reason.PADDED: "it slips awkward cards in with true ones",
    Reason.BLUFF: "this lie sheds bad cards and is worth the risk",
    Reason.FORCED_BLUFF: "you have to lie, and this is the best lie",
    Reason.SAFER_TO_DRAW: "it costs less than any play",
    Reason.IMPOSSIBLE: "by the cards you have seen, it can hardly be true",
    Reason.LAST_CARDS: "if it stands, they are out",
    Reason.SUSPICIOUS: "a lie is likely enough to risk this pile",
    Reason.PLAUSIBLE: "it is probably true",
    Reason.NOT_WORTH_IT: "it may be a lie, but a wrong doubt costs too much",
}


def claimed(number: int, rank: Rank) -> str:
    """`two nines`"""
    return f"{_NUMBERS[number]} {rank_word(rank, plural=number > 1)}"


def badge(number: int, rank: Rank) -> str:
    return f"{number} × {rank_name(rank)}"


def in_short(number: int, rank: Rank) -> str:
    """`two 9s`, for a button."""
    name = rank_word(rank) if rank == ACE else rank_name(rank)
    return f"{_NUMBERS[number]} {name}{'s' * (number > 1)}"


def claimable(ranks: tuple[Rank, ...]) -> str:
    if len(ranks) == len(LADDER):
        return "any rank"
    if len(ranks) == len(LADDER) - 1:
        (barred,) = set(LADDER) - set(ranks)
        return f"anything but {rank_word(barred, True)}"
    if len(ranks) > 4:
        return f"{rank_name(ranks[0])} to {rank_name(ranks[-2])}, or 2"
    return any_of(ranks) + "s" * (len(ranks) == 1)


def waiting_move(move: Move) -> str:
    """A held move, for its owner."""
    what = f"{code(move.cards)} as {claimed(len(move.cards), move.rank)}" if move.rank else "a draw"
    return f"Your move is ready: {what}. It lands when the time to doubt is up."


def narrate(event: Event, stage: Stage) -> str:
    name, other, rank = stage.name(event.seat), stage.name(event.other), event.rank or 0
    match event.kind:
        case "claimed":
            return f"{name} claimed {claimed(event.amount, rank)}."
        case "caught" | "cleared":
            verdict = "a lie!" if event.kind == "caught" else "true!"
            claim = claimed(len(event.cards), rank)
            return f"{name} doubted {claim} from {other}: {code(event.cards)}, {verdict}"
        case "took_pile":
            return f"{name} took the pile, {count(event.amount, 'card')}."
        case "burned":
            return f"{name} burned the pile, {count(event.amount, 'card')}."
        case _:
            return f"{name} drew a card."


def lesson(rules: Rules, timer: int) -> Lesson:
    seconds = window_seconds(rules, Claim(0, TWO, 1, False, False, False), timer)
    points = (
        "Get rid of your cards. "
        + ("The first out wins." if rules.first_out else "The last one left is the *paskahousu*.")
        + " You refill to five while the stock lasts." * rules.refill,
        "Play 1 to 4 cards **face down** and claim the same rank or higher. Threes open. "
        + ("You may lie, or draw." if rules.may_draw else "You may lie; you may not pass."),
        f"Anyone may **doubt**, and has {duration(seconds)} or more. "
        "A liar takes the pile; so does a wrong doubter"
        + (
            ", and the truthful player leads."
            if rules.truthful_leads
            else ". The next player leads."
        ),
        f"**J Q K** go on {'a 7' if rules.courts_on_seven else 'an 8'} or more, an **ace** on "
        "J Q K. A **2** goes on anything, but only 2s follow it.",
        ("Tens, aces and four alike in a row" if rules.four_burns else "Tens and aces")
        + " **burn** the pile away. An empty table takes any rank"
        + (", and the burner leads." if rules.burner_leads else " but one just burned."),
    )
    examples = (
        Strip("“Two nines”", (example("9c 9h", "true", True), example("9s 4d", "a lie", False))),
        Strip("On a 6, claim", (example("6d 7c 8h 9s 10d"), example("2c"))),
    )
    return Lesson(points, examples)
