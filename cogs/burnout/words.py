"""What Russian Burnout says."""

from bot.engine.cards import rank_of
from bot.engine.game import Event
from bot.games.burnout.computer import Reason
from bot.games.burnout.state import Rules
from bot.ui.pictures.scenes import Strip
from bot.ui.presenter import Lesson, Wording, example
from bot.ui.stage import Stage
from bot.ui.text import code, count, rank_word

_EVENTS = {
    "round": "Round {amount}: {wild} are wild.",
    "discarded": "{name} discarded {cards}.",
    "went_out": "{name} went out!",
    "burned": "{name} burned, on {amount}.",
    "reentered": "{name} paid {chips} and is back in.",
    "declined": "{name} stays out.",
    "reshuffled": "The discards were shuffled into a new stock.",
    "exhausted": "The stock ran out again, so everyone scores.",
}

REFUSALS: Wording = {
    "draw_first": "Draw first, with **Draw** or `/draw`. Then discard.",
    "must_discard": "You hold eleven cards, so discard one: tap it, or use `/discard`.",
    "round_over": (
        "This round is over. Lay any melds that you still may, then use your panel's "
        "**Done** or **Ready**, or `/arrange done`."
    ),
    "not_awaited": "Nobody is waiting for you to be ready. `/hand` shows where you stand.",
    "layout_final": "Your layout for this round is final. Wait for the scores.",
    "strict": "At this table you arrange for yourself: tap **Arrange**, or `/arrange 7c 8c 9c`.",
    "offer_open": "You have burned. Come back with `/reenter`, or stay out with `/leave`.",
    "no_offer": "You have no offer to re-enter. One comes if you burn while two others survive.",
    "no_claims": "There are no claims in this game, so leave out `claim`.",
    "empty_layout": "Name your groups, as in `7c 8c 9c | kh kd jk`, or say `best` or `done`.",
}

REASONS: dict[str, str] = {
    Reason.ONLY_MOVE: "it is the only move",
    Reason.LAY_FIRST: "but first lay every meld with **Arrange**, as loose cards count against you",
    Reason.READY: "there is nothing left to decide in this round",
    Reason.GOES_OUT: "it leaves ten cards in melds",
    Reason.LOOSE_CARD: "it is in no meld",
    Reason.LOWEST_PENALTY: "it leaves the lowest penalty",
    Reason.AS_IT_LIES: "as your hand lies, it sheds the most and keeps your wilds",
    Reason.DANGER: "somebody seems close to going out, so shed points",
    Reason.STAYS_IN: "it brings your penalty down to one that would not burn you",
    Reason.NEARLY_OUT: "it leaves more draws that go out next turn",
    Reason.KEEPS_CHANCES: "your dearer cards are likelier to meld",
    Reason.WORTH_THE_FEE: "your chance of the pot is worth the fee",
    Reason.FEE_TOO_HIGH: "the fee is more than your chance of the pot is worth",
    Reason.NOT_MY_CHIPS: "a computer never spends your chips, so this one is your call",
}


def narrate(event: Event, stage: Stage) -> str:
    return _EVENTS[event.kind].format(
        name=stage.name(event.seat),
        cards=code(event.cards),
        amount=event.amount,
        chips=count(event.amount, "chip"),
        wild="".join(rank_word(rank_of(card), plural=True) for card in event.cards),
    )


def lesson(rules: Rules) -> Lesson:
    turn = "you are dealt a card and" if rules.auto_draw else "**draw** and"
    a_set = "one rank, suits all different" if rules.distinct_suits else "one rank"
    prize = f"takes the pot, {count(rules.stake, 'chip')} a head" if rules.stake else "wins"
    points = (
        f"Each turn, {turn} **discard**. Meld all ten cards to end the round.",
        "A **meld** is 3 or more cards: a run in one suit (ace low or high), "
        f"or a set of {a_set}. Jokers and the round's **wild** rank stand for any card.",
        "The bot finds your melds."
        if rules.arranging == "assisted"
        else "Only melds that you lay in order with **Arrange** count.",
        "Loose cards add to your total: face value; J, Q or K 10; ace 11; wild 20.",
        f"Over **{rules.limit}** you **burn** out. {_comeback(rules)}The last one in {prize}.",
    )
    examples = (
        Strip("Melds", (example("7c 8c 9c", "run", True), example("kh kd jk", "set", True))),
        Strip(
            "No melds", (example("ks as 2s", "wraps", False), example("4h 5h 6c", "suits", False))
        ),
    )
    return Lesson(points, examples)


def _comeback(rules: Rules) -> str:
    if rules.reentries == 0:
        return ""
    fee = " for a fee that doubles" if rules.stake else ""
    most = f", at most {count(rules.reentries, 'time')}" if rules.reentries else ""
    return f"While two others survive, you may re-enter{fee}{most}. "
