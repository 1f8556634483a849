"""Valepaska on screen."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from bot.engine.cards import Cards, card_names, rank_name, rank_of
from bot.engine.game import Choice, Event, Move
from bot.engine.notation import pick, read, read_rank
from bot.engine.refusal import Refusal
from bot.games.valepaska.rules import Valepaska, race_seconds
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    MOST_CARDS,
    PASS,
    Board,
    Phase,
    Rules,
    State,
    View,
    is_lie,
)
from bot.storage.records import Record
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _
from bot.ui.pictures.scenes import Face, Group, Spot
from bot.ui.presenter import Display, Hand, Lesson, Presenter, Typed, backs, faces
from bot.ui.screen import GREEN, RED
from bot.ui.stage import Stage
from bot.ui.text import code, count, dotted, listed, rank_word, small
from cogs.valepaska import panel, words
from cogs.valepaska.claims import badge, claimable, claimed


class ValepaskaPresenter(Presenter[Rules, View, Board]):
    game = Valepaska()
    title = N_("Valepaska")
    blurb = N_("Play your cards face down and say what they are. Lie well, and doubt wisely.")
    accent = 0x8E5BD9
    # Medians of 98, 33 and 77 claims by four normal computers, at 8 seconds a claim.
    minutes: ClassVar[Mapping[str, int]] = {"standard": 13, "quick": 4, "finnish": 10}
    preset_names: ClassVar[Mapping[str, str]] = {**Presenter.preset_names, "finnish": N_("Finnish")}
    rule_words = words.HOUSE_RULES
    refusals = words.REFUSALS
    chapter = ("doubt", frozenset({"caught", "cleared"}))
    chapter_buttons = (N_("Previous doubt"), N_("Next doubt"))

    def display(self, board: Board, stage: Stage) -> Display:
        answers = (
            stage.public_move("Doubt", DOUBT, RED),
            stage.public_move("Believe", BELIEVE, GREEN),
        )
        believers = [stage.name(seat) for seat in board.believers]
        return Display(
            _headline(board, stage),
            facts=dotted(f"Pile {board.pile}", f"Stock {board.stock}" * board.rules.refill),
            spots=_spots(board),
            sizes=board.sizes,
            on_turn=None if board.phase is Phase.RACE else board.turn,
            out=board.out,
            detail=_recap(board, stage),
            aside=small(
                dotted(panel.window_line(board, stage), f"✓ {listed(believers)}" * bool(believers))
            ),
            buttons=answers if board.claim else (),
            last_place="the *paskahousu*",
            told=_told(board, stage),
        )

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
            return Move("play", cards, read_rank(typed.claim))
        ranks = set(map(rank_of, cards))
        if len(ranks) != 1:
            raise Refusal("needs_claim" if cards else "one_to_four")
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
            outcome = "a lie!" if reveal.lie else "true, so you take the pile."
            return f"{code(reveal.cards)}: {outcome}"
        if move.rank:
            return f"You played {code(move.cards)} as {claimed(len(move.cards), move.rank)}."
        return "You believe it." if move == BELIEVE else "You drew."

    def advise(self, choice: Choice) -> str:
        move = choice.move
        action = "Don't doubt" if move == BELIEVE else move.verb.capitalize()
        if move.rank:
            action = f"Play {code(move.cards)} as {claimed(len(move.cards), move.rank)}"
        return f"{action}: {_(words.REASONS[choice.reason])}."

    def command_for(self, move: Move) -> str | None:
        return None if move == PASS else super().command_for(move)

    def can_advise(self, view: View) -> bool:
        return view.may_doubt or view.may_play

    def open_hand(self, view: View) -> tuple[Group, ...]:
        return (Group(faces(panel.low_to_high(view.hand))),)

    def disclose(self, state: State) -> str:
        if (claim := state.claim) is None:
            return ""
        cards = state.pile[-claim.count :]
        true = not is_lie(cards, claim.rank)
        return f"Face down: {code(cards)}, **{'true' if true else 'a lie'}**."

    def fun(self, record: Record) -> Sequence[str]:
        return (
            f"{count(record.feats.get('bluffs', 0), 'bluff')} got away with",
            f"{count(record.feats.get('right_doubts', 0), 'doubt')} called right",
            f"{count(record.losses, 'time')} paskahousu",
        )


def _cards(typed: Typed, view: View) -> Cards:
    return pick(read(typed.cards), view.hand, suit_matters=lambda _: False)


def _headline(board: Board, stage: Stage) -> str:
    if board.phase is Phase.RACE:
        ends = stage.ends(race_seconds(stage.timer))
        otherwise = small(f"Otherwise {stage.name(board.turn)} must, {ends}")
        return f"The first to claim **threes** opens.\n{otherwise}"
    turn = stage.to_move(board.turn, f"claim **{claimable(board.claims)}**")
    latest = f"**{panel.claim_line(board, stage)}**" if board.claim else panel.verdict(board, stage)
    return "\n".join(filter(None, (latest, turn if board.claims else "")))


def _told(board: Board, stage: Stage) -> int:
    """An open claim, or a doubt and its pile."""
    match [event.kind for event in stage.recent]:
        case [*_, "claimed"] if board.claim:
            return 1
        case [*_, "caught" | "cleared", "took_pile"]:
            return 2
    return 0


def _spots(board: Board) -> tuple[Spot, ...]:
    spots = [Spot("Pile", backs(min(1, board.pile)), str(board.pile) if board.pile else "")]
    if board.rules.refill:
        spots.insert(0, Spot("Stock", backs(min(1, board.stock)), str(board.stock)))
    if claim := board.claim:
        spots.append(Spot("Claimed", backs(claim.count), badge(claim.count, claim.rank)))
    elif reveal := board.reveal:
        rank = reveal.claim.rank
        shown = tuple(Face(card, false=rank_of(card) != rank) for card in reveal.cards)
        said = claimed(len(shown), rank).capitalize()
        spots.append(Spot(f"{said}: {'a lie' if reveal.lie else 'true'}", shown))
    return tuple(spots)


def _recap(board: Board, stage: Stage) -> str:
    """Who lied, and who got away with it. The tallies stay secret until the end."""
    lines = (
        f"{stage.name(seat)} "
        + (
            f"lied {count(tally.lies, 'time')} and got away with {tally.lies - tally.caught}."
            if tally.lies
            else "never lied."
        )
        for seat, tally in enumerate(board.tallies)
    )
    return small(*lines)
