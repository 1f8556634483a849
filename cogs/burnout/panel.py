"""A Burnout player's panel."""

from bot.engine.cards import Card, Cards, card_name, holds, rank_name, without
from bot.engine.game import Move
from bot.games.burnout.layouts import groups_after, layout_after
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.rules import SHOW_SECONDS, offer_seconds
from bot.games.burnout.state import BEST, DECLINE, DONE, DRAW, REENTER, Board, Phase, Shown, View
from bot.ui.controls import Picks
from bot.ui.pictures.scenes import Face, Group
from bot.ui.presenter import Hand
from bot.ui.screen import BLUE, GREEN, GREY, RED, Block, Button, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, count, dotted, small


def draw_hand(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board, seat = view.board, view.seat
    burned = board.standings[seat].out_in is not None and seat not in board.offers
    if burned and board.phase is not Phase.OVER:
        # An aside, since each new round's wild is not worth an edit to somebody who is out.
        aside = small(dotted(_wild(view), f"Penalty: {view.layout.penalty}"))
        return Hand("### You have burned out\nYour place is kept.", (), aside=aside)
    if board.phase in (Phase.SHOW, Phase.OVER):
        return _between_rounds(view, stage)

    finishing = board.phase is Phase.ARRANGE
    awaited = stage.running and (seat in board.waiting if finishing else seat == board.turn)
    may_arrange = awaited or not finishing
    controls: tuple[Block, ...]
    picked: Cards = ()
    if may_arrange and picks and holds(view.hand, picks.cards):
        picked = picks.cards
        task, controls = _arranging(view, picked, awaited), _arranging_controls(view, stage, picked)
    else:
        waiting = "The others are laying out their melds." if finishing else "Wait for your turn."
        task, moves = _task(view, stage) if awaited else (waiting, [])
        arrange = Button("Arrange", stage.pick((), lasting=True), BLUE if finishing else GREY)
        controls = (buttons(*moves, arrange if may_arrange else None),)
    headline = f"{_heading(view, stage)}\n{task}" if awaited else task
    groups = groups_of(view.layout, board.melding, picked, view.drawn)
    return Hand(headline, groups, _facts(view), controls, awaited)


def groups_of(
    layout: Layout, melding: Melding, picked: Cards = (), drawn: Card | None = None
) -> tuple[Group, ...]:
    """Only as many copies of a card stand out as were picked or drawn, loose ones first."""
    unpicked, undrawn = list(picked), [drawn] if drawn and not picked else []

    def laid(cards: Cards) -> tuple[Face, ...]:
        return tuple(
            Face(card, _take(unpicked, card), melding.is_wild(card), fresh=_take(undrawn, card))
            for card in cards
        )

    loose = [Group(laid(layout.loose))] if layout.loose else []
    return (*(Group(laid(group), melding.is_meld(group)) for group in layout.groups), *loose)


def layouts_lines(board: Board, stage: Stage) -> str:
    """Everyone's layout as it was scored."""
    lines = []
    for shown in board.shown:
        layout = shown.layout
        melds = [code(group) for group in layout.groups if board.melding.is_meld(group)]
        loose = _unmelded(layout, board.melding)
        cards = dotted(" ".join(melds), f"loose {code(loose)}" if loose else "")
        lines.append(dotted(_score(board, shown, stage), cards))
    return small(*lines)


def discards_by_penalty(view: View) -> list[tuple[int, Card]]:
    """Each different discard with the penalty that it leaves, best first."""
    return sorted((layout_after(view, card).penalty, card) for card in set(view.hand))


def next_deal(stage: Stage) -> str:
    return f"Next deal {stage.ends(SHOW_SECONDS)}, or when all are ready."


def long_wait(stage: Stage) -> str:
    return stage.ends(offer_seconds(stage.timer))


def _score(board: Board, shown: Shown, stage: Stage) -> str:
    fire = " 🔥" if shown.total > board.rules.limit else ""
    return f"**{stage.name(shown.seat)}** +{shown.layout.penalty} = {shown.total}{fire}"


def _take(cards: list[Card], card: Card) -> bool:
    if found := card in cards:
        cards.remove(card)
    return found


def _heading(view: View, stage: Stage) -> str:
    if view.board.phase is Phase.ARRANGE:
        return "### The round is over"
    return stage.your_turn(view.seat, forced=view.board.phase is Phase.DRAW)


def _task(view: View, stage: Stage) -> tuple[str, list[Button]]:
    if view.board.phase is Phase.ARRANGE:
        task = f"**Arrange** your melds, then tap **Done**. Hands are scored {long_wait(stage)}."
        return task, [stage.move("Done", DONE, GREEN)]
    if view.board.phase is Phase.DRAW:
        return "Draw a card, then discard one.", [stage.move("Draw", DRAW, BLUE)]

    loose = _unmelded(view.layout, view.board.melding)
    discards = discards_by_penalty(view)
    going_out = [card for penalty, card in discards if penalty == 0]
    others = sorted((card for penalty, card in discards if penalty), key=lambda c: c not in loose)
    moves = [
        stage.move(f"Go out: {card_name(card)}", Move("discard", (card,)), GREEN)
        for card in going_out
    ] + [
        stage.move(card_name(card), Move("discard", (card,)), BLUE if card in loose else GREY)
        for card in others
    ]
    drew = f"You drew {code([view.drawn])}. " if view.drawn else ""
    if going_out:
        return f"{drew}Discard {code(going_out[:1])} to **go out**!", moves
    return f"{drew}Tap a card to **discard**. Blue buttons are loose cards.", moves


def _arranging(view: View, picked: Cards, awaited: bool) -> str:
    so_far = f": {code(picked)}" if picked else "."
    step = "finish" if view.board.phase is Phase.ARRANGE else view.board.phase
    then = f" Go **Back** to {step}." if awaited and not picked else ""
    return f"**Arranging.** Tap a meld's cards in order, then **Lay group**{so_far}{then}"


def _between_rounds(view: View, stage: Stage) -> Hand:
    board, seat = view.board, view.seat
    groups = groups_of(view.layout, board.melding)
    facts = dotted(_wild(view), f"Penalty: {view.layout.penalty}")
    if seat in board.offers:
        fee, total = board.fee(seat), board.reentry_total
        terms = (
            f"Pay **{count(fee, 'chip')}** to come back on a total of **{total}**. "
            f"The pot would be **{board.pot + fee:,}**."
            if fee
            else f"You may come back on a total of **{total}**."
        )
        headline = (
            f"### You burned, on {board.standings[seat].total} 🔥\n"
            f"{terms}\n{small(f'The offer ends {long_wait(stage)}')}"
        )
        moves = [stage.move(f"Re-enter for {fee:,}" if fee else "Re-enter", REENTER, GREEN)]
        moves.append(stage.move("Stay out", DECLINE, RED))
    elif seat in board.waiting:
        headline = f"### Round {board.round} is over\n{next_deal(stage)}"
        moves = [stage.move("Ready", DONE, GREEN)]
    else:
        return Hand("You're ready for the next deal.", groups, facts)
    scores = "\n".join(_score(board, shown, stage) for shown in board.shown)
    return Hand(headline, groups, facts, (scores, buttons(*moves)), True)


def _facts(view: View) -> str:
    board, layout = view.board, view.layout
    total = board.standings[view.seat].total
    spare = board.rules.limit - total - layout.penalty
    outlook = f"{spare} to spare before you burn" if spare >= 0 else f"🔥 {-spare} over the limit"
    flagged = [code(group) for group in layout.groups if not board.melding.is_meld(group)]
    lines = (
        dotted(_wild(view), f"Penalty: {layout.penalty}", f"Total: {total} of {board.rules.limit}"),
        small(f"If scored now: {outlook}", _how_it_lies(view)),
        f"⚠️ No meld as it lies: {', '.join(flagged)}" if flagged else "",
    )
    return "\n".join(filter(None, lines))


def _how_it_lies(view: View) -> str:
    """What the hand's lines are, and for a beginner what to aim for."""
    layout = view.layout
    if layout.groups:
        return "The last line is loose: meld it to go out." if layout.loose else ""
    if view.automatic:
        return "No melds yet: collect three of a rank, or three in a row of one suit."
    return "Only melds that you lay with **Arrange** count."


def _wild(view: View) -> str:
    return f"Wild: {rank_name(view.board.melding.wild)}"


def _unmelded(layout: Layout, melding: Melding) -> Cards:
    failed = (card for group in layout.groups if not melding.is_meld(group) for card in group)
    return (*layout.loose, *failed)


def _arranging_controls(view: View, stage: Stage, picked: Cards) -> tuple[Block, ...]:
    hand, groups = view.hand, view.layout.groups
    for card in picked:
        groups = groups_after(hand, groups, card, view.board.melding)
        hand = without(hand, (card,))
    cards = (
        Button(card_name(card), stage.pick((*picked, card), lasting=True))
        for card in dict.fromkeys(hand)
    )
    if picked:
        lay = Move("arrange", groups=(*groups, picked))
        tools = [
            stage.move("Lay group", lay, GREEN, lasting=True),
            Button("Undo", stage.pick(picked[:-1], "undo", lasting=True)),
        ]
    else:
        tools = [stage.move("All loose", Move("arrange"), lasting=True)] * bool(groups)
        if view.board.rules.arranging == "assisted" and not view.automatic:
            tools.append(stage.move("Best layout", BEST, lasting=True))
    return buttons(*cards), buttons(*tools, Button("Back", stage.pick(None), BLUE))
