"""Draws a Burnout player's panel."""

from itertools import chain

from bot.engine.cards import Card
from bot.engine.game import Move
from bot.games.burnout.solver import best_layout
from bot.games.burnout.state import DECLINE, DONE, DRAW, REENTER, Phase, View, layout_after
from bot.ui.controls import Picks
from bot.ui.language import _, counted, number
from bot.ui.presenter import Hand
from bot.ui.screen import BLUE, GREEN, GREY, RED, Button, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, dotted, heading, small
from cogs.burnout import arranging
from cogs.burnout.board import deadline, groups_of, headline, unmelded, wild_line


def draw_hand(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board, seat = view.board, view.seat
    burned = board.standings[seat].out_in is not None and seat not in board.offers
    if burned and board.phase is not Phase.OVER:
        # An aside, since each new round's wild is not worth an edit to somebody who is out.
        return Hand(
            heading(_("You have burned out. Your place is kept")), (), aside=small(_facts(view))
        )
    if board.phase in (Phase.SHOW, Phase.OVER):
        return _between_rounds(view, stage)

    finishing = board.phase is Phase.ARRANGE
    awaited = stage.running and (seat in board.waiting if finishing else seat == board.turn)
    may_arrange = awaited or not finishing
    picked = arranging.picked_of(view, picks) if may_arrange else None
    groups = groups_of(view.layout, board.melding, picked or (), view.drawn)
    facts = "\n".join(filter(None, (dotted(_facts(view), _outlook(view)), small(warning(view)))))
    ends = deadline(board, stage)
    by_hand_only = not view.automatic and not warning(view)
    tip = _("Only melds laid with **Arrange** count.") if by_hand_only else ""
    if picked is not None:
        undo = picks.undo if picks else None
        task, controls = arranging.task(view, picked), arranging.controls(view, stage, picked, undo)
        task = dotted(_("Your turn") if awaited and not finishing else "", task)
        return Hand(
            heading(task), groups, facts, controls, awaited, deadline=ends, picking=True, tip=tip
        )

    every_card = picks is not None and picks.moment is not None
    task, moves = _task(view, stage, every_card) if awaited else ("", [])
    tools = (arranging.arrange_button(view, stage), arranging.best_button(view, stage))
    row = buttons(*moves, *tools) if may_arrange else buttons()
    return Hand(
        heading(task) if task else "", groups, facts, (row,), awaited, deadline=ends, tip=tip
    )


def warning(view: View) -> str:
    """Returns what a player who arranges by hand would otherwise learn only from the score."""
    layout, board = view.layout, view.board
    if view.automatic:
        return ""
    if last := arranging.way_out(view):
        return _("Ten cards are melded: discard {card} to go out.", card=code([last]))
    if not layout.penalty and board.phase in (Phase.DRAW, Phase.DISCARD):
        return _("All melded, but only a discard goes out.")
    if board.rules.arranging == "strict":
        if all(map(board.melding.is_meld, layout.groups)):
            return ""
        return _("⚠️ A group marked ✗ is no meld as it lies.")
    best = best_layout(view.hand, board.melding).penalty
    if best < layout.penalty:
        return _("⚠️ You arrange now. **Best** would cost {penalty}.", penalty=best)
    return _("You arrange now: new cards stay loose.")


def discards_by_penalty(view: View) -> list[tuple[int, Card]]:
    """Returns each different discard with the penalty that it leaves, best first."""
    return sorted((layout_after(view, card).penalty, card) for card in set(view.hand))


def _task(view: View, stage: Stage, every_card: bool) -> tuple[str, list[Button]]:
    if view.board.phase is Phase.ARRANGE:
        return _("Round over: lay your melds"), [stage.move(_("Done"), DONE, GREEN)]
    if view.board.phase is Phase.DRAW:
        return _("Your turn: draw a card"), [stage.move(_("Draw"), DRAW, BLUE)]

    layout, discards = view.layout, discards_by_penalty(view)
    loose = unmelded(layout, view.board.melding)
    going_out = [card for penalty, card in discards if penalty == 0]
    offered = view.hand if every_card else going_out or (*loose, discards[0][1])

    def discard(card: Card) -> Button:
        move = Move("discard", (card,))
        if card in going_out and not every_card:
            return arranging.go_out_button(card, stage)
        return stage.card_move(
            move, GREEN if card in going_out else BLUE if card in loose else GREY
        )

    # A card with a copy in a meld has its button where the loose one lies.
    pictured = reversed(dict.fromkeys(reversed([*chain(*layout.groups), *layout.loose])))
    moves = [discard(card) for card in pictured if card in offered]
    if len(moves) < len(set(view.hand)):
        moves.append(Button(_("Other…"), stage.pick(())))
    if going_out:
        return _("Your turn: you can go out!"), moves
    if view.drawn:
        return _("You drew {card}. Discard one", card=code([view.drawn])), moves
    return _("Your turn: discard one"), moves


def _between_rounds(view: View, stage: Stage) -> Hand:
    board, seat = view.board, view.seat
    groups, facts = groups_of(view.layout, board.melding), _facts(view)
    if seat in board.offers:
        return _offer(view, stage)
    if seat not in board.waiting:
        return Hand("", groups, facts)
    ready = buttons(stage.move(_("Ready"), DONE, GREEN))
    ends = deadline(board, stage)
    return Hand(heading(headline(board, stage)), groups, facts, (ready,), True, deadline=ends)


def _offer(view: View, stage: Stage) -> Hand:
    board = view.board
    fee, total = board.fee(view.seat), board.reentry_total
    label, terms = _("Re-enter"), _("You may come back on a total of **{total}**.", total=total)
    if fee and not stage.can_pay:
        terms = counted(
            "Coming back costs **{count} chip**, more than your wallet holds.",
            "Coming back costs **{count} chips**, more than your wallet holds.",
            fee,
        )
    elif fee and not stage.staked:
        terms = _(
            "You may come back on a total of **{total}**. No chips leave your wallet.", total=total
        )
    elif fee:
        label = _("Re-enter for {chips}", chips=number(fee))
        terms = counted(
            "Pay **{count} chip** to come back on a total of **{total}**.",
            "Pay **{count} chips** to come back on a total of **{total}**.",
            fee,
            total=total,
        )
    answers = buttons(
        stage.move(label, REENTER, GREEN) if stage.can_pay else None,
        stage.move(_("Stay out"), DECLINE, RED),
    )
    return Hand(
        heading(_("You burned, on {total} 🔥", total=board.standings[view.seat].total)),
        groups_of(view.layout, board.melding),
        f"{_facts(view)}\n{terms}",
        (answers,),
        awaited=True,
        deadline=deadline(board, stage),
    )


def _facts(view: View) -> str:
    return dotted(wild_line(view.board), _("Penalty: {penalty}", penalty=view.layout.penalty))


def _outlook(view: View) -> str:
    """Says how far under or over the limit the seat would be if the round were scored now."""
    board = view.board
    spare = board.rules.limit - board.standings[view.seat].total - view.layout.penalty
    return (
        _("{points} to spare", points=spare) if spare >= 0 else _("🔥 {points} over", points=-spare)
    )
