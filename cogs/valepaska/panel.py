"""A Valepaska player's panel.

An ordinary claim's panel is the same during its window and after it, and whether or not the
player has believed, so that neither costs an edit.
"""

from collections.abc import Iterator
from math import ceil

from bot.engine.cards import Cards, Rank, card_name, holds, rank_of
from bot.engine.game import Move
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    DRAW,
    LADDER,
    MOST_CARDS,
    PASS,
    Board,
    Claim,
    Phase,
    View,
    burns,
    window_seconds,
)
from bot.ui.controls import Picks, spell
from bot.ui.pictures.scenes import Group
from bot.ui.presenter import Hand, faces
from bot.ui.screen import BLUE, GREEN, MENU_OPTIONS, RED, Block, Button, Menu, Option, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, count, small
from cogs.valepaska import words
from cogs.valepaska.claims import claimable, claimed, in_short

_LONG_LABELS = 4
"""Only two fit across a phone."""


def draw_hand(view: View, stage: Stage, picks: Picks | None) -> Hand:
    board = view.board
    plain = (Group(faces(low_to_high(view.hand))),)
    if view.seat in board.out:
        return Hand("### You're out!\nWell played.", ())
    if not stage.running or not (view.may_play or view.may_doubt):
        mine = board.claim if board.claim and board.claim.seat == view.seat else None
        said = f"You claimed {claimed(mine.count, mine.rank)}. " if mine else ""
        return Hand(f"{said}Wait for your turn.", plain, aside=verdict(board, stage))

    answers = _answers(view, stage)
    if not view.may_play:
        state = (
            words.waiting_move(view.held)
            if view.held
            else "Doubt it? A liar takes the pile, but if it's true, you do."
        )
        return Hand(
            f"### {claim_line(board, stage)}\n{state}",
            plain,
            controls=(buttons(*answers),),
            awaited=True,
            aside=small(window_line(board, stage), "✓ You believe it" * _has_believed(view)),
        )

    picked = picks.cards if picks and holds(view.hand, picks.cards) else ()
    honest = honest_plays(view)
    if picked:
        raised, controls = picked, _claim_controls(view, stage, picked)
    else:
        raised = tuple(card for cards in honest.values() for card in cards)
        verb = "Play " if len(honest) <= _LONG_LABELS else ""
        plays = (
            stage.move(
                verb + _play_label(board, len(cards), rank), Move("play", cards, rank), GREEN
            )
            for rank, cards in honest.items()
        )
        controls = (buttons(*plays), *_pick_menus(view, stage, ()))
    return Hand(
        _prompt(view, stage, picked, bool(honest)),
        (Group(faces(low_to_high(view.hand), raised)),),
        controls=(*controls, buttons(*answers)),
        awaited=True,
        aside=small(window_line(board, stage)) if _is_final(board.claim) else "",
    )


def low_to_high(cards: Cards) -> Cards:
    """In this game the ace is high, and the two comes last."""
    return tuple(sorted(cards, key=lambda card: LADDER.index(rank_of(card))))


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
    last = f", their last card{'s' * (claim.count > 1)}" if claim.last_cards else ""
    stakes = last + ", to burn the pile 🔥" * claim.burns
    return f"{stage.name(claim.seat)} claims {claimed(claim.count, claim.rank)}{stakes}"


def window_line(board: Board, stage: Stage) -> str:
    """An ordinary window closes with no edit, so its line must still be true in the past tense."""
    if board.phase is not Phase.WINDOW or board.claim is None:
        return ""
    ends = stage.ends(window_seconds(board.rules, board.claim, stage.timer))
    return f"Time to doubt ends {ends}" if _is_final(board.claim) else f"Next play allowed {ends}"


def verdict(board: Board, stage: Stage) -> str:
    """How the latest doubt came out."""
    if (reveal := board.reveal) is None:
        return ""
    claim, cards, taken = reveal.claim, code(reveal.cards), count(reveal.taken, "card")
    player, doubter = stage.name(claim.seat), stage.name(reveal.doubter)
    if reveal.lie:
        said = claimed(claim.count, claim.rank)
        caught = f"{doubter} caught {player} calling {cards} {said}"
        return f"**It was a lie!** {caught}. {player} took {taken}."
    return f"**It was true!** {player} had {cards}. {doubter} doubted, and took {taken}."


def _is_final(claim: Claim | None) -> bool:
    """It is settled when its window closes."""
    return claim is not None and (claim.burns or claim.last_cards)


def _prompt(view: View, stage: Stage, picked: Cards, can_be_honest: bool) -> str:
    board = view.board
    racing = board.phase is Phase.RACE
    if len(picked) > MOST_CARDS:
        task = "Pick four cards at most."
    elif picked:
        task = f"What do you call {code(picked)}?"
    elif racing:
        task = "Cards go face down. The first to claim **threes** opens, true or not."
    else:
        task = f"Claim **{claimable(board.claims)}**."
        task += "" if can_be_honest else " You have none, so pick cards and **bluff**."
    situation = f"{claim_line(board, stage)}." if board.claim else verdict(board, stage)
    heading = "### Who has a three?" if racing else stage.your_turn(view.seat)
    return "\n".join(filter(None, (heading, situation, task)))


def _answers(view: View, stage: Stage) -> list[Button]:
    board, answers = view.board, []
    if view.may_doubt:
        answers.append(stage.move(f"Doubt ({board.pile} in the pile)", DOUBT, RED))
    if view.may_doubt and not (view.may_play or view.held):
        answers.append(stage.move("Believe", BELIEVE, GREEN))
    if view.may_draw:
        answers.append(stage.move("Draw" if board.stock else "Take the pile", DRAW))
    if board.phase is Phase.RACE and not view.answered:
        answers.append(stage.move("Let someone else open", PASS))
    return answers


def _has_believed(view: View) -> bool:
    return view.answered and view.may_doubt and not view.may_play and not view.held


def _claim_controls(view: View, stage: Stage, picked: Cards) -> tuple[Block, ...]:
    claims = (
        stage.move(in_short(len(picked), rank), Move("play", picked, rank), BLUE)
        for rank in (view.board.claims if len(picked) <= MOST_CARDS else ())
    )
    return (*_pick_menus(view, stage, picked), buttons(*claims, Button("Back", stage.pick(None))))


def _pick_menus(view: View, stage: Stage, picked: Cards) -> Iterator[Menu]:
    """One menu for every 25 cards. Each carries what has been picked in the others."""
    hand = low_to_high(view.hand)
    menus = ceil(len(hand) / MENU_OPTIONS)
    for number in range(menus):
        cards = hand[number * len(hand) // menus : (number + 1) * len(hand) // menus]
        span = f"from {card_name(cards[0])} to {card_name(cards[-1])}"
        yield Menu(
            stage.pick(tuple(card for card in picked if card not in cards), number),
            f"Bluff: pick {span if menus > 1 else '1 to 4 cards'}",
            tuple(Option(card_name(card), spell((card,)), card in picked) for card in cards),
            least=0 if picked else 1,
            most=MOST_CARDS,
        )


def _play_label(board: Board, number: int, rank: Rank) -> str:
    adds_to_run = rank == board.top and not (board.claim and board.claim.burns)
    burning = burns(rank, number + board.run * adds_to_run, board.rules)
    return in_short(number, rank) + " 🔥" * burning
