"""The fourth game's cog. The tests put this folder on the path of `cogs`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine.cards import SUIT_SIGNS, SUITS, card_names
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import pick, read, read_suit
from bot.interactions.game_cog import GameCog, opening_command
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _
from bot.ui.pictures.scenes import Group, Spot, Strip
from bot.ui.presenter import (
    Display,
    Hand,
    Lesson,
    Presenter,
    RuleWords,
    Typed,
    Wording,
    backs,
    example,
    faces,
)
from bot.ui.screen import GREEN, buttons
from bot.ui.stage import Stage
from bot.ui.text import code, heading, suit_word
from tests.games.eights.rules import DRAW, Board, Eights, Rules, View


class EightsPresenter(Presenter[Rules, View, Board]):
    game = Eights()
    title = N_("Crazy Eights")
    blurb = N_("Follow the suit or the rank. An eight goes on anything, and names a suit.")
    accent = 0x3377CC
    minutes: ClassVar[Mapping[str, int]] = {"standard": 3, "quick": 2}
    rule_words: ClassVar[Mapping[str, RuleWords]] = {
        "hand_size": RuleWords(
            N_("Cards dealt"), choices=dict.fromkeys((3, 5, 7), N_("Deal {value}"))
        )
    }
    refusals: ClassVar[Wording] = {
        "does_not_fit": N_("Follow the suit or the rank, and draw only if you can't."),
        "name_a_suit": N_("An eight names a suit: add `claim`."),
    }

    def display(self, board: Board, stage: Stage) -> Display:
        suit, name = suit_word(board.suit), stage.name(board.turn)
        return Display(
            heading(_("{name} to play {suit}", name=name, suit=suit)),
            facts=_("Top card {card} · Stock {stock}", card=code([board.top]), stock=board.stock),
            spots=(Spot(_("Stock"), backs(1), str(board.stock)), Spot(suit, faces((board.top,)))),
            sizes=board.sizes,
            on_turn=board.turn,
            out=(),
            deadline=stage.turn_deadline(board.turn),
        )

    def hand(self, view: View, stage: Stage, picks: Picks | None) -> Hand:
        if view.board.turn != view.seat or not stage.running:
            return Hand("", (Group(faces(view.hand)),))
        playable = tuple(card for move in view.moves for card in move.cards)
        return Hand(
            heading(_("Your turn: {suit}", suit=suit_word(view.board.suit))),
            (Group(faces(view.hand, playable)),),
            controls=(buttons(*(stage.move(_label(move), move, GREEN) for move in view.moves)),),
            awaited=True,
            deadline=stage.turn_deadline(view.seat),
        )

    def narrate(self, event: Event, stage: Stage) -> str:
        name, card = stage.name(event.seat), code(event.cards)
        if event.suit is not None:
            return _(
                "{name} played {card}: {suit}.", name=name, card=card, suit=suit_word(event.suit)
            )
        return _("{name} played {card}." if event.cards else "{name} drew.", name=name, card=card)

    def lesson(self, rules: Rules, timer: int) -> Lesson:
        points = (_(self.blurb), _("Cards dealt: {size}.", size=rules.hand_size))
        return Lesson(points, (Strip(_("On the 7 of hearts"), (example("7c 2h 8s"),)),))

    def parse(self, typed: Typed, view: View) -> Move:
        suit = None if typed.claim is None else read_suit(typed.claim)
        return Move(typed.verb, pick(read(typed.cards), view.hand), suit=suit)

    def suggest(self, option: str, typed: Typed, view: View) -> Sequence[tuple[str, str]]:
        moves = view.moves if view.board.turn == view.seat else ()
        if option == "cards":
            return [(card_names(move.cards), spell(move.cards)) for move in moves if move.cards]
        names_one = any(
            move.suit is not None and spell(move.cards) == typed.cards for move in moves
        )
        return [(suit_word(suit), SUIT_SIGNS[suit]) for suit in SUITS if names_one]

    def receipt(self, move: Move, view: View) -> str:
        return _("You drew.") if move == DRAW else _("You played {card}.", card=code(move.cards))

    def advise(self, choice: Choice) -> str:
        return _label(choice.move)


class EightsCog(GameCog):
    presenter = EightsPresenter()
    eights = opening_command(presenter, N_("Open a table of Crazy Eights."))


def _label(move: Move) -> str:
    named = "" if move.suit is None else f" → {SUIT_SIGNS[move.suit]}"
    return _("Draw") if move == DRAW else card_names(move.cards) + named
