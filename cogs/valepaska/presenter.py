"""Valepaska on screen."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from bot.engine.cards import Cards, card_names, rank_name, rank_of
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import pick, read, read_claim
from bot.engine.refusal import Refusal
from bot.games.valepaska.rules import Valepaska
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    DRAW,
    MOST_CARDS,
    PASS,
    Board,
    Rules,
    State,
    View,
    is_lie,
)
from bot.storage.records import Record
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Group
from bot.ui.presenter import Display, Hand, Lesson, Presenter, Typed, faces
from bot.ui.stage import Stage
from bot.ui.text import code, rank_word
from cogs.valepaska import panel, words
from cogs.valepaska.board import display
from cogs.valepaska.course import COURSE
from cogs.valepaska.words import claimed

_ADVICE = {
    "believe": N_("Don't doubt: {reason}."),
    "doubt": N_("Doubt: {reason}."),
    "draw": N_("Draw: {reason}."),
    "pass": N_("Pass: {reason}."),
    "play": N_("Play {cards} as {claim}: {reason}."),
}
_RECALLED = {
    "believe": N_("You believed the claim."),
    "doubt": N_("You doubted the claim."),
    "draw": N_("You drew instead of playing."),
}


class ValepaskaPresenter(Presenter[Rules, View, Board]):
    game = Valepaska()
    title = N_("Valepaska")
    blurb = N_("Play your cards face down and say what they are. Lie well, and doubt wisely.")
    accent = 0x8E5BD9
    # Medians of 98, 33 and 77 claims by four normal computers, at 8 seconds a claim.
    minutes: ClassVar[Mapping[str, int]] = {"standard": 13, "quick": 4, "finnish": 10}
    # Translators: the rules as they are played in Finland, not the language.
    preset_names: ClassVar[Mapping[str, str]] = {**Presenter.preset_names, "finnish": N_("Finnish")}
    rule_words = words.HOUSE_RULES
    refusals = words.REFUSALS
    course = COURSE
    chapter_buttons = (N_("Previous doubt"), N_("Next doubt"))

    def display(self, board: Board, stage: Stage) -> Display:
        return display(board, stage)

    def hand(self, view: View, stage: Stage, picks: Picks | None) -> Hand:
        return panel.draw_hand(view, stage, picks)

    def narrate(self, event: Event, stage: Stage) -> str:
        return words.narrate(event, stage)

    def lesson(self, rules: Rules, timer: int) -> Lesson:
        return words.lesson(rules, timer)

    def parse(self, typed: Typed, view: View) -> Move:
        if typed.verb != "play":
            return Move(typed.verb)
        cards = _cards(typed, view)
        if typed.claim is not None:
            rank, count = read_claim(typed.claim)
            if cards and count not in (None, len(cards)):
                raise Refusal("miscounted", cards=cards)
            return Move("play", cards, rank)
        ranks = set(map(rank_of, cards))
        if len(ranks) != 1:
            raise Refusal("needs_claim" if cards else "one_to_four")
        if view.may_play and (rank := min(ranks)) not in view.board.claims:
            raise Refusal("needs_bluff", rank=rank, ranks=view.board.claims)
        return Move("play", cards, ranks.pop())

    def suggest(self, option: str, typed: Typed, view: View) -> Sequence[tuple[str, str]]:
        if typed.verb != "play" or not view.may_play:
            return ()
        chosen: Cards = ()
        with suppress(Refusal):
            chosen = _cards(typed, view)
        if option == "claim":
            true = set(map(rank_of, chosen))
            claims = sorted(view.board.claims, key=lambda rank: {rank} != true)
            return [(rank_word(rank, plural=True), rank_name(rank)) for rank in claims]
        lowest_first = panel.low_to_high(view.hand)
        plays = [*panel.honest_plays(view).values(), *([chosen] if chosen else [])]
        plays += [(*chosen, card) for card in lowest_first if card not in chosen]
        return [(card_names(one), spell(one, " ")) for one in plays if len(one) <= MOST_CARDS]

    def receipt(self, move: Move, view: View) -> str:
        if view.held == move:
            return words.waiting_move(move)
        if move == DOUBT and (reveal := view.board.reveal):
            outcome = (
                N_("{cards}: a lie!") if reveal.lie else N_("{cards}: true, so you take the pile.")
            )
            return _(outcome, cards=code(reveal.cards))
        if move.rank:
            return self.recall(move)
        if move == DRAW:
            return _("You drew {card}.", card=code(view.faces[-1]))
        return _("You believe it.")

    def caution(self, move: Move, view: View) -> str:
        if move != DRAW or not view.may_draw or view.board.stock_after_refill:
            return ""
        return counted(
            "With no stock left, drawing takes **the whole pile**: {count} card.",
            "With no stock left, drawing takes **the whole pile**: {count} cards.",
            view.board.pile,
        )

    def advise(self, choice: Choice) -> str:
        move = choice.move
        claim = claimed(len(move.cards), move.rank) if move.rank else ""
        reason = _(words.REASONS[choice.reason])
        return _(_ADVICE[move.verb], cards=code(move.cards), claim=claim, reason=reason)

    def recall(self, move: Move) -> str:
        if move.rank:
            claim = claimed(len(move.cards), move.rank)
            return _("You played {cards} as {claim}.", cards=code(move.cards), claim=claim)
        return _(_RECALLED[move.verb])

    def view_after(self, choice: Choice, view: View) -> View | None:
        believes = choice.move == BELIEVE and view.may_play
        return view._replace(answered=True) if believes else None

    def command_for(self, move: Move) -> str | None:
        return None if move == PASS else super().command_for(move)

    def can_advise(self, view: View) -> bool:
        return view.may_doubt or view.may_play

    def announce(self, board: Board) -> str | None:
        if (claim := board.claim) is None:
            return _("Anybody may open now, by claiming threes.")
        said = claimed(claim.count, claim.rank)
        return _("Somebody claims {claim}. Doubt it, or believe it.", claim=said)

    def open_hand(self, view: View) -> tuple[Group, ...]:
        return (Group(faces(panel.low_to_high(view.hand))),)

    def ends_chapter(self, state: State) -> bool:
        return state.reveal is not None

    def disclose(self, state: State, pot: int) -> str:
        if (claim := state.claim) is None:
            return ""
        cards = state.pile[-claim.count :]
        lie = is_lie(cards, claim.rank)
        told = N_("Face down: {cards}, **a lie**.") if lie else N_("Face down: {cards}, **true**.")
        return _(told, cards=code(cards))

    def retell(self, highlight: str, name: str, score: int) -> str:
        if highlight == "bluffs":
            return counted(
                "🎭 Best bluffer: {name} got away with {count} lie in one game.",
                "🎭 Best bluffer: {name} got away with {count} lies in one game.",
                score,
                name=name,
            )
        return counted(
            "🔍 Sharpest eye: {name} caught {count} lie in one game.",
            "🔍 Sharpest eye: {name} caught {count} lies in one game.",
            score,
            name=name,
        )

    def fun(self, record: Record) -> Sequence[str]:
        bluffs, doubts = (record.feats.get(feat, 0) for feat in ("bluffs", "right_doubts"))
        return (
            counted("{count} bluff got away with", "{count} bluffs got away with", bluffs),
            counted("{count} doubt called right", "{count} doubts called right", doubts),
            counted("{count} time paskahousu", "{count} times paskahousu", record.losses),
        )


def _cards(typed: Typed, view: View) -> Cards:
    return pick(read(typed.cards), view.hand, suit_matters=lambda _rank: False)
