"""Valepaska's wording: claims, house rules, events, refusals, hints and the rules screen."""

from bot.engine.cards import ACE, TWO, Rank, rank_name
from bot.engine.game import Event, Move
from bot.games.valepaska.computer import Reason
from bot.games.valepaska.state import (
    LADDER,
    Claim,
    Rules,
    window_seconds,
)
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Strip
from bot.ui.presenter import Lesson, RuleWords, Wording, example
from bot.ui.stage import Stage
from bot.ui.text import any_of, code, duration, rank_word

_CLAIMS = (
    # Translators: claims, in the nominative. Players must be able to type them.
    (N_("one ace"), N_("two aces"), N_("three aces"), N_("four aces")),
    (N_("one two"), N_("two twos"), N_("three twos"), N_("four twos")),
    (N_("one three"), N_("two threes"), N_("three threes"), N_("four threes")),
    (N_("one four"), N_("two fours"), N_("three fours"), N_("four fours")),
    (N_("one five"), N_("two fives"), N_("three fives"), N_("four fives")),
    (N_("one six"), N_("two sixes"), N_("three sixes"), N_("four sixes")),
    (N_("one seven"), N_("two sevens"), N_("three sevens"), N_("four sevens")),
    (N_("one eight"), N_("two eights"), N_("three eights"), N_("four eights")),
    (N_("one nine"), N_("two nines"), N_("three nines"), N_("four nines")),
    (N_("one ten"), N_("two tens"), N_("three tens"), N_("four tens")),
    (N_("one jack"), N_("two jacks"), N_("three jacks"), N_("four jacks")),
    (N_("one queen"), N_("two queens"), N_("three queens"), N_("four queens")),
    (N_("one king"), N_("two kings"), N_("three kings"), N_("four kings")),
)
"""Each is a message of its own, since the number and the rank change each other's form."""
# Translators: short buttons that can be typed back. {rank} is 3, 10 or K: “2 × {rank}” will do.
_IN_SHORT = (N_("one {rank}"), N_("two {rank}s"), N_("three {rank}s"), N_("four {rank}s"))

HOUSE_RULES = {
    "refill": RuleWords(
        N_("Refill from the stock"),
        N_("Draw back up to five from the stock; off makes a short game"),
    ),
    "burner_leads": RuleWords(
        N_("The burner leads again"), N_("Whoever burns the pile leads again")
    ),
    "truthful_leads": RuleWords(
        N_("The wrongly doubted leads"), N_("After a wrong doubt, the truthful player leads")
    ),
    "four_burns": RuleWords(
        N_("Four of a rank burn"), N_("Four cards in a row claimed as one rank burn the pile")
    ),
    "courts_on_seven": RuleWords(N_("J, Q, K may follow a 7")),
    "may_draw": RuleWords(
        N_("May draw instead of playing"), N_("You may draw instead of playing on a pile")
    ),
    "first_out": RuleWords(
        N_("Ends when the first is out"), N_("The game ends when the first player is out")
    ),
    "doubt_seconds": RuleWords(
        N_("Seconds to doubt"),
        N_("How long everyone gets to doubt a claim"),
        {
            None: N_("Time to doubt: follows the timer"),
            # Translators: {value} is from 4 to 60, so abbreviate the unit if it has plural forms.
            **dict.fromkeys((4, 6, 10, 20, 60), N_("{value} seconds to doubt")),
        },
    ),
}

REFUSALS: Wording = {
    "no_claim": N_("There is no claim to answer just now. Wait for the next play."),
    "own_claim": N_("That claim is your own. Wait for the others to answer it."),
    "already_believed": N_(
        "You have let that claim pass. You can still doubt it until the next play."
    ),
    "no_passing": N_("There is no passing now. If you can't tell the truth on your turn, bluff."),
    "no_drawing": N_("There is no drawing at this table. If you can't tell the truth, bluff."),
    "must_lead": N_("You can't draw on an empty table. Lead any rank that your panel offers."),
    "already_held": N_("Your move is already waiting. It lands when the time to doubt is up."),
    "last_word": N_("If this claim stands, the game is over. Doubt it or believe it."),
    "one_to_four": N_("Play one to four cards, as in `7c 7h`."),
    "needs_claim": N_("Those cards aren't all one rank. Add `claim` to say what you call them."),
    "miscounted": lambda cards: counted(
        "Your claim must count {count} card, as you play {cards}. Or claim just a rank.",
        "Your claim must count {count} cards, as you play {cards}. Or claim just a rank.",
        len(cards),
        cards=code(cards),
    ),
    "claim_forbidden": lambda rank, ranks: _(
        # Translators: {rank} is in the nominative plural, such as “threes”.
        "You can't claim {rank} now. Claim {ranks}.",
        rank=rank_word(rank, plural=True),
        ranks=claimable(ranks),
    ),
    "needs_bluff": lambda rank, ranks: _(
        "You can't claim {rank} now. To bluff with these cards, add `claim` and say {ranks}.",
        rank=rank_word(rank, plural=True),
        ranks=claimable(ranks),
    ),
}

REASONS: dict[str, str] = {
    Reason.RANDOM: N_("it is as good as any"),
    Reason.WAIT: N_("there is nothing to do just now"),
    Reason.NO_THREES: N_("with no three, it is safer to let somebody else open"),
    Reason.TRUTH: N_("it is true, so a doubt can only hurt the doubter"),
    Reason.GOING_OUT: N_("they are your last cards, and it is true"),
    Reason.PADDED: N_("it slips awkward cards in with true ones"),
    Reason.BLUFF: N_("this lie sheds bad cards and is worth the risk"),
    Reason.FORCED_BLUFF: N_("you have to lie, and this is the best lie"),
    Reason.SAFER_TO_DRAW: N_("it costs less than any play"),
    Reason.IMPOSSIBLE: N_("by the cards you have seen, it can hardly be true"),
    Reason.LAST_CARDS: N_("if it stands, they are out"),
    Reason.SUSPICIOUS: N_("a lie is likely enough to risk this pile"),
    Reason.PLAUSIBLE: N_("it is probably true"),
    Reason.NOT_WORTH_IT: N_("it may be a lie, but a wrong doubt costs too much"),
}


def claimed(number: int, rank: Rank) -> str:
    """Returns a claim in words: `two nines`."""
    return _(_CLAIMS[rank - 1][number - 1])


def badge(number: int, rank: Rank) -> str:
    """Returns a claim for a picture: `2 × 9`."""
    return f"{number} × {rank_name(rank)}"


def in_short(number: int, rank: Rank) -> str:
    """Returns a claim for a button: `two 9s`."""
    return claimed(number, rank) if rank == ACE else _(_IN_SHORT[number - 1], rank=rank_name(rank))


def claimable(ranks: tuple[Rank, ...]) -> str:
    """Returns the ranks that may be claimed, in as few words as will do."""
    if len(ranks) == len(LADDER):
        return _("any rank")
    if len(ranks) == len(LADDER) - 1:
        (barred,) = set(LADDER) - set(ranks)
        return _("anything but {ranks}", ranks=rank_word(barred, plural=True))
    if len(ranks) > 4:
        # Translators: the ranks that may be claimed, such as “8 to K, or 2”.
        return _("{low} to {high}, or 2", low=rank_name(ranks[0]), high=rank_name(ranks[-2]))
    # Translators: {rank} is a sign, such as 3 or K, and may stand alone.
    return _("{rank}s", rank=rank_name(ranks[0])) if len(ranks) == 1 else any_of(ranks)


def waiting_move(move: Move) -> str:
    """Returns the sentence that tells its owner of a held move."""
    if not move.rank:
        return _("Your move is ready: a draw. It lands when the time to doubt is up.")
    return _(
        "Your move is ready: {cards} as {claim}. It lands when the time to doubt is up.",
        cards=code(move.cards),
        claim=claimed(len(move.cards), move.rank),
    )


def narrate(event: Event, stage: Stage) -> str:
    name, other, rank = stage.name(event.seat), stage.name(event.other), event.rank or 0
    match event.kind:
        case "claimed":
            return _("{name} claimed {claim}.", name=name, claim=claimed(event.amount, rank))
        case "caught" | "cleared":
            verdict = (
                N_("{name} doubted {claim} from {other}: {cards}, a lie!")
                if event.kind == "caught"
                else N_("{name} doubted {claim} from {other}: {cards}, true!")
            )
            claim = claimed(len(event.cards), rank)
            return _(verdict, name=name, claim=claim, other=other, cards=code(event.cards))
        case "took_pile":
            return counted(
                "{name} took the pile, {count} card.",
                "{name} took the pile, {count} cards.",
                event.amount,
                name=name,
            )
        case "burned":
            return counted(
                "{name} burned the pile, {count} card.",
                "{name} burned the pile, {count} cards.",
                event.amount,
                name=name,
            )
        case "missed_turn":
            return _("{name} misses a turn.", name=name)
        case _:
            return _("{name} drew a card.", name=name)


def lesson(rules: Rules, timer: int) -> Lesson:
    ordinary = Claim(seat=0, rank=TWO, count=1, burns=False, last_cards=False, replaced=False)
    seconds = window_seconds(rules, ordinary, timer)
    points = (
        (
            _("Get rid of your cards."),
            _("The first out wins.")
            if rules.first_out
            else _("The last one left is the *paskahousu*."),
            _("You refill to five while the stock lasts.") if rules.refill else "",
        ),
        (
            _("Play 1 to 4 cards **face down** and claim the same rank or higher. Threes open."),
            _("You may lie, or draw: a card, or with no stock the whole pile.")
            if rules.may_draw
            else _("You may lie; you may not pass."),
        ),
        (
            _("Anyone may **doubt**, and has {time} or more.", time=duration(seconds)),
            _("A liar takes the pile; so does a wrong doubter, and the truthful player leads.")
            if rules.truthful_leads
            else _("A liar takes the pile; so does a wrong doubter, who misses a turn if next."),
        ),
        (
            _("**J Q K** go on a 7 or more, an **ace** on J Q K.")
            if rules.courts_on_seven
            else _("**J Q K** go on an 8 or more, an **ace** on J Q K."),
            _("A **2** goes on anything, but only 2s follow it."),
        ),
        (
            _("Tens, aces and four alike in a row **burn** the pile away.")
            if rules.four_burns
            else _("Tens and aces **burn** the pile away."),
            _("An empty table takes any rank, and the burner leads.")
            if rules.burner_leads
            else _("An empty table takes any rank but one just burned."),
        ),
    )
    # Translators: short captions under cards: the claim is true, or a lie.
    nines = (example("9c 9h", _("true"), True), example("9s 4d", _("a lie"), False))
    examples = (
        Strip(_("“Two nines”"), nines),
        Strip(_("On a 6, claim"), (example("6d 7c 8h 9s 10d"), example("2c"))),
    )
    return Lesson(tuple(" ".join(filter(None, sentences)) for sentences in points), examples)
