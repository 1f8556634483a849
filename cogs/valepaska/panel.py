"""A Valepaska player's panel.

An ordinary claim's panel is the same during its window and after it, and whether or not the
player has believed, so that neither costs an edit.
"""

from collections.abc import Iterator

from bot.engine.cards import ACE, TEN, Cards, Rank, card_name, holds, rank_name, rank_of
from bot.engine.game import Move
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    DRAW,
    MOST_CARDS,
    PASS,
    Board,
    Phase,
    View,
    window_seconds,
)
from bot.ui.controls import Picks, spell
from bot.ui.pictures.scenes import Group
from bot.ui.presenter import Hand, faces
from bot.ui.screen import BLUE, GREEN, MENU_OPTIONS, RED, Block, Button, Menu, Option, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, count, dotted
from cogs.valepaska import words


def draw_hand(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board = view.board
    plain = (Group(faces(view.hand)),)
    if view.seat in board.out:
        return Hand("### You're out!\nWell played.", ())
    if not stage.running or not (view.may_play or view.may_doubt):
        mine = board.claim if board.claim and board.claim.seat == view.seat else None
        said = f"You claimed {words.claimed(mine.count, mine.rank)}. " if mine else ""
        return Hand(f"{said}Wait for your turn.", plain, aside=verdict(board, stage))

    answers = _answers(view, stage)
    aside = dotted(window_line(board, stage), "✓ You believe it" * _has_believed(view))
    if not view.may_play:
        held = "\nYour move is ready, and lands if nobody doubts this." if view.held else ""
        headline = f"### {claim_line(board, stage)}{held}"
        return Hand(headline, plain, controls=(buttons(*answers),), awaited=True, aside=aside)

    picked = picks.cards if picks and holds(view.hand, picks.cards) else ()
    honest = honest_plays(view)
    if picked:
        raised, controls = picked, _claim_controls(view, stage, picked)
    else:
        raised = tuple(card for cards in honest.values() for card in cards)
        plays = (
            stage.move(_play_label(len(cards), rank), Move("play", cards, rank), GREEN)
            for rank, cards in honest.items()
        )
        controls = (buttons(*plays), *_pick_menus(view, stage, ()))
    return Hand(
        _prompt(view, stage, picked, bool(honest)),
        (Group(faces(view.hand, raised)),),
        controls=(*controls, buttons(*answers)),
        awaited=True,
        aside=aside,
    )


def honest_plays(view: View) -> dict[Rank, Cards]:
    """All that the hand holds of each rank that may be claimed, lowest first."""
    held = {
        rank: tuple(card for card in view.hand if rank_of(card) == rank)
        for rank in view.board.claims
    }
    return {rank: cards for rank, cards in held.items() if cards}


def claim_line(board: Board, stage: Stage) -> str:
    if (claim := board.claim) is None:
        return ""
    stakes = (", their last cards" if claim.last_cards else "") + (" 🔥" if claim.burns else "")
    return f"{stage.name(claim.seat)} claims {words.claimed(claim.count, claim.rank)}{stakes}"


def window_line(board: Board, stage: Stage) -> str:
    if board.phase is not Phase.WINDOW or board.claim is None:
        return ""
    ends = stage.ends(window_seconds(board.rules, board.claim, stage.timer))
    if board.claim.burns or board.claim.last_cards:
        return f"Time to doubt ends {ends}"
    return f"Doubt it before the next play, which can land {ends}"


def verdict(board: Board, stage: Stage) -> str:
    """How the latest doubt came out."""
    if (reveal := board.reveal) is None:
        return ""
    claim = reveal.claim
    taker = stage.name(claim.seat if reveal.lie else reveal.doubter)
    return (
        f"{stage.name(claim.seat)}'s {words.claimed(claim.count, claim.rank)}: "
        f"{code(reveal.cards)}, **{'a lie' if reveal.lie else 'true'}**. "
        f"{taker} took {count(reveal.taken, 'card')}."
    )


def _prompt(view: View, stage: Stage, picked: Cards, can_be_honest: bool) -> str:
    board = view.board
    racing = board.phase is Phase.RACE
    heading = "### Who has a three?" if racing else "### Your turn"
    if len(picked) > MOST_CARDS:
        task = "Pick four cards at most"
    elif picked:
        task = f"Call {code(picked)} what?"
    else:
        task = "The first to claim **threes** opens" if racing else (
            f"Claim **{words.claimable(board.claims)}**"
        )  # fmt: skip
        task += "" if can_be_honest or racing else ". You have none, so pick cards to bluff with"
    situation = f"{claim_line(board, stage)}.\n" if board.claim else ""
    return f"{heading}\n{situation}{dotted(task, '' if racing else stage.deadline(view.seat))}"


def _answers(view: View, stage: Stage) -> list[Button]:
    board, answers = view.board, []
    if view.may_doubt:
        answers.append(stage.move(f"Doubt ({board.pile} in the pile)", DOUBT, RED))
    if view.may_doubt and not (view.may_play or view.held):
        answers.append(stage.move("Believe", BELIEVE, BLUE))
    if view.may_draw:
        answers.append(stage.move("Draw" if board.stock else "Take the pile", DRAW))
    if board.phase is Phase.RACE and not view.answered:
        answers.append(stage.move("Let someone else open", PASS))
    return answers


def _has_believed(view: View) -> bool:
    return view.answered and view.may_doubt and not view.may_play and not view.held


def _claim_controls(view: View, stage: Stage, picked: Cards) -> tuple[Block, ...]:
    claims = (
        stage.move(f"Claim {words.badge(len(picked), rank)}", Move("play", picked, rank), BLUE)
        for rank in (view.board.claims if len(picked) <= MOST_CARDS else ())
    )
    return (*_pick_menus(view, stage, picked), buttons(*claims, Button("Back", stage.pick(None))))


def _pick_menus(view: View, stage: Stage, picked: Cards) -> Iterator[Menu]:
    """One menu for every 25 cards. Each carries what has been picked in the others."""
    for start in range(0, len(view.hand), MENU_OPTIONS):
        cards = view.hand[start : start + MENU_OPTIONS]
        span = f" ({rank_name(rank_of(cards[0]))} to {rank_name(rank_of(cards[-1]))})"
        yield Menu(
            stage.pick(tuple(card for card in picked if card not in cards), start),
            "Bluff, or pick your own cards" + span * (len(view.hand) > MENU_OPTIONS),
            tuple(Option(card_name(card), spell((card,)), card in picked) for card in cards),
            least=0 if picked else 1,
            most=MOST_CARDS,
        )


def _play_label(number: int, rank: Rank) -> str:
    return f"Play {words.badge(number, rank)}" + (" 🔥" if rank in (TEN, ACE) else "")
