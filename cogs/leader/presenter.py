"""Follow the Leader on screen."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine.cards import JOKER, RANKS, Card, Cards, card_name, rank_name, rank_of
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import pick, read
from bot.engine.refusal import Refusal
from bot.games.leader.rules import Leader
from bot.games.leader.state import DRAW, Board, Rules, View
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Face, Group, Spot, Tone
from bot.ui.presenter import Display, Hand, Lesson, Presenter, Typed, faces, stock_spot
from bot.ui.screen import BLUE, GREEN, Button, buttons
from bot.ui.stage import Stage
from bot.ui.text import any_of, code, dotted, heading, listed, ordinal
from cogs.leader import words
from cogs.leader.course import COURSE

_DRAWS = ("played_drawn", "drew", "passed")
_TURNS = {"played", *_DRAWS}
_LONG_LABELS = 3
_MOST_LISTED = 3


class LeaderPresenter(Presenter[Rules, View, Board]):
    game = Leader()
    title = N_("Follow the Leader")
    blurb = N_("Match the top card or go one up. Don't be the last one holding cards.")
    accent = 0x2E9E6B
    # Medians of 144 and 52 moves by four normal computers, at 6 seconds a move.
    minutes: ClassVar[Mapping[str, int]] = {"standard": 14, "quick": 5}
    rule_words = words.HOUSE_RULES
    refusals = words.REFUSALS
    merged_events = frozenset({"drew"})
    course = COURSE

    def display(self, board: Board, stage: Stage) -> Display:
        top, name = board.pile[-1:], stage.name(board.turn)
        stock = _("Stock {cards}", cards=board.stock)
        pile = faces(board.pile[-3:-1]) + faces(top, top)
        spots: tuple[Spot, ...] = (stock_spot(board.stock), Spot(_("Pile"), pile))
        facts = dotted(_("Top card {card}", card=code(top)) if top else "", stock)
        gone = stage.unseen({"out"}, _TURNS, board.out)
        if gone and gone.seat is not None:
            caption = _("{name} is out!", name=stage.short_name(gone.seat))
            spots += (Spot(caption, badge=ordinal(gone.amount), tone=Tone.GOOD),)
            place = ordinal(gone.amount)
            facts = dotted(
                facts, _("{name} came {place}", name=stage.labels[gone.seat], place=place)
            )
        return Display(
            # Translators: whose turn it is. {ranks} is “7 or 8”, “7 to J” or “any card”.
            heading(_("{name} to play {ranks}", name=name, ranks=_wanted(board))),
            facts=facts,
            spots=spots,
            sizes=board.sizes,
            on_turn=board.turn,
            out=board.out,
            automatic=("free_play", *_DRAWS) if board.rules.auto_draw else ("free_play",),
            deadline=stage.turn_deadline(board.turn),
            on_last_card=tuple(seat for seat, size in enumerate(board.sizes) if size == 1),
            highlight=words.highlight(board, stage),
        )

    def hand(self, view: View, stage: Stage, picks: Picks | None) -> Hand:
        board = view.board
        if not view.hand:
            return Hand(heading(_("You're out! Well played 🎉")), ())
        if board.turn != view.seat or not stage.running:
            drawn = view.hand.index(view.drawn) if view.drawn in view.hand else None
            held = tuple(Face(card, fresh=at == drawn) for at, card in enumerate(view.hand))
            return Hand("", (Group(held),))

        playable = _one_of_each_rank(view.playable)
        moves = [_play_button(card, stage, len(playable) <= _LONG_LABELS) for card in playable]
        # Translators: take a card from the stock.
        drawing = _("Draw") if board.stock or len(board.pile) > 1 else _("Pass")
        return Hand(
            heading(_task(view)),
            (Group(faces(view.hand, view.playable)),),
            controls=(buttons(*moves or [stage.move(drawing, DRAW, BLUE)]),),
            awaited=True,
            deadline=stage.turn_deadline(view.seat, forced=not playable),
        )

    def narrate(self, event: Event, stage: Stage) -> str:
        return _(words.EVENTS[event.kind], name=stage.name(event.seat), cards=code(event.cards))

    def sum_up(self, events: Sequence[Event], stage: Stage) -> str:
        names = [stage.name(seat) for seat in dict.fromkeys(event.seat for event in events)]
        if len(names) > 1:
            # Translators: two or more players.
            return _("{names} had to draw.", names=listed(names))
        return counted(
            "{name} had to draw {count} card.",
            "{name} had to draw {count} cards.",
            len(events),
            name=names[0],
        )

    def lesson(self, rules: Rules, timer: int) -> Lesson:
        return words.lesson(rules)

    def parse(self, typed: Typed, view: View) -> Move:
        if typed.verb != "play":
            return Move(typed.verb)
        if typed.claim is not None:
            raise Refusal("no_claims")
        return Move("play", pick(read(typed.cards), view.hand, suit_matters=lambda _rank: False))

    def suggest(self, option: str, typed: Typed, view: View) -> Sequence[tuple[str, str]]:
        if option != "cards" or typed.verb != "play" or view.board.turn != view.seat:
            return ()
        ranks = [rank_of(card) for card in view.hand]
        # A rank with a spare costs least to part with, and a joker most.
        cards = sorted(set(view.playable), key=lambda card: (-_spares(card, ranks), card))
        return [(card_name(card), spell((card,))) for card in cards]

    def receipt(self, move: Move, view: View) -> str:
        if move != DRAW:
            return counted(
                "You played {cards}: {count} card left.",
                "You played {cards}: {count} cards left.",
                len(view.hand),
                cards=code(move.cards),
            )
        if view.drawn:
            return _("You drew {card}.", card=code([view.drawn]))
        if view.board.misses:
            return _("There was nothing to draw, so you passed.")
        return _("You drew {card} and played it.", card=code(view.board.pile[-1:]))

    def advise(self, choice: Choice) -> str:
        advice = N_("Draw: {reason}.") if choice.move == DRAW else N_("Play {cards}: {reason}.")
        return _(advice, cards=code(choice.move.cards), reason=_(words.REASONS[choice.reason]))


def _play_button(card: Card, stage: Stage, has_room: bool) -> Button:
    move = Move("play", (card,))
    if not has_room:
        return stage.card_move(move, GREEN)
    # Translators: short buttons. “Play” is followed by a picture of the card.
    return stage.card_move(move, GREEN, _("Play {card}", card=card_name(card)), beside=_("Play"))


def _task(view: View) -> str:
    board = view.board
    if not view.playable:
        return _("Your turn: nothing fits")
    if JOKER in view.hand and board.wanted != RANKS:
        return _("Your turn: {ranks}, or a joker", ranks=_wanted(board))
    return _("Your turn: play {ranks}", ranks=_wanted(board))


def _wanted(board: Board) -> str:
    if board.wanted == RANKS:
        return _("any card")
    if len(board.wanted) > _MOST_LISTED:
        return _(
            "{low} to {high}", low=rank_name(board.wanted[0]), high=rank_name(board.wanted[-1])
        )
    return any_of(board.wanted)


def _one_of_each_rank(cards: Cards) -> Cards:
    """Returns one card of each rank. Suits never matter, so fourteen buttons serve any hand."""
    return tuple({rank_of(card): card for card in cards}.values())


def _spares(card: Card, ranks: list[int]) -> int:
    return ranks.count(rank_of(card)) if rank_of(card) in RANKS else 0
