"""Checks an exported game against its commitment, by dealing and playing it again."""

from pydantic import ValidationError

from bot.engine.cards import RANKS, SUIT_SIGNS, Cards, card_name, pack, rank_name
from bot.engine.chance import Chance, commitment
from bot.engine.game import (
    CALL_OFF,
    CONCLUDE,
    HAND_BACK,
    REMOVE,
    RESIGN,
    TAKE_OVER,
    AnyGame,
    HouseRules,
    Lineup,
    Move,
)
from bot.engine.refusal import Refusal
from bot.games import GAMES, game_of
from bot.tables.export import Export, Turn, move_check, set_up_check
from bot.tables.reading import first_mistake
from bot.tables.settlement import final_places

_CARDS = {card_name(card): card for card in pack(jokers=1)}
_RANKS = {rank_name(rank): rank for rank in RANKS}
_SUITS = {sign: suit for suit, sign in enumerate(SUIT_SIGNS)}


class Mismatch(Exception):
    """The game was not played as the file says. Seats and moves are counted from 1."""

    def __init__(self, place: str, fault: str) -> None:
        super().__init__(f"{place}: {fault}")


def verify(record: Export) -> None:
    """Checks a game's seed, deal, moves and result. Raises Mismatch at the first fault."""
    if commitment(record.seed) != record.commitment:
        raise Mismatch("Seed", "its SHA-256 is not the commitment. One of the two was altered.")
    if set_up_check(record) != record.check:
        raise Mismatch(
            "Set-up", "the game, table, rules, seed, salt, dealer or seats were altered."
        )
    table = _Table(record)
    _check_deal(record, table)
    check = record.check
    for number, turn in enumerate(record.moves, 1):
        if (check := move_check(check, turn)) != turn.check:
            raise Mismatch(f"Move {number}", "it was altered, or a move was added or taken out.")
        table.play(turn, f"Move {number}")
    _check_result(record, table)


def dealer_by_lot(record: Export) -> int:
    """Returns the seat that the lot makes dealer, as it is unless a rematch passed the deal on."""
    return Chance.mix(record.seed, record.salt).below(len(record.players), "dealer")


class _Table:
    """Replays an export: judges the moves that only a table makes, and the game the rest."""

    def __init__(self, record: Export) -> None:
        self.game = _game(record)
        self._lineup = _lineup(record, self.game)
        self._chance = Chance.mix(record.seed, record.salt)
        self.state, _ = self.game.deal(_rules(record, self.game), self._lineup, self._chance)
        self.leavers: tuple[int, ...] = ()
        self.removed: tuple[int, ...] = ()
        self.unfinished: set[int] = set()
        self._computers = set(self._lineup.computers)

    def play(self, turn: Turn, place: str) -> None:
        move = _move(turn, place)
        if fault := self._objection(turn.seat, move):
            raise Mismatch(place, fault)
        if move == CALL_OFF:
            self.unfinished = self._contenders()
        try:
            self.state, _ = self.game.advance(self.state, turn.seat, move, self._chance)
        except Refusal as refusal:
            reason = refusal.reason.replace("_", " ")
            raise Mismatch(place, f"the rules refuse it ({reason}).") from None
        if move == RESIGN:
            self.leavers += (turn.seat,)
        elif move == REMOVE:
            self.removed += (turn.seat,)
        elif move in (TAKE_OVER, HAND_BACK):
            self._computers ^= {turn.seat}

    def _contenders(self) -> set[int]:
        return set(self.game.still_in(self.state)) - {*self.leavers, *self.removed}

    def _objection(self, seat: int, move: Move) -> str | None:
        if self.game.places(self.state):
            return "the game was already over."
        if seat not in range(self._lineup.seats):
            return "there is no such seat."
        people_in = self._contenders() - self._computers
        if not people_in:
            ends = (seat, move) == (0, CONCLUDE)
            return None if ends else "no person was still in, so the table would have concluded."
        if move == CONCLUDE:
            return "a table does not conclude while a person is still in."
        if move == RESIGN and (seat not in people_in or self.game.bow_out(self.state, seat)):
            return "only a person who is still in can resign."
        if move == TAKE_OVER and seat not in self._computers & self._contenders():
            return "only the seat of a computer that is still in can be taken over."
        if move == HAND_BACK and seat not in set(self._lineup.computers) - self._computers:
            return "only a seat that was taken over can be handed back."
        if move == REMOVE and seat not in people_in:
            return "only a person who is still in can be removed."
        return None


def _check_deal(record: Export, table: _Table) -> None:
    for seat, player in enumerate(record.players):
        hand = [card_name(card) for card in table.game.view(table.state, seat).hand]
        if player.dealt != hand:
            raise Mismatch(f"Deal, {_seat(record, seat)}", f"the seed deals {' '.join(hand)}.")


def _check_result(record: Export, table: _Table) -> None:
    if not (places := table.game.places(table.state)):
        raise Mismatch(f"Move {len(record.moves) + 1}", "it is missing, for the game is not over.")
    places = final_places(places, table.leavers, table.removed, table.unfinished)
    for seat, place in enumerate(places):
        if (claimed := record.players[seat].place) != place:
            raise Mismatch(
                f"Result, {_seat(record, seat)}", f"the moves give place {place}, not {claimed}."
            )


def _game(record: Export) -> AnyGame:
    if (game := GAMES.get(record.game)) is None:
        raise Mismatch("Set-up", f"this Card Night knows no game {record.game!r}.")
    try:
        return game_of(record.game, record.revision)
    except KeyError:
        raise Mismatch(
            "Set-up",
            f"it names revision {record.revision} of the rules, and this Card Night plays "
            f"revision {game.revision}. Use the version that hosted the game.",
        ) from None


def _rules(record: Export, game: AnyGame) -> HouseRules:
    try:
        rules: HouseRules = game.rules_type.model_validate(record.rules)
    except ValidationError as error:
        raise Mismatch("House rules", first_mistake(error)) from None
    return rules


def _lineup(record: Export, game: AnyGame) -> Lineup:
    seats = len(record.players)
    computers = tuple(seat for seat, player in enumerate(record.players) if player.computer)
    if seats not in game.seats or len(computers) == seats:
        raise Mismatch("Set-up", "no table deals to these players.")
    if record.dealer not in range(seats):
        raise Mismatch("Set-up", "the dealer has no seat.")
    return Lineup(seats, record.dealer, computers)


def _move(turn: Turn, place: str) -> Move:
    def cards(names: list[str]) -> Cards:
        return tuple(_CARDS[name] for name in names)

    if turn.suit is not None and turn.suit not in _SUITS:
        raise Mismatch(place, f"there is no suit {turn.suit!r}.")
    try:
        rank = None if turn.claim is None else _RANKS[turn.claim]
        return Move(
            turn.move,
            cards(turn.cards),
            rank,
            tuple(map(cards, turn.groups)),
            _SUITS.get(turn.suit or ""),
        )
    except KeyError as error:
        raise Mismatch(place, f"there is no card or rank {error}.") from None


def _seat(record: Export, seat: int) -> str:
    return f"seat {seat + 1} ({record.players[seat].name!r})"
