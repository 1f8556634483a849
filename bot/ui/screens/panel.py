"""A player's private panel, the same in a DM and in the channel. It sees only their `View`."""

from typing import Any

from bot.engine.cards import card_names
from bot.engine.game import BoardT, ViewT
from bot.tables.public import AnyPublicTable, Presence, SeatTable, Status
from bot.ui import news
from bot.ui.controls import Picks, control_id
from bot.ui.pictures.scenes import HandScene
from bot.ui.presenter import AnyPresenter, Hand, Presenter, cards_in
from bot.ui.screen import BLUE, Aside, Block, Button, Link, Picture, Screen, buttons, screen
from bot.ui.screens.board import draw_closed, places_lines, seats_line
from bot.ui.stage import Stage
from bot.ui.text import hand_block, ordinal, small

_AWAITED_ACCENT = 0xF5B301
_EVENTS_SHOWN = 3
_MISSED = small("⏱ Your time ran out, so a computer moved for you.")


def draw_panel(
    mine: SeatTable[ViewT, BoardT],
    presenter: Presenter[Any, ViewT, BoardT],
    stage: Stage,
    picks: Picks | None = None,
    board: int | None = None,
    following: bool = True,
) -> Screen:
    """`board` is the board's message, where that is known."""
    table, seat = mine.public, mine.seat
    if table.status is Status.CLOSED:
        return draw_closed(table, presenter)
    where = _where(table, presenter)
    rules = Button("Rules", control_id("rules", table.id))
    if mine.view is None or table.board is None:
        return screen(where, "**You're in.** Your hand appears here at the deal.", buttons(rules))

    if picks and picks.moment not in (None, stage.moment):
        picks = None
    hand = presenter.hand(mine.view, stage, picks)
    if table.status is Status.FINISHED:
        return screen(
            where,
            f"### Game over: you came {ordinal(table.places[seat])}"
            + " 🏆" * (table.places[seat] == 1),
            places_lines(table, stage, presenter.display(table.board, stage)),
            hand_block(*map(cards_in, hand.groups)),
            hand.facts,
            buttons(_link(table, board)),
        )
    if table.seats[seat].presence is Presence.AWAY:
        return screen(
            where,
            "### You're away\nA computer plays for you until you do anything.",
            hand_block(*map(cards_in, hand.groups)),
            hand.facts,
            buttons(Button("I'm back", control_id("refresh", table.id), BLUE), rules),
        )

    # Off turn a panel holds nothing that other people's moves would change.
    happened, seats, hint = "", "", None
    if hand.awaited:
        display = presenter.display(table.board, stage)
        happened = news.quoted(presenter, stage, _EVENTS_SHOWN, display.told)
        seats = small(seats_line(display, stage))
        hint = Button("Hint", control_id("hint", table.id)) if table.hints_allowed else None
    return screen(
        where,
        happened,
        hand.headline,
        Aside(hand.aside),
        Aside(_MISSED if table.seats[seat].missed else ""),
        *_cards(hand),
        hand.facts,
        seats,
        *hand.controls,
        buttons(hint, rules, _link(table, board if hand.awaited else None)),
        accent=_AWAITED_ACCENT if hand.awaited else None,
    )


def draw_left(table: AnyPublicTable, presenter: AnyPresenter) -> Screen:
    """The panel of somebody who no longer has a seat."""
    if table.status is Status.CLOSED:
        return draw_closed(table, presenter)
    return screen(_where(table, presenter), "You have left this table.")


def draw_asleep(table: AnyPublicTable) -> Screen:
    """What a panel in the channel turns into just before Discord stops the bot editing it."""
    return screen(
        "This panel has gone to sleep. Tap to wake it.",
        buttons(Button("My hand", control_id("refresh", table.id), BLUE)),
    )


def _where(table: AnyPublicTable, presenter: AnyPresenter) -> str:
    return small(f"{presenter.title} in <#{table.channel}>")


def _cards(hand: Hand) -> tuple[Block | None, str]:
    lines = [cards_in(group) for group in hand.groups if group.faces]
    alt = "Your hand: " + ", ".join(map(card_names, lines))
    return Picture(HandScene(hand.groups), alt) if lines else None, hand_block(*lines)


def _link(table: AnyPublicTable, board: int | None) -> Link:
    channel = f"https://discord.com/channels/{table.guild}/{table.channel}"
    return Link("Board", f"{channel}/{board}" if board else channel)
