"""Russian Burnout's wording: house rules, events, refusals, hints and the rules screen."""

from collections.abc import Iterator

from bot.engine.cards import rank_of
from bot.engine.game import Event
from bot.games.burnout.computer import Reason
from bot.games.burnout.state import Rules
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Strip
from bot.ui.presenter import Lesson, RuleWords, Wording, example
from bot.ui.stage import Stage
from bot.ui.text import code, rank_word

HOUSE_RULES = {
    "limit": RuleWords(
        N_("Limit"),
        N_("A total over this burns"),
        dict.fromkeys((21, 31, 51, 101, 201, 501), N_("Burn over {value}")),
    ),
    "stake": RuleWords(
        N_("Stake"),
        N_("Play chips that each player puts in the pot; 0 plays for nothing"),
        {0: N_("No stake"), **dict.fromkeys((10, 50, 100, 250, 500), N_("Stake {value}"))},
    ),
    "reentries": RuleWords(
        N_("Most re-entries"),
        N_("Most re-entries a player"),
        {
            None: N_("Any number of re-entries"),
            0: N_("No re-entries"),
            1: N_("At most 1 re-entry"),
            2: N_("At most 2 re-entries"),
            3: N_("At most 3 re-entries"),
        },
    ),
    "arranging": RuleWords(
        N_("Arranging"),
        N_("assisted: the bot finds your melds. strict: you lay them yourself"),
        {"assisted": N_("The bot finds your melds"), "strict": N_("Strict: lay your own melds")},
    ),
    "distinct_suits": RuleWords(
        N_("A set's suits all differ"), N_("A set's suits must all differ")
    ),
    "auto_draw": RuleWords(N_("Automatic draws"), N_("The draw happens at once")),
    "first_burn": RuleWords(N_("First burn ends it"), N_("The game ends at the first burn")),
}

_EVENTS = {
    # Translators: {wild} is a rank in the nominative plural, such as “fours”.
    "round": N_("Round {amount}: {wild} are wild."),
    "discarded": N_("{name} discarded {cards}."),
    "went_out": N_("{name} went out!"),
    # Translators: went over the limit, with a total of {amount} points.
    "burned": N_("{name} burned, on {amount}."),
    "reentered": N_("{name} is back in."),
    "declined": N_("{name} stays out."),
    "reshuffled": N_("The discards were shuffled into a new stock."),
    "exhausted": N_("The stock ran out again, so everyone scores."),
}

REFUSALS: Wording = {
    "draw_first": N_("Draw first, with **Draw** or `/draw`. Then discard."),
    "must_discard": N_("You hold eleven cards, so discard one: tap it, or use `/discard`."),
    "round_over": N_(
        "This round is over. Lay any melds that you still may, then use your panel's "
        "**Done** or **Ready**, or `/arrange done`."
    ),
    "not_awaited": N_("Nobody is waiting for you to be ready. `/hand` shows where you stand."),
    "layout_final": N_("Your layout for this round is final. Wait for the scores."),
    "strict": N_(
        "At this table you arrange for yourself: tap **Arrange**, or `/arrange 7c 8c 9c`."
    ),
    "offer_open": N_("You have burned. Come back with `/reenter`, or stay out with `/leave`."),
    "no_offer": N_(
        "You have no offer to re-enter. One comes if you burn while two others survive."
    ),
    "no_claims": N_("There are no claims in this game, so leave out `claim`."),
    "empty_layout": N_("Name your groups, as in `7c 8c 9c | kh kd jk`, or say `best` or `done`."),
}

REASONS: dict[str, str] = {
    Reason.ONLY_MOVE: N_("it is the only move"),
    Reason.LAY_FIRST: N_(
        "but first lay every meld with **Arrange**, as loose cards count against you"
    ),
    Reason.READY: N_("there is nothing left to decide in this round"),
    Reason.GOES_OUT: N_("it leaves ten cards in melds"),
    Reason.LOOSE_CARD: N_("it is in no meld"),
    Reason.LOWEST_PENALTY: N_("it leaves the lowest penalty"),
    Reason.AS_IT_LIES: N_("as your hand lies, it sheds the most and keeps your wilds"),
    Reason.DANGER: N_("somebody seems close to going out, so shed points"),
    Reason.STAYS_IN: N_("it brings your penalty down to one that would not burn you"),
    Reason.NEARLY_OUT: N_("it leaves more draws that go out next turn"),
    Reason.KEEPS_CHANCES: N_("your dearer cards are likelier to meld"),
    Reason.WORTH_THE_FEE: N_("your chance of the pot is worth the fee"),
    Reason.FEE_TOO_HIGH: N_("the fee is more than your chance of the pot is worth"),
    Reason.NOT_MY_CHIPS: N_("a computer never spends your chips, so this one is your call"),
}


def narrate(event: Event, stage: Stage) -> str:
    name = stage.name(event.seat)
    if event.kind == "reentered" and event.amount and stage.staked:
        return counted(
            "{name} paid {count} chip and is back in.",
            "{name} paid {count} chips and is back in.",
            event.amount,
            name=name,
        )
    wild = "".join(rank_word(rank_of(card), plural=True) for card in event.cards)
    return _(
        _EVENTS[event.kind], name=name, cards=code(event.cards), amount=event.amount, wild=wild
    )


def lesson(rules: Rules) -> Lesson:
    burning = _("Over **{limit}** you **burn** out.", limit=rules.limit)
    first_burn = _("The first burn ends the game, and the lowest total wins.")
    ending = (first_burn,) if rules.first_burn else (*_comeback(rules), _prize(rules))
    points = (
        _("Each turn, you are dealt a card and **discard**. Meld all ten cards to end the round.")
        if rules.auto_draw
        else _("Each turn, **draw** and **discard**. Meld all ten cards to end the round."),
        _(
            "A **meld** is 3 or more cards: a run in one suit (ace low or high), or a set of one "
            "rank, suits all different. Jokers and the round's **wild** rank stand for any card."
        )
        if rules.distinct_suits
        else _(
            "A **meld** is 3 or more cards: a run in one suit (ace low or high), or a set of one "
            "rank. Jokers and the round's **wild** rank stand for any card."
        ),
        _("The bot finds your melds.")
        if rules.arranging == "assisted"
        else _("Only melds that you lay in order with **Arrange** count."),
        _("Loose cards add to your total: face value; J, Q or K 10; ace 11; wild 20."),
        " ".join((burning, *ending)),
    )
    # Translators: short captions under cards: a sequence in one suit, and cards of one rank.
    melds = (example("7c 8c 9c", _("run"), True), example("kh kd jk", _("set"), True))
    # Translators: short captions that say why these are no melds: K A 2, and mixed suits.
    others = (example("ks as 2s", _("wraps"), False), example("4h 5h 6c", _("suits"), False))
    return Lesson(points, (Strip(_("Melds"), melds), Strip(_("No melds"), others)))


def _comeback(rules: Rules) -> Iterator[str]:
    if rules.reentries == 0:
        return
    if rules.stake:
        yield _("While two others survive, you may re-enter for a fee that doubles.")
    else:
        yield _("While two others survive, you may re-enter.")
    if rules.reentries:
        yield counted("At most {count} time.", "At most {count} times.", rules.reentries)


def _prize(rules: Rules) -> str:
    if not rules.stake:
        return _("The last one in wins.")
    return counted(
        "The last one in takes the pot, {count} chip a head.",
        "The last one in takes the pot, {count} chips a head.",
        rules.stake,
    )
