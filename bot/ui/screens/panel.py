"""Draws a player's private panel, for a DM or the channel. It sees only their `View`."""

from dataclasses import replace
from typing import Any

from bot.engine.cards import card_names
from bot.engine.game import BoardT, ViewT
from bot.tables.public import AnyPublicTable, Presence, Seat, SeatTable, Status
from bot.ui import news
from bot.ui.button_rows import in_rows
from bot.ui.controls import Picks, control_id
from bot.ui.language import _
from bot.ui.pictures.scenes import HandScene, PanelScene, tag_of
from bot.ui.presenter import AnyPresenter, Display, Hand, Presenter, cards_in, describe_groups
from bot.ui.screen import BLUE, Aside, Block, Button, Link, Picture, Screen, buttons, screen
from bot.ui.screens.board import PAUSED, draw_closed
from bot.ui.screens.extras import NO_EXTRAS, Extras
from bot.ui.screens.result import draw_own_result, ways_on
from bot.ui.screens.table import (
    hand_over_buttons,
    more_button,
    rules_button,
    stalling_deadline,
    table_in_words,
    table_scene,
)
from bot.ui.stage import Stage
from bot.ui.text import dotted, hand_block, heading, small, when

MOST_LINES = 5
_MOST_ROWS_WITH_NEWS = 4
_LINE = 30
"""How many characters of code fit across a phone."""
_AWAITED_ACCENT = 0xF5B301


def draw_panel(
    mine: SeatTable[ViewT, BoardT],
    presenter: Presenter[Any, ViewT, BoardT],
    stage: Stage,
    picks: Picks | None = None,
    board: int | None = None,
    following: bool = True,
    extras: Extras = NO_EXTRAS,
    display: Display | None = None,
) -> Screen:
    """Draws one seat's panel. `board` is the board's message, and `display` what that shows.

    A panel is not `following` if its asides will not be kept up to date. The rest is the same.
    """
    table, seat = mine.public, mine.seat
    if table.status is Status.CLOSED:
        return draw_closed(table, presenter, extras)
    if mine.view is None or table.board is None:
        welcome = _("**You're in.** Your hand appears here at the deal.")
        return screen(_where(table, presenter), welcome, buttons(rules_button(table)))

    if stage.recent != table.recent or not mine.can_pay:
        stage = replace(stage, recent=table.recent, can_pay=mine.can_pay)
    if picks and picks.moment not in (None, stage.moment):
        picks = None
    away = table.seats[seat].presence is Presence.AWAY
    hand = presenter.hand(mine.view, replace(stage, running=False) if away else stage, picks)
    display = display or presenter.display(table.board, stage)
    cards = hand_block(*map(cards_in, hand.groups))
    if table.status is Status.FINISHED:
        result = draw_own_result(table, presenter, stage, display, seat)
        usual = cards, hand.facts, *ways_on(table, presenter, _link(table, board))
        return screen(*result, *extras.ending or usual)

    if away or table.paused:
        hand = _without_moves(table, hand, away)
    if extras.no_moves:
        hand = Hand("", hand.groups)
    if not (hand.awaited or following):
        # Nobody stays on turn for as long as this may stay on show.
        display = replace(display, on_turn=None)
    if seat in display.out and not hand.awaited:
        # They have no more moves to tap, and a tap is what lets a panel follow the table.
        watch = buttons(Button(_("Watch"), control_id("refresh", table.id)))
        hand = replace(hand, controls=hand.controls or (watch,))
    rows = _rows(mine, stage, hand)
    waiting = display.headline if following else heading(_("Wait for your turn"))
    headline = hand.headline or waiting
    remark = extras.coaching or _remark(
        presenter, stage, hand, display, seat, headline, len(rows) + len(cards) // _LINE
    )
    timing = _deadline_or_age(table, hand, display, following) or stalling_deadline(table, stage)
    where = _channel(table) if extras.caption is None else extras.caption
    footer = small(dotted(_timeout_note(table.seats[seat], hand), timing, where))
    return screen(
        hand.headline or Aside(headline),
        _picture(presenter, display, stage, hand),
        cards,
        hand.facts,
        remark,
        Aside(hand.aside),
        footer if hand.awaited else Aside(footer),
        *rows,
        accent=_AWAITED_ACCENT if hand.awaited else None,
    )


def draw_left(table: AnyPublicTable, presenter: AnyPresenter, user: int, extras: Extras) -> Screen:
    """Draws the panel of somebody who no longer has a seat."""
    if table.status is Status.CLOSED:
        return draw_closed(table, presenter, extras)
    if not any(table.seats[seat].user == user for seat in table.removed):
        return screen(_where(table, presenter), _("You have left this table."))
    removed = _("A moderator took you out of this game. It is no loss.")
    refund = _("Your chips are back.") if table.staked else ""
    return screen(_where(table, presenter), removed, refund)


def draw_asleep(wake_control: str) -> Screen:
    """Draws what a panel turns into when the bot is about to stop editing it."""
    return screen(
        _("This panel has gone to sleep. Tap to wake it."),
        buttons(Button(_("My hand"), wake_control, BLUE)),
    )


def _without_moves(table: AnyPublicTable, hand: Hand, away: bool) -> Hand:
    """Takes the moves off a hand that cannot be played until somebody comes back."""
    back = buttons(Button(_("I'm back"), control_id("refresh", table.id), BLUE) if away else None)
    words = _(PAUSED) if table.paused else _("Away: a computer plays for you")
    return Hand(heading(words), hand.groups, hand.facts, (back,))


def _rows(mine: SeatTable[Any, Any], stage: Stage, hand: Hand) -> list[Block]:
    table = mine.public
    controls = (hand_over_buttons(table, stage, but=mine.seat), *hand.controls)
    if hand.picking:
        return list(in_rows(controls, buttons()))
    aid = None
    if hand.awaited and mine.could_auto_play:
        aid = Button(_("Auto-play forced moves"), control_id("auto_play", table.id))
    elif hand.awaited and table.hints_allowed:
        aid = Button(_("Hint"), control_id("hint", table.id))
    # Rules is under More as well, so it is not worth a row of its own.
    ways = (buttons(aid, rules, more_button(table)) for rules in (rules_button(table), None))
    return min((list(in_rows(controls, tools)) for tools in ways), key=len)


def _remark(
    presenter: AnyPresenter,
    stage: Stage,
    hand: Hand,
    display: Display,
    seat: int,
    headline: str,
    rows: int,
) -> str | Aside:
    """Returns the news, if there is any and it fits, or else a tip. `rows` count cards too."""
    lines = 2 + sum(len(text.splitlines()) for text in (headline, hand.facts, hand.aside))
    no_news = lines >= MOST_LINES or hand.picking or not stage.running
    crowded = hand.awaited and rows > _MOST_ROWS_WITH_NEWS
    told = ""
    if not (no_news or crowded):
        brief = bool(_timeout_note(stage.seats[seat], hand))
        told = news.line(presenter, display, stage, headline == display.headline, seat, brief)
    remark = small(told or hand.tip)
    return remark if hand.awaited else Aside(remark)


def _timeout_note(seat: Seat, hand: Hand) -> str:
    """Tells of a missed turn, in words that cannot be taken for a clock that is running now."""
    if not (seat.missed and seat.is_here):
        return ""
    if hand.awaited:
        return _("⏱ You missed your last turn")
    return _("⏱ Your time ran out, so a computer moved for you")


def _deadline_or_age(table: AnyPublicTable, hand: Hand, display: Display, following: bool) -> str:
    """Returns the deadline, or the age of a picture that will not be redrawn."""
    if hand.awaited:
        return hand.deadline
    if following or table.clock is None:
        return display.deadline
    return _("The table as it stood {when}", when=when(table.clock.began))


def _picture(presenter: AnyPresenter, display: Display, stage: Stage, hand: Hand) -> Picture:
    scene = PanelScene(table_scene(presenter, display, stage), HandScene(hand.groups))
    table = table_in_words(presenter, display, stage)
    held = _("Your hand: {cards}", cards=describe_groups(hand.groups))
    faces = [face for group in hand.groups for face in group.faces]
    if raised := card_names(face.card for face in faces if face.raised and face.card):
        # Translators: alt text for the cards that stand out of the hand in the picture.
        held = dotted(held, _("Raised: {cards}", cards=raised))
    # The hand as text does not say which groups are melds, or which card is new.
    marked = any(map(tag_of, hand.groups)) or any(face.fresh for face in faces)
    alt = f"{table}\n{held}"
    return Picture(scene, alt, aside=not hand.awaited, words=alt if marked else table)


def _where(table: AnyPublicTable, presenter: AnyPresenter) -> str:
    return small(_("{game} in {channel}", game=_(presenter.title), channel=_channel(table)))


def _channel(table: AnyPublicTable) -> str:
    return f"<#{table.channel}>"


def _link(table: AnyPublicTable, board: int | None) -> Link:
    channel = f"https://discord.com/channels/{table.guild}/{table.channel}"
    # Translators: a link to the message that everybody at the table sees.
    return Link(_("Board"), f"{channel}/{board}" if board else channel)
