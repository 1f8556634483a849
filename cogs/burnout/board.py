"""Draws Burnout's board: the totals on their way to the limit, and each round's score sheet."""

from bot.engine.cards import Card, Cards, rank_name
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.rules import SHOW_SECONDS, offer_seconds
from bot.games.burnout.state import Board, Phase, Shown
from bot.ui.language import N_, _, counted, number
from bot.ui.pictures.scenes import Face, Group, Spot, Strip
from bot.ui.presenter import Display, faces, stock_spot
from bot.ui.stage import Stage
from bot.ui.text import code, dotted, heading, listed, small

_MOST_NAMED = 2


def display(board: Board, stage: Stage) -> Display:
    scored = board.shown if board.phase in (Phase.SHOW, Phase.OVER) else ()
    top, limit = board.discards[-1:], board.rules.limit
    return Display(
        heading(headline(board, stage)),
        facts=dotted(
            wild_line(board),
            _("Stock {cards}", cards=board.stock),
            _("Last discard {card}", card=code(top)) if top else "",
        ),
        spots=(
            # Translators: a caption under the card whose rank stands for any card.
            Spot(_("Wild"), (Face(board.turned, wild=True),)),
            stock_spot(board.stock),
            Spot(_("Discards"), faces(board.discards[-3:-1]) + faces(top, top)),
        ),
        sizes=board.sizes,
        on_turn=board.turn if board.phase in (Phase.DRAW, Phase.DISCARD) else None,
        out=tuple(seat for seat, one in enumerate(board.standings) if one.out_in is not None),
        scores=tuple(
            counted("{count} point", "{count} points", one.total) for one in board.standings
        ),
        strips=tuple(
            Strip(
                stage.labels[shown.seat],
                groups_of(shown.layout, board.melding),
                score(board, shown),
                seat=shown.seat + 1,
                alarm=shown.total > limit,
            )
            for shown in scored
        ),
        detail=_offers(board, stage),
        aside="" if board.offers else small(_awaited(board, stage)),
        told=() if board.phase in (Phase.DRAW, Phase.DISCARD) else ("went_out",),
        automatic=("round", "went_out", "declined"),
        deadline=deadline(board, stage),
        caption=standing_line(board, stage.pot),
        gauges=tuple((one.total, limit) for one in board.standings),
        more=layouts_lines(board, stage) if scored else "",
        highlight=_highlight(board, stage) if board.phase is Phase.OVER else "",
    )


def headline(board: Board, stage: Stage) -> str:
    if board.phase is Phase.DRAW:
        return _("{name} to draw", name=stage.name(board.turn))
    if board.phase is Phase.DISCARD:
        return _("{name} to discard", name=stage.name(board.turn))
    for event in reversed(stage.recent):
        if event.kind == "went_out":
            return _("🎉 {name} went out!", name=stage.name(event.seat))
        if event.kind in ("round", "exhausted"):
            break
    return _("Round {round} is over", round=board.round)


def deadline(board: Board, stage: Stage) -> str:
    if board.phase is Phase.ARRANGE:
        return stage.deadline(N_("Scored {when} ({time})"), offer_seconds(stage.timer))
    if board.offers:
        return stage.deadline(N_("Offer ends {when} ({time})"), offer_seconds(stage.timer))
    if board.phase is Phase.SHOW:
        return stage.deadline(N_("Next deal {when} ({time})"), SHOW_SECONDS)
    return stage.turn_deadline(board.turn, forced=board.phase is Phase.DRAW)


def wild_line(board: Board) -> str:
    return _("Wild: {rank}", rank=rank_name(board.melding.wild))


def standing_line(board: Board, pot: int) -> str:
    return dotted(
        _("Round {round}", round=board.round),
        _("Limit {limit}", limit=board.rules.limit),
        _("Pot {chips}", chips=number(pot)) if pot else "",
    )


def score(board: Board, shown: Shown) -> str:
    flame = "🔥" if shown.total > board.rules.limit else ""
    return f"+{shown.layout.penalty} = {shown.total}{flame}"


def groups_of(
    layout: Layout, melding: Melding, picked: Cards = (), drawn: Card | None = None
) -> tuple[Group, ...]:
    """Returns a layout's groups for a picture, with the picked or drawn cards raised.

    Only as many copies of a card rise as were picked or drawn, loose ones first.
    """
    unpicked, undrawn = list(picked), [drawn] if drawn and not picked else []

    def laid(cards: Cards) -> tuple[Face, ...]:
        return tuple(
            Face(card, _take(unpicked, card), melding.is_wild(card), fresh=_take(undrawn, card))
            for card in cards
        )

    loose = [Group(laid(layout.loose))] if layout.loose else []
    return (*(Group(laid(group), melding.is_meld(group)) for group in layout.groups), *loose)


def unmelded(layout: Layout, melding: Melding) -> Cards:
    """Returns the cards that count for the penalty: loose ones, and groups that are no meld."""
    failed = (card for group in layout.groups if not melding.is_meld(group) for card in group)
    return (*failed, *layout.loose)


def layouts_lines(board: Board, stage: Stage) -> str:
    """Returns everyone's scored layout as text, for those who find the picture's cards small."""
    lines = []
    for shown in board.shown:
        melds = [code(group) for group in shown.layout.groups if board.melding.is_meld(group)]
        loose = unmelded(shown.layout, board.melding)
        scored = f"**{stage.name(shown.seat)}** {score(board, shown)}"
        lines.append(
            dotted(scored, " ".join(melds), _("loose {cards}", cards=code(loose)) if loose else "")
        )
    return small(*lines)


def _take(cards: list[Card], card: Card) -> bool:
    """Removes one copy of a card from the list, and returns whether there was one."""
    if found := card in cards:
        cards.remove(card)
    return found


def _offers(board: Board, stage: Stage) -> str:
    if not board.offers:
        return ""
    if len(board.offers) > _MOST_NAMED:
        return counted(
            "{count} player may re-enter on {total}.",
            "{count} players may re-enter on {total}.",
            len(board.offers),
            total=board.reentry_total,
        )
    names = listed([stage.name(seat) for seat in board.offers])
    return _("{names} may re-enter on {total}.", names=names, total=board.reentry_total)


def _awaited(board: Board, stage: Stage) -> str:
    if len(board.waiting) > _MOST_NAMED:
        return counted(
            "Waiting for {count} player", "Waiting for {count} players", len(board.waiting)
        )
    names = listed([stage.name(seat) for seat in board.waiting])
    return _("Waiting for {names}", names=names) if names else ""


def _highlight(board: Board, stage: Stage) -> str:
    standings, limit = board.standings, board.rules.limit
    survivors = [
        (one.total, at) for at, one in enumerate(standings) if one.out_in is None and not one.left
    ]
    if not survivors:
        all_burned = board.shown and all(one.total > limit for one in board.shown)
        return _("Everybody who was left burned in the same round.") if all_burned else ""
    total, seat = min(survivors)
    if not stage.stayed(seat):
        return ""
    if standings[seat].reentries:
        return _("{name} burned, came back, and survived.", name=stage.name(seat))
    if not total:
        return _("{name} never took a single point.", name=stage.name(seat))
    return counted(
        "{name} survived with {count} point to spare.",
        "{name} survived with {count} points to spare.",
        limit - total,
        name=stage.name(seat),
    )
