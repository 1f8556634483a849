"""Deals one game a day for each server, the same for everybody, and scores each attempt."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from bot.engine.game import Level
from bot.solo.daily_store import Attempt, Deal, write_attempt
from bot.storage.tables import Write
from bot.tables.opening import Opening, set_up
from bot.tables.private import OWNER
from bot.tables.public import Status, Terms
from bot.tables.table import AnyTable

DAILY = "daily"
GRACE = 15 * 60
"""For finishing a deal that was begun before midnight."""
PLACE_POINTS = 100
WORTHWHILE = range(6, 41)
"""How many moves its player should have. Some games can be over before their first."""
_WIDEST_MARGIN = 49
"""No margin makes up for a place."""
_TRIES = 20


def game_of_the_day(games: Sequence[str], day: int) -> str:
    return games[day % len(games)]


def attempt_at(deal: Deal, streak: int, opening: Opening) -> Opening:
    """Turns a private game into an attempt at a day's deal, by somebody with this streak."""
    terms = Terms(
        DAILY,
        note={"day": deal.day, "streak": streak + 1},
        no_hints=True,
        shared_deal=True,
        closes_at=deal.ends_at + GRACE,
    )
    return replace(opening, guild=deal.guild, terms=terms, seed=deal.seed)


def score(table: AnyTable) -> int:
    """Returns an attempt's score: points for each seat that it was not behind, and a margin."""
    if table.status is not Status.FINISHED:
        return 0
    burdens = [table.game.burden(table.state, seat) for seat in range(len(table.seats))]
    margin = sum(burden - burdens[OWNER] for burden in burdens)
    level_or_behind = sum(place >= table.places[OWNER] for place in table.places)
    return PLACE_POINTS * level_or_behind + max(-_WIDEST_MARGIN, min(_WIDEST_MARGIN, margin))


def save_attempt(before: AnyTable | None, table: AnyTable) -> Write | None:
    """Returns what is stored with a table when an attempt begins or ends."""
    if not table.host or (before and table.is_open):
        return None
    note, name = table.terms.note, table.seats[OWNER].name
    attempt = Attempt(table.host, table.guild, table.game_key, note["day"], table.id, name)
    if table.status is Status.FINISHED:
        place = table.places[OWNER]
        attempt = replace(attempt, score=score(table), place=place, streak=note["streak"])
    elif not table.is_open:
        attempt = replace(attempt, score=0)
    return partial(write_attempt, attempt=attempt)


def worthwhile_seed(opening: Opening) -> str:
    """Chooses a deal that is worth a day's one attempt: for its length, never for who wins."""
    for _ in range(_TRIES):
        table = set_up(0, opening, 0, False, secrets.token_hex(32))
        if rehearse(table) in WORTHWHILE:
            break
    return table.seed


def rehearse(table: AnyTable) -> int:
    """Counts the moves that its person makes, if every seat plays as a normal computer."""
    game, state, chance, random, moves = table.game, table.state, table.chance, Random(0), 0
    while (prompts := game.prompts(state, 0)) and moves < WORTHWHILE.stop:
        seat = min(prompt.seat for prompt in prompts)
        move = game.choose(game.view(state, seat), Level.NORMAL, random).move
        state, _events = game.apply(state, seat, move, chance)
        moves += seat == OWNER
    return moves
