"""Follow the Leader on screen."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine.cards import JOKER, RANKS, Card, Cards, card_name, rank_of
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import pick, read
from bot.engine.refusal import Refusal
from bot.games.leader.rules import Leader
from bot.games.leader.state import DRAW, Board, Rules, View
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _
from bot.ui.pictures.scenes import Group, Spot
from bot.ui.presenter import Display, Hand, Lesson, Presenter, Typed, backs, faces
from bot.ui.screen import BLUE, GREEN, buttons
from bot.ui.stage import Stage
from bot.ui.text import any_of, code, count, dotted
from cogs.leader import words


class LeaderPresenter(Presenter[Rules, View, Board]):
    game = Leader()
    title = N_("Follow the Leader")
    blurb = N_("Match the top card or go one up. Don't be the last one holding cards.")
    accent = 0x2E9E6B
    # Medians of 144 and 52 moves by four normal computers, at 6 seconds a move.
    minutes: ClassVar[Mapping[str, int]] = {"standard": 14, "quick": 5}
    rule_words = words.HOUSE_RULES
    refusals = words.REFUSALS

    def display(self, board: Board, stage: Stage) -> Display:
        top = board.pile[-1:]
        return Display(
            stage.to_move(board.turn, f"play {_wanted(board)}"),
            facts=dotted(f"Top card {code(top)}" if top else "", f"Stock {board.stock}"),
            spots=(
                Spot("Stock", backs(min(1, board.stock)), str(board.stock)),
                Spot("Pile", faces(board.pile[-3:])),
            ),
            sizes=board.sizes,
            on_turn=board.turn,
            out=board.out,
        )

    def hand(self, view: View, stage: Stage, picks: Picks | None) -> Hand:
        board = view.board
        if not view.hand:
            return Hand("### You're out!\nWell played.", ())
        if board.turn != view.seat or not stage.running:
            drew = f"You drew {code([view.drawn])}. " if view.drawn else ""
            return Hand(f"{drew}Wait for your turn.", (Group(faces(view.hand)),))

        playable = _one_of_each_rank(view.playable)
        moves = [
            stage.move(f"Play {card_name(card)}", Move("play", (card,)), GREEN) for card in playable
        ]
        return Hand(
            f"{stage.your_turn(view.seat, forced=not playable)}\n{_task(view)}",
            (Group(faces(view.hand, view.playable)),),
            controls=(buttons(*moves or [stage.move("Draw", DRAW, BLUE)]),),
            awaited=True,
        )

    def narrate(self, event: Event, stage: Stage) -> str:
        return _(words.EVENTS[event.kind], name=stage.name(event.seat), cards=code(event.cards))

    def lesson(self, rules: Rules, timer: int) -> Lesson:
        return words.lesson(rules)

    def parse(self, typed: Typed, view: View) -> Move:
        if typed.verb != "play":
            return Move(typed.verb)
        if typed.claim is not None:
            raise Refusal("no_claims")
        return Move("play", pick(read(typed.cards), view.hand, suit_matters=lambda _: False))

    def suggest(self, option: str, typed: Typed, view: View) -> Sequence[tuple[str, str]]:
        if option != "cards" or typed.verb != "play" or view.board.turn != view.seat:
            return ()
        ranks = [rank_of(card) for card in view.hand]
        # A rank with a spare costs least to part with, and a joker most.
        cards = sorted(set(view.playable), key=lambda card: (-_spares(card, ranks), card))
        return [(card_name(card), spell((card,))) for card in cards]

    def receipt(self, move: Move, view: View) -> str:
        if move != DRAW:
            return f"You played {code(move.cards)}: {count(len(view.hand), 'card')} left."
        return f"You drew {code([view.drawn])}." if view.drawn else "Your turn is done."

    def advise(self, choice: Choice) -> str:
        move = "Draw" if choice.move == DRAW else f"Play {code(choice.move.cards)}"
        return f"{move}: {_(words.REASONS[choice.reason])}."


def _task(view: View) -> str:
    board = view.board
    if not board.pile:
        return "You lead: play **any card**."
    top = code(board.pile[-1:])
    if not view.playable:
        return f"On {top} you need {_wanted(board)}. You have none, so draw."
    joker = ", or your joker" if JOKER in view.hand and board.wanted != RANKS else ""
    return f"On {top}, play {_wanted(board)}{joker}."


def _wanted(board: Board) -> str:
    return "**any card**" if board.wanted == RANKS else f"**{any_of(board.wanted)}**"


def _one_of_each_rank(cards: Cards) -> Cards:
    """Suits never matter, so fourteen buttons serve any hand."""
    return tuple({rank_of(card): card for card in cards}.values())


def _spares(card: Card, ranks: list[int]) -> int:
    return ranks.count(rank_of(card)) if rank_of(card) in RANKS else 0
