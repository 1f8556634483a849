"""Follow the Leader's wording: house rules, events, refusals, hints and the rules screen."""

from bot.games.leader.computer import Reason
from bot.games.leader.state import Board, Rules
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Strip
from bot.ui.presenter import Lesson, RuleWords, Wording, example
from bot.ui.stage import Stage
from bot.ui.text import any_of, code

HOUSE_RULES = {
    "decks": RuleWords(N_("Packs"), N_("How many packs"), {1: N_("One pack"), 2: N_("Two packs")}),
    "jokers": RuleWords(N_("Jokers"), N_("Two jokers a pack; they go on anything")),
    "one_lower": RuleWords(N_("One lower fits too"), N_("The rank below fits too")),
    "play_drawn": RuleWords(
        N_("A drawn card that fits is played"), N_("A drawn card that fits is played at once")
    ),
    "auto_draw": RuleWords(N_("Automatic draws"), N_("A forced draw happens at once")),
    "first_out": RuleWords(
        N_("Ends when the first is out"), N_("The game ends when the first player is out")
    ),
}

EVENTS = {
    "played": N_("{name} played {cards}."),
    "played_drawn": N_("{name} drew {cards} and played it."),
    "drew": N_("{name} had to draw."),
    "passed": N_("{name} couldn't play, and there was nothing to draw."),
    "free_play": N_("Everyone missed: {name} may play any card."),
    "turned": N_("The pile was turned over as the new stock."),
}

REFUSALS: Wording = {
    "must_play": lambda cards: _("Whoever can play must. You can play {cards}.", cards=code(cards)),
    "does_not_fit": lambda ranks, cards: _(
        "That doesn't fit: it takes {ranks}. You can play {cards}.",
        ranks=any_of(ranks),
        cards=code(cards),
    ),
    "must_draw": lambda ranks, cards: _(
        "It takes {ranks}, and you have none. Use `/draw`.", ranks=any_of(ranks)
    ),
    "no_claims": N_("Cards are played face up here, so leave out `claim`."),
}

REASONS: dict[str, str] = {
    Reason.NOTHING_FITS: N_("nothing in your hand fits"),
    Reason.ONLY_FIT: N_("it is the only rank that fits"),
    Reason.FITS: N_("it fits"),
    Reason.SPARE: N_("you have another of that rank"),
    Reason.SAVES_JOKER: N_("it keeps your joker for when nothing fits"),
    Reason.BLOCKS: N_("the next player probably can't follow it"),
    Reason.SETS_UP: N_("you hold a card that can follow it"),
    Reason.BEST_ODDS: N_("it wins most often from here"),
}

_DRAWING = {
    (False, False): N_("If you can play, you must. If not, draw one, and your turn ends."),
    (False, True): N_("If you can play, you must. If not, draw one; if it fits, it is played."),
    (True, False): N_("If you can play, you must. If not, one is drawn, and your turn ends."),
    (True, True): N_("If you can play, you must. If not, one is drawn; if it fits, it is played."),
}
"""By `auto_draw` and `play_drawn`."""


def highlight(board: Board, stage: Stage) -> str:
    """Returns a line on those who did not win: the nearest miss, or else the biggest hand."""
    left = sorted(
        (size, seat)
        for seat, size in enumerate(board.sizes)
        if size and stage.stayed(seat) and seat not in stage.winners
    )
    if not left:
        return ""
    if left[0][0] == 1:
        return _("{name} was just one card from going out.", name=stage.name(left[0][1]))
    size, seat = left[-1]
    return counted(
        "{name} was left holding {count} card.",
        "{name} was left holding {count} cards.",
        size,
        name=stage.name(seat),
    )


def lesson(rules: Rules) -> Lesson:
    points = (
        _("Get rid of your cards. The first out wins.")
        if rules.first_out
        else _("Get rid of your cards. The last one holding any loses."),
        _(
            "On the top card, play the **same rank**, **one up** or **one down**. Suits never "
            "matter, and an ace follows a king."
        )
        if rules.one_lower
        else _(
            "On the top card, play the **same rank** or **one up**. Suits never matter, and an "
            "ace follows a king."
        ),
        _(_DRAWING[rules.auto_draw, rules.play_drawn]),
        _("If nobody can play, the first who missed plays any card."),
        _("A **joker** goes on anything, and widens what may follow by a step.")
        if rules.jokers
        else "",
        _("This table plays with two packs.") if rules.decks > 1 else "",
    )
    # Translators: short captions under cards that fit on the top card, and that don't.
    fit, misfit = _("fit"), _("don't")
    on_seven = ("6h 7d 8s", "9c") if rules.one_lower else ("7d 8s", "6h 9c")
    examples = [
        Strip(_("On a 7"), (example(on_seven[0], fit, True), example(on_seven[1], misfit, False))),
        Strip(_("On a king"), (example("qc kh as" if rules.one_lower else "kh as", fit, True),)),
    ]
    if rules.jokers:
        after = "5c 6h 7d 8s 9c" if rules.one_lower else "7d 8s 9c"
        examples.append(Strip(_("On 7, joker"), (example(after, fit, True),)))
    return Lesson(points, tuple(examples))
