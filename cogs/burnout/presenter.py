"""Russian Burnout on screen."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import ClassVar

from bot.engine.cards import card_name
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import MAX_LENGTH, pick, read, read_keyword, spread
from bot.engine.refusal import Refusal
from bot.games.burnout.rules import Burnout
from bot.games.burnout.state import BEST, DONE, DRAW, REENTER, Board, Phase, Rules, State, View
from bot.storage.records import Record
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _, counted, number
from bot.ui.pictures.scenes import Group
from bot.ui.presenter import Display, Hand, Lesson, Presenter, Typed
from bot.ui.stage import Stage
from bot.ui.text import code, dotted, keyword, listed, small
from cogs.burnout import panel, words
from cogs.burnout.board import display, groups_of, score, standing_line, wild_line
from cogs.burnout.course import COURSE

_ADVICE = {
    "draw": N_("Draw: {reason}."),
    "discard": N_("Discard {cards}: {reason}."),
    "reenter": N_("Re-enter: {reason}."),
    "decline": N_("Stay out: {reason}."),
    "done": N_("Say that you're ready: {reason}."),
}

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
    course = COURSE
    big_events = frozenset({"went_out", "burned", "reentered", "exhausted"})
    merged_events = frozenset({"burned"})
    chapter_buttons = (N_("Previous round"), N_("Next round"))

    def display(self, board: Board, stage: Stage) -> Display:
        return display(board, stage)

    def hand(self, view: View, stage: Stage, picks: Picks | None) -> Hand:
        return panel.draw_hand(view, stage, picks)

    def narrate(self, event: Event, stage: Stage) -> str:
        return words.narrate(event, stage)

    def sum_up(self, events: Sequence[Event], stage: Stage) -> str:
        # Translators: two or more players went over the limit.
        return _("{names} burned.", names=listed([stage.name(event.seat) for event in events]))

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
            verbs = (move.verb for move, legal in ((DONE, done), (BEST, best)) if legal)
            return [(keyword(verb), verb) for verb in verbs]
        if option != "cards" or board.phase is not Phase.DISCARD or board.turn != view.seat:
            return ()
        return [
            (
                dotted(
                    card_name(card),
                    # Translators: a discard leaves this penalty, or ends the round.
                    _("leaves {penalty}", penalty=penalty) if penalty else _("goes out"),
                ),
                spell((card,)),
            )
            for penalty, card in panel.discards_by_penalty(view)
        ]

    def receipt(self, move: Move, view: View) -> str:
        if move == DRAW:
            if not view.drawn:
                return _("The stock ran out again, so everyone scores.")
            return _("You drew {card}. Now discard.", card=code([view.drawn]))
        if move == REENTER:
            return _("You're back in.")
        if move == DONE:
            return _("You're ready.")
        penalty = view.layout.penalty
        if move.cards:
            return _(
                "You discarded {card}. Penalty: {penalty}.", card=code(move.cards), penalty=penalty
            )
        arranged = _("Arranged. Penalty: {penalty}.", penalty=penalty)
        return f"{arranged}\n{small(panel.warning(view))}".strip()

    def advise(self, choice: Choice) -> str:
        reason = _(words.REASONS[choice.reason])
        return _(_ADVICE[choice.move.verb], cards=code(choice.move.cards), reason=reason)

    def recall(self, move: Move) -> str:
        return _("You discarded {card}.", card=code(move.cards))

    def gain(self, hundredths: int) -> str:
        return counted(
            "That is a hard computer's move. On average it gains {count} point on each rival.",
            "That is a hard computer's move. On average it gains {count} points on each rival.",
            round(hundredths / 100),
        )

    def picks_after(self, move: Move, view: View) -> Picks | None:
        # Somebody who has laid a meld may add to it, and is likely to lay another.
        if move.verb != "arrange":
            return None
        latest = move.groups[-1] if move.groups else ()
        undo = BEST if view.automatic else Move("arrange", groups=view.layout.groups)
        return Picks(latest if view.board.melding.is_meld(latest) else (), None, undo=undo)

    def command_for(self, move: Move) -> str | None:
        return _COMMANDS.get(move.verb) or super().command_for(move)

    def recount(self, seat: int, move: Move, stage: Stage) -> str:
        if move == DONE:
            return _("Everybody's melds are laid.")
        return _("{name} drew a card.", name=stage.name(seat)) if move == DRAW else ""

    def nudge(self, board: Board, seat: int) -> str | None:
        if seat in board.offers:
            return _("you can re-enter")
        return _("lay out your melds") if board.phase is Phase.ARRANGE else None

    def open_hand(self, view: View) -> tuple[Group, ...]:
        return groups_of(view.layout, view.board.melding)

    def open_score(self, view: View) -> str:
        board = view.board
        if board.phase in (Phase.SHOW, Phase.OVER):
            for shown in board.shown:
                if shown.seat == view.seat:
                    return score(board, shown)
        total = board.standings[view.seat].total
        return (
            _("{total} (+{penalty})", total=total, penalty=view.layout.penalty)
            if view.hand
            else str(total)
        )

    def ends_chapter(self, state: State) -> bool:
        return state.phase in (Phase.SHOW, Phase.OVER) and bool(state.shown)

    def disclose(self, state: State, pot: int) -> str:
        board = self.game.board(state)
        # Translators: a heading over the round's scores.
        scored = _("Scored") if self.ends_chapter(state) else ""
        return dotted(standing_line(board, pot), wild_line(board), scored)

    def retell(self, highlight: str, name: str, score: int) -> str:
        return counted(
            "🔥 Narrowest escape: {name} survived with {count} point to spare.",
            "🔥 Narrowest escape: {name} survived with {count} points to spare.",
            -score,
            name=name,
        )

    def fun(self, record: Record) -> Sequence[str]:
        burnouts = record.feats.get("burnouts", 0)
        return (
            counted("{count} burn-out", "{count} burn-outs", burnouts),
            _("biggest pot {chips}", chips=number(record.biggest_pot)),
        )


def _parse_layout(text: str, view: View) -> Move:
    if len(text) > MAX_LENGTH:
        raise Refusal("too_long", limit=MAX_LENGTH)
    if (word := read_keyword(text)) and word in (BEST.verb, DONE.verb):
        return Move(word)
    named = [spread(group, view.hand) for group in map(read, text.split("|")) if group]
    if not named:
        raise Refusal("empty_layout")
    cards = iter(pick([card for group in named for card in group], view.hand))
    return Move("arrange", groups=tuple(tuple(islice(cards, len(group))) for group in named))
