"""Russian Burnout on screen."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import ClassVar

from bot.engine.cards import card_name, rank_name
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import MAX_LENGTH, pick, read
from bot.engine.refusal import Refusal
from bot.games.burnout.rules import Burnout
from bot.games.burnout.state import BEST, DONE, DRAW, REENTER, Board, Phase, Rules, State, View
from bot.storage.records import Record
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _
from bot.ui.pictures.scenes import Face, Group, Spot, Strip
from bot.ui.presenter import Display, Hand, Lesson, Presenter, Typed, backs, faces
from bot.ui.stage import Stage
from bot.ui.text import code, count, dotted, listed, small
from cogs.burnout import panel, words

_ACTIONS = {"reenter": "Re-enter", "decline": "Stay out", "done": "Say that you're ready"}

_COMMANDS = {"done": "/arrange done", "best": "/arrange best", "decline": "/leave"}


class BurnoutPresenter(Presenter[Rules, View, Board]):
    game = Burnout()
    title = N_("Russian Burnout")
    blurb = N_("Rummy for a pot. Meld your ten cards, and don't let your total burn.")
    accent = 0xE0632F
    # Medians of 202 and 62 moves by four normal computers, at 6 seconds a move.
    minutes: ClassVar[Mapping[str, int]] = {"standard": 20, "quick": 6}
    rule_words = words.HOUSE_RULES
    outside_presets = frozenset({"stake"})
    picking_command = "/arrange"
    refusals = words.REFUSALS
    chapter = ("round", frozenset({"went_out", "exhausted"}))
    chapter_buttons = (N_("Previous round"), N_("Next round"))

    def display(self, board: Board, stage: Stage) -> Display:
        scored = board.shown if board.phase in (Phase.SHOW, Phase.OVER) else ()
        waiting = listed([stage.name(seat) for seat in board.waiting])
        return Display(
            _headline(board, stage),
            facts=dotted(
                f"Round {board.round}",
                f"Wild: {rank_name(board.melding.wild)}",
                f"Limit {board.rules.limit}",
                f"Pot {board.pot:,}" if board.pot else "",
                f"Stock {board.stock}",
            ),
            spots=(
                Spot("Wild", (Face(board.turned, wild=True),)),
                Spot("Stock", backs(min(1, board.stock)), str(board.stock)),
                Spot("Discards", faces(board.discards[-2:])),
            ),
            sizes=board.sizes,
            on_turn=board.turn if board.phase in (Phase.DRAW, Phase.DISCARD) else None,
            out=tuple(seat for seat, one in enumerate(board.standings) if one.out_in is not None),
            scores=tuple(f"{standing.total} pts" for standing in board.standings),
            strips=tuple(
                Strip(
                    stage.labels[shown.seat],
                    panel.groups_of(shown.layout, board.melding),
                    note=f"+{shown.layout.penalty} = {shown.total}",
                    seat=shown.seat + 1,
                )
                for shown in scored
            ),
            detail=panel.layouts_lines(board, stage) if scored else "",
            aside=small(f"Waiting for {waiting}") if waiting else "",
        )

    def hand(self, view: View, stage: Stage, picks: Picks | None) -> Hand:
        return panel.draw_hand(view, stage, picks)

    def narrate(self, event: Event, stage: Stage) -> str:
        return words.narrate(event, stage)

    def lesson(self, rules: Rules, timer: int) -> Lesson:
        return words.lesson(rules)

    def parse(self, typed: Typed, view: View) -> Move:
        if typed.claim is not None:
            raise Refusal("no_claims")
        if typed.verb in ("play", "discard"):
            return Move("discard", pick(read(typed.cards), view.hand))
        return _parse_layout(typed.cards, view) if typed.verb == "arrange" else Move(typed.verb)

    def suggest(self, option: str, typed: Typed, view: View) -> Sequence[tuple[str, str]]:
        board = view.board
        if option == "layout":
            done = view.seat in board.waiting and view.seat not in board.offers
            best = board.rules.arranging == "assisted" and not view.automatic and not board.waiting
            return [(move.verb, move.verb) for move, legal in ((DONE, done), (BEST, best)) if legal]
        if option != "cards" or board.phase is not Phase.DISCARD or board.turn != view.seat:
            return ()
        return [
            (
                dotted(card_name(card), f"leaves {penalty}" if penalty else "goes out"),
                spell((card,)),
            )
            for penalty, card in panel.discards_by_penalty(view)
        ]

    def receipt(self, move: Move, view: View) -> str:
        if move == DRAW:
            return (
                f"You drew {code([view.drawn])}. Now discard." if view.drawn else "No cards left."
            )
        if move == REENTER:
            return "You're back in."
        if move == DONE:
            return "You're ready."
        did = f"You discarded {code(move.cards)}" if move.cards else "Arranged"
        return f"{did}. Penalty: {view.layout.penalty}."

    def advise(self, choice: Choice) -> str:
        move = choice.move
        action = _ACTIONS.get(move.verb) or move.verb.capitalize()
        cards = f" {code(move.cards)}" if move.cards else ""
        return f"{action}{cards}: {_(words.REASONS[choice.reason])}."

    def picks_after(self, move: Move) -> Picks | None:
        # Somebody who has laid one group is likely to lay another.
        return Picks((), None) if move.groups else None

    def command_for(self, move: Move) -> str | None:
        return _COMMANDS.get(move.verb) or super().command_for(move)

    def recount(self, seat: int, move: Move, stage: Stage) -> str:
        return _("{name} drew a card.", name=stage.name(seat)) if move == DRAW else ""

    def nudge(self, board: Board, seat: int) -> str | None:
        if seat in board.offers:
            return "you can re-enter"
        return "lay out your melds" if board.phase is Phase.ARRANGE else None

    def open_hand(self, view: View) -> tuple[Group, ...]:
        return panel.groups_of(view.layout, view.board.melding)

    def disclose(self, state: State) -> str:
        return f"Round {state.round} · Wild: {rank_name(self.game.board(state).melding.wild)}"

    def fun(self, record: Record) -> Sequence[str]:
        burnouts = count(record.feats.get("burnouts", 0), "burn-out")
        return burnouts, f"biggest pot {record.biggest_pot:,}"


def _headline(board: Board, stage: Stage) -> str:
    if board.phase is Phase.ARRANGE:
        return f"**The round is over.** Hands are scored {panel.long_wait(stage)}."
    if board.phase is Phase.SHOW:
        offered = listed([stage.name(seat) for seat in board.offers])
        if offered:
            ends = panel.long_wait(stage)
            return f"**{offered}** may re-enter on {board.reentry_total}. The offer ends {ends}."
        return f"**Round {board.round} is over.** {panel.next_deal(stage)}"
    return stage.to_move(board.turn, board.phase, forced=board.phase is Phase.DRAW)


def _parse_layout(text: str, view: View) -> Move:
    if len(text) > MAX_LENGTH:
        raise Refusal("too_long", limit=MAX_LENGTH)
    if (word := text.strip().casefold()) in (BEST.verb, DONE.verb):
        return Move(word)
    named = [group for group in map(read, text.split("|")) if group]
    if not named:
        raise Refusal("empty_layout")
    cards = iter(pick([card for group in named for card in group], view.hand))
    return Move("arrange", groups=tuple(tuple(islice(cards, len(group))) for group in named))
