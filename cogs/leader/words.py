"""What Follow the Leader says."""

from bot.games.leader.computer import Reason
from bot.games.leader.state import Rules
from bot.ui.pictures.scenes import Strip
from bot.ui.presenter import Lesson, Wording, example
from bot.ui.text import any_of, code

EVENTS = {
    "played": "{name} played {cards}.",
    "played_drawn": "{name} drew {cards} and played it.",
    "drew": "{name} had to draw.",
    "passed": "{name} couldn't play, and there was nothing to draw.",
    "free_play": "Everyone missed: {name} may play any card.",
    "turned": "The pile was turned over as the new stock.",
}

REFUSALS: Wording = {
    "must_play": lambda cards: f"Whoever can play must. You can play {code(cards)}.",
    "does_not_fit": lambda ranks, cards: (
        f"That doesn't fit: it takes {any_of(ranks)}. You can play {code(cards)}."
    ),
    "must_draw": lambda ranks, cards: f"It takes {any_of(ranks)}, and you have none. Use `/draw`.",
    "no_claims": "Cards are played face up here, so leave out `claim`.",
}

REASONS: dict[str, str] = {
    Reason.NOTHING_FITS: "nothing in your hand fits",
    Reason.ONLY_FIT: "it is the only rank that fits",
    Reason.FITS: "it fits",
    Reason.SPARE: "you have another of that rank",
    Reason.SAVES_JOKER: "it keeps your joker for when nothing fits",
    Reason.BLOCKS: "the next player probably can't follow it",
    Reason.SETS_UP: "you hold a card that can follow it",
    Reason.BEST_ODDS: "it wins most often from here",
}


def lesson(rules: Rules) -> Lesson:
    fits = "the **same rank**, **one up** or **one down**" if rules.one_lower else (
        "the **same rank** or **one up**"
    )  # fmt: skip
    drawing = "one is drawn for you" if rules.auto_draw else "draw one"
    then = "; if it fits, it is played at once" if rules.play_drawn else ", and your turn ends"
    points = (
        "Get rid of your cards. "
        + ("The first out wins." if rules.first_out else "The last one holding any loses."),
        f"On the top card, play {fits}. Suits never matter, and an ace follows a king.",
        f"If you can play, you must. If not, {drawing}{then}.",
        "If nobody can play, the first who missed plays any card.",
        "A **joker** goes on anything, and widens what may follow by a step."
        if rules.jokers
        else "",
        "This table plays with two packs." if rules.decks > 1 else "",
    )
    on_seven = ("6h 7d 8s", "9c") if rules.one_lower else ("7d 8s", "6h 9c")
    examples = [
        Strip("On a 7", (example(on_seven[0], "fit", True), example(on_seven[1], "don't", False))),
        Strip("On a king", (example("qc kh as" if rules.one_lower else "kh as", "fit", True),)),
    ]
    if rules.jokers:
        after = "5c 6h 7d 8s 9c" if rules.one_lower else "7d 8s 9c"
        examples.append(Strip("On 7, joker", (example(after, "fit", True),)))
    return Lesson(points, tuple(examples))
