"""Words the plain messages that call people to a night. They go only to those who seem absent."""

from collections.abc import Iterator, Sequence

from bot.nights.night import Night
from bot.nights.screens.words import round_in_words, title_of
from bot.ui.language import N_, _
from bot.ui.screen import Note
from bot.ui.text import mention, moment, when

_PINGS_A_NOTE = 70
"""A mention takes up to 24 of a message's 2,000 characters."""
_START, _ROUND = 0, 100


def night_calls(night: Night) -> dict[int, Note]:
    """Returns the notes by number. Each is posted once, and deleted when no longer among them."""
    if not night.is_running:
        return {}
    invited = [] if night.rounds_played else night.invited
    begun = N_("{names} The game night has begun. Tap **Join** to be dealt in.")
    notes = dict(enumerate(_notes(invited, begun), _START))
    if round_ := night.round:
        unseen = {one.user for one in night.players if one.seen_at < round_.began_at}
        absent = [user for user in round_.called if user in unseen]
        dealt = N_("{names} {round} begins. Your hand is in our DM, or behind **My hand**.")
        name = round_in_words(round_) if round_.of > 1 else _("Game night")
        calls = _notes(absent, dealt, int(round_.began_at), round=name)
        notes |= enumerate(calls, _ROUND)
    return notes


def draw_reminder(night: Night, users: tuple[int, ...], role: int | None, nameless: bool) -> Note:
    names = [f"<@&{role}>"] if role else []
    words = _(
        "{names} {title} begins at {time}, {when}. Tap **Join** on its message to check in.",
        names=" ".join((*names, *map(mention, users))),
        title=title_of(night, nameless),
        time=moment(night.starts_at, "t"),
        when=when(night.starts_at),
    )
    return Note(words.strip(), users, role=role)


def draw_change(before: Night, after: Night, users: tuple[int, ...], nameless: bool) -> Note:
    words = _(
        "{names} {title} is not on {old}. The next is {new}.",
        names=" ".join(map(mention, users)),
        title=title_of(after, nameless),
        old=moment(before.starts_at, "F"),
        new=moment(after.starts_at, "F"),
    )
    return Note(words.strip(), users)


def in_notes(users: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Splits users into as many as one note can ping."""
    for at in range(0, len(users), _PINGS_A_NOTE):
        yield tuple(users[at : at + _PINGS_A_NOTE])


def _notes(users: Sequence[int], words: str, occasion: int = 0, **facts: str) -> Iterator[Note]:
    for called in in_notes(users):
        yield Note(_(words, names=" ".join(map(mention, called)), **facts), called, occasion)
