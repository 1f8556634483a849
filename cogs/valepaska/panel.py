"""Draws a Valepaska player's panel.

An ordinary claim's panel is the same during its window and after it, and whether or not the
player has believed, so that neither costs an edit.
"""

from collections.abc import Iterator
from math import ceil

from bot.engine.cards import Cards, Rank, card_name, holds, rank_name, rank_of
from bot.engine.game import Move
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    DRAW,
    LADDER,
    MOST_CARDS,
    PASS,
    Board,
    Phase,
    View,
    burns,
)
from bot.ui.controls import Picks, spell
from bot.ui.language import _
from bot.ui.pictures.scenes import Group
from bot.ui.presenter import Hand, faces
from bot.ui.screen import BLUE, GREEN, MENU_OPTIONS, RED, Block, Button, Menu, Option, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, dotted, heading, small
from cogs.valepaska.board import claim_line, deadline, is_final, window_line
from cogs.valepaska.words import claimable, in_short, waiting_move

_LONG_LABELS = 2
"""Only so many fit across a phone."""
_MOST_PLAYS = 6
_MOST_PLAYS_OF_A_BIG_HAND = 2
_BIG_HAND = 16
_CHOOSING = 1
"""The chapter of picks that are still being added to."""


def draw_hand(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board = view.board
    plain = (Group(faces(low_to_high(view.hand))),)
    if view.seat in board.out:
        return Hand(heading(_("You're out! Well played 🎉")), ())
    if not stage.running or not (view.may_play or view.may_doubt):
        aside = small(window_line(board, stage)) if is_final(board.claim) else ""
        return Hand("", plain, waiting_move(view.held) if view.held else "", aside=aside)
    if view.may_play:
        return _on_turn(view, stage, picks if picks and holds(view.hand, picks.cards) else None)
    believed = view.answered and not view.held and stage.answered_in_person(view.seat)
    return Hand(
        heading(claim_line(board, stage)),
        plain,
        waiting_move(view.held) if view.held else "",
        (buttons(*_answers(view, stage)),),
        awaited=True,
        aside=small(dotted(window_line(board, stage), _("✓ You believe it") if believed else "")),
        tip="" if view.held else _("Doubt? Whoever is wrong takes the pile."),
    )


def low_to_high(cards: Cards) -> Cards:
    """Sorts cards as this game ranks them: the ace is high, and the two comes last."""
    return tuple(sorted(cards, key=lambda card: LADDER.index(rank_of(card))))


def honest_plays(view: View) -> dict[Rank, Cards]:
    """Returns all that the hand holds of each rank that may be claimed, lowest first."""
    held = {
        rank: tuple(card for card in view.hand if rank_of(card) == rank)
        for rank in view.board.claims
    }
    return {rank: cards for rank, cards in held.items() if cards}


def _on_turn(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board, honest = view.board, honest_plays(view)
    picked = picks.cards if picks else ()
    choosing = picks is not None and picks.chapter == _CHOOSING
    raised = picked or tuple(card for cards in honest.values() for card in cards)
    back, answers = Button(_("Back"), stage.pick(None)), buttons(*_answers(view, stage))
    # Two menus leave no room for anything else, so they have a step of their own.
    to_menus = (
        stage.pick(picked, "menus", chapter=_CHOOSING) if len(view.hand) > MENU_OPTIONS else ""
    )
    controls: tuple[Block, ...]
    if choosing:
        controls = (*_pick_menus(view, stage, picked), buttons(back))
    elif picked:
        change = Button(_("Add…"), to_menus) if to_menus else None
        controls = (buttons(*_claims(view, stage, picked), change, back),)
    elif len(view.hand) == 1:
        # There is nothing to pick, and nothing to gain by lying where the truth will do.
        controls = (buttons(*_honest(view, stage) or _claims(view, stage, view.hand)), answers)
    elif to_menus:
        controls = (buttons(*_honest(view, stage), Button(_("Bluff…"), to_menus, BLUE)), answers)
    else:
        controls = (buttons(*_honest(view, stage)), *_pick_menus(view, stage, ()), answers)
    task = _("Pick 1 to 4 cards") if choosing else _task(view, picked, bool(honest))
    return Hand(
        heading(task),
        (Group(faces(low_to_high(view.hand), raised)),),
        controls=controls,
        awaited=True,
        aside=small(window_line(board, stage)) if is_final(board.claim) else "",
        deadline=deadline(board, stage),
        picking=choosing or bool(picked),
    )


def _task(view: View, picked: Cards, can_be_honest: bool) -> str:
    ranks = claimable(view.board.claims)
    if len(picked) > MOST_CARDS:
        return _("Pick four cards at most")
    if picked:
        return _("What do you call {cards}?", cards=code(picked))
    if view.board.phase is Phase.RACE:
        return _("Open with threes, true or not")
    if can_be_honest:
        return _("Your turn: {ranks}", ranks=ranks)
    return _("Your turn: bluff {ranks}", ranks=ranks)


def _honest(view: View, stage: Stage) -> list[Button]:
    """Returns buttons for the lowest true plays, as many as leave the panel on one screen."""
    most = _MOST_PLAYS if len(view.hand) <= _BIG_HAND else _MOST_PLAYS_OF_A_BIG_HAND
    plays = list(honest_plays(view).items())[:most]
    has_room = len(plays) <= _LONG_LABELS
    return [_play_button(view, stage, rank, cards, has_room) for rank, cards in plays]


def _play_button(view: View, stage: Stage, rank: Rank, cards: Cards, has_room: bool) -> Button:
    move, flame = Move("play", cards, rank), _flame(view.board, len(cards), rank)
    what = in_short(len(cards), rank) if len(cards) > 1 else card_name(cards[0])
    # Translators: a button. {cards} is a card, or a short claim such as “two 3s”.
    label = (_("Play {cards}", cards=what) if has_room else what) + flame
    if len(cards) > 1:
        return stage.move(label, move, GREEN)
    return stage.card_move(move, GREEN, label, _("Play") + flame if has_room else flame.strip())


def _claims(view: View, stage: Stage, cards: Cards) -> list[Button]:
    ranks = view.board.claims if len(cards) <= MOST_CARDS else ()
    return [
        stage.move(
            in_short(len(cards), rank) if len(ranks) <= _MOST_PLAYS else rank_name(rank),
            Move("play", cards, rank),
            BLUE,
        )
        for rank in ranks
    ]


def _answers(view: View, stage: Stage) -> list[Button]:
    board, answers = view.board, []
    if view.may_doubt:
        answers.append(stage.move(_("Doubt"), DOUBT, RED))
    if view.may_doubt and not (view.may_play or view.held):
        answers.append(stage.move(_("Believe"), BELIEVE, GREEN))
    if view.may_draw:
        pile = _("Take the pile ({cards})", cards=board.pile)
        answers.append(stage.move(_("Draw") if board.stock_after_refill else pile, DRAW))
    if board.phase is Phase.RACE and not view.answered:
        answers.append(stage.move(_("Let someone else open"), PASS))
    return answers


def _pick_menus(view: View, stage: Stage, picked: Cards) -> Iterator[Menu]:
    """Yields one menu for every 25 cards. Each carries what has been picked in the others."""
    hand = low_to_high(view.hand)
    menus = ceil(len(hand) / MENU_OPTIONS)
    for number in range(menus):
        cards = hand[number * len(hand) // menus : (number + 1) * len(hand) // menus]
        placeholder = _("Bluff: pick 1 to 4 cards")
        if menus > 1:
            low, high = card_name(cards[0]), card_name(cards[-1])
            placeholder = _("Bluff: pick from {low} to {high}", low=low, high=high)
        yield Menu(
            stage.pick(tuple(card for card in picked if card not in cards), number),
            placeholder,
            tuple(
                Option(card_name(card), spell((card,)), card in picked, card=card) for card in cards
            ),
            least=0 if picked else 1,
            most=MOST_CARDS,
        )


def _flame(board: Board, number: int, rank: Rank) -> str:
    adds_to_run = rank == board.top and not (board.claim and board.claim.burns)
    run = number + board.run if adds_to_run else number
    return " 🔥" if burns(rank, run, board.rules) else ""
