"""Words the plain messages that call people to a night. They go only to those who seem absent."""

from collections.abc import Iterator, Sequence

from bot.nights.night import Attendance, Night
from bot.nights.screens.words import round_in_words
from bot.ui.language import N_, _
from bot.ui.screen import Note
from bot.ui.text import mention

_PINGS_A_NOTE = 70
"""A mention takes up to 24 of a message's 2,000 characters."""
_START, _ROUND = 0, 100


def night_calls(night: Night) -> dict[int, Note]:
    """Returns the notes by number. Each is posted once, and deleted when no longer among them."""
    if not night.is_running:
        return {}
    signed_up = [] if night.rounds_played else night.those(Attendance.SIGNED_UP)
    begun = N_("{names} The game night has begun. Tap **Join** to be dealt in.")
    notes = dict(enumerate(_notes(signed_up, begun), _START))
    if round_ := night.round:
        unseen = {one.user for one in night.players if one.seen_at < round_.began_at}
        absent = [user for user in round_.called if user in unseen]
        dealt = N_("{names} {round} begins. Your hand is in our DM, or behind **My hand**.")
        calls = _notes(absent, dealt, int(round_.began_at), round=round_in_words(round_))
        notes |= enumerate(calls, _ROUND)
    return notes


def _notes(users: Sequence[int], words: str, occasion: int = 0, **facts: str) -> Iterator[Note]:
    for at in range(0, len(users), _PINGS_A_NOTE):
        called = tuple(users[at : at + _PINGS_A_NOTE])
        yield Note(_(words, names=" ".join(map(mention, called)), **facts), called, occasion)
