"""A Burnout player's panel."""

from bot.engine.cards import Card, Cards, card_name, holds, rank_name, without
from bot.engine.game import Move
from bot.games.burnout.layouts import groups_after, layout_after
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.rules import OFFER_SECONDS, SHOW_SECONDS
from bot.games.burnout.state import BEST, DECLINE, DONE, DRAW, REENTER, Board, Phase, View
from bot.ui.controls import Picks
from bot.ui.pictures.scenes import Face, Group
from bot.ui.presenter import Hand
from bot.ui.screen import BLUE, GREEN, GREY, RED, Block, Button, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, count, dotted


def draw_hand(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board, seat = view.board, view.seat
    if board.standings[seat].out_in is not None and seat not in board.offers:
        return Hand("### You have burned out\nYour place is kept.", ())
    if board.phase in (Phase.SHOW, Phase.OVER):
        return _between_rounds(view, stage)

    finishing = board.phase is Phase.ARRANGE
    awaited = stage.running and (seat in board.waiting if finishing else seat == board.turn)
    may_arrange = awaited or not finishing
    headline, moves = _task(view, stage) if awaited else ("Wait for your turn.", [])
    raised: Cards = (view.drawn,) if view.drawn else ()
    controls: tuple[Block, ...]
    if may_arrange and picks and holds(view.hand, picks.cards):
        so_far = f": {code(picks.cards)}" if picks.cards else "."
        headline += f"\n**Arranging.** Tap a meld's cards in order, then **Lay group**{so_far}"
        raised, controls = picks.cards, _arranging_controls(view, stage, picks.cards)
    else:
        arrange = Button("Arrange", stage.pick((), lasting=True)) if may_arrange else None
        controls = (buttons(*moves, arrange),)
    groups = groups_of(view.layout, board.melding, raised)
    return Hand(headline, groups, _facts(view), controls, awaited)


def groups_of(layout: Layout, melding: Melding, raised: Cards = ()) -> tuple[Group, ...]:
    def laid(cards: Cards) -> tuple[Face, ...]:
        return tuple(Face(card, card in raised, melding.is_wild(card)) for card in cards)

    groups = [Group(laid(group), melding.is_meld(group)) for group in layout.groups]
    return (*groups, *([Group(laid(layout.loose))] if layout.loose else []))


def layouts_lines(board: Board, stage: Stage) -> str:
    """Everyone's layout as it was scored."""
    lines = []
    for shown in board.shown:
        layout = shown.layout
        melds = [code(group) for group in layout.groups if board.melding.is_meld(group)]
        loose = _unmelded(layout, board.melding)
        fire = " 🔥" if shown.total > board.rules.limit else ""
        score = f"**{stage.name(shown.seat)}** +{layout.penalty} = {shown.total}{fire}"
        lines.append(dotted(score, " ".join(melds), f"loose {code(loose)}" if loose else ""))
    return "\n".join(lines)


def discards_by_penalty(view: View) -> list[tuple[int, Card]]:
    """Each different discard with the penalty that it leaves, best first."""
    return sorted((layout_after(view, card).penalty, card) for card in set(view.hand))


def long_wait(stage: Stage) -> str:
    return stage.ends(max(OFFER_SECONDS, stage.timer / 2))


def _task(view: View, stage: Stage) -> tuple[str, list[Button]]:
    if view.board.phase is Phase.ARRANGE:
        prompt = f"Lay out your melds: hands are scored as they lie {long_wait(stage)}."
        return f"### The round is over\n{prompt}", [stage.move("Done", DONE, GREEN)]
    if view.board.phase is Phase.DRAW:
        prompt = dotted("Draw a card", stage.deadline(view.seat, forced=True))
        return f"### Your turn\n{prompt}", [stage.move("Draw", DRAW, BLUE)]

    discards = discards_by_penalty(view)
    going_out = [card for penalty, card in discards if penalty == 0]
    loose = _unmelded(view.layout, view.board.melding)
    task = f"Discard {code(going_out[:1])} to **go out**" if going_out else "Tap a card to discard"
    drew = f"You drew {code([view.drawn])}. " if view.drawn else ""
    moves = [
        stage.move(f"Go out: {card_name(card)}", Move("discard", (card,)), GREEN)
        if card in going_out
        else stage.move(card_name(card), Move("discard", (card,)), BLUE if card in loose else GREY)
        for _, card in discards
    ]
    return f"### Your turn\n{dotted(drew + task, stage.deadline(view.seat))}", moves


def _between_rounds(view: View, stage: Stage) -> Hand:
    board, seat = view.board, view.seat
    groups = groups_of(view.layout, board.melding)
    facts = dotted(_wild(view), f"Penalty: {view.layout.penalty}")
    if seat in board.offers:
        fee = board.fee(seat)
        headline = (
            f"### You burned, on {board.standings[seat].total}\n"
            f"Pay **{count(fee, 'chip')}** to come back on a total of **{board.reentry_total}**. "
            f"The pot would be **{board.pot + fee:,}**. The offer ends {long_wait(stage)}."
        )
        moves = [stage.move(f"Re-enter for {fee:,}", REENTER, GREEN)]
        moves.append(stage.move("Stay out", DECLINE, RED))
    elif seat in board.waiting:
        headline = f"### Round {board.round} is over\nNext deal {stage.ends(SHOW_SECONDS)}."
        moves = [stage.move("Ready", DONE, GREEN)]
    else:
        return Hand("You're ready for the next deal.", groups, facts)
    return Hand(headline, groups, facts, (layouts_lines(board, stage), buttons(*moves)), True)


def _facts(view: View) -> str:
    board, layout = view.board, view.layout
    total = board.standings[view.seat].total
    spare = board.rules.limit - total - layout.penalty
    outlook = f"{spare} short of burning" if spare >= 0 else f"🔥 {-spare} over the limit"
    flagged = [code(group) for group in layout.groups if not board.melding.is_meld(group)]
    lines = (
        dotted(_wild(view), f"Penalty: {layout.penalty}", f"Total: {total} of {board.rules.limit}"),
        dotted(f"Scored now: {outlook}", f"loose {code(layout.loose)}" if layout.loose else ""),
        f"⚠️ No meld as it lies: {', '.join(flagged)}" if flagged else "",
    )
    return "\n".join(filter(None, lines))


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
