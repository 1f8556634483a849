"""Plain messages that call people to a table."""

from bot.tables.public import AnyPublicTable, Status, Unseating
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Note
from bot.ui.text import channel_link, mention, when

_UNSEATED = {
    Unseating.HOST: N_("{name} The host freed your seat at {game}."),
    Unseating.MODERATOR: N_("{name} A moderator freed your seat at {game}."),
    Unseating.SILENCE: N_(
        "{name} You were silent, so the others go on with {game}. Tap **Join** to sit down again."
    ),
}


def calls(table: AnyPublicTable, presenter: AnyPresenter) -> dict[int, Note]:
    """What people must be told in the channel, by user, or under 0 where it is for several.

    Each is posted once for its `occasion`, and deleted when it is no longer among them.
    """
    game = _(presenter.title)
    notes = {
        user: Note(_(_UNSEATED[why], name=mention(user), game=game), user)
        for user, why in table.unseated
    }
    for seat in table.removed:
        if user := table.seats[seat].user:
            words = _(
                "{name} A moderator took you out of this game of {game}. It is no loss, and any "
                "chips that you paid are back.",
                name=mention(user),
                game=game,
            )
            notes[user] = Note(words, user)
    if table.status is Status.LOBBY and (call := _rematch(table, game) or _warning(table, game)):
        notes[0] = call
    if table.status is Status.PLAYING and table.home:
        notes[0] = _summons(table, game)
    return notes


def draw_ping(user: int, task: str, presenter: AnyPresenter, turn: int) -> Note:
    words = _("{name} {game}: {task}.", name=mention(user), game=_(presenter.title), task=task)
    return Note(words, user, turn)


def draw_no_dm(user: int) -> Note:
    words = _(
        "{name} I couldn't DM you your hand. Tap **My hand** on the board, or use `/hand`, to see "
        "it privately here.",
        name=mention(user),
    )
    return Note(words, user)


def _summons(table: AnyPublicTable, game: str) -> Note:
    users = tuple(seat.user for seat in table.seats if seat.user)
    words = _(
        "{names} Your game of {game} is dealt in {channel}.",
        names=" ".join(map(mention, users)),
        game=game,
        channel=channel_link(table.channel),
    )
    return Note(words, others=users)


def _rematch(table: AnyPublicTable, game: str) -> Note | None:
    if not table.held:
        return None
    words = _(
        "{names} Another game of {game}? Your seat is kept for a minute: tap **Join**.",
        names=" ".join(map(mention, table.held)),
        game=game,
    )
    return Note(words, others=table.held)


def _warning(table: AnyPublicTable, game: str) -> Note | None:
    if table.expires is None:
        return None
    waiting = [table.host] if table.drops_host else [seat.user for seat in table.seats]
    users = tuple(filter(None, waiting))
    words = (
        N_("{names} Tap **I'm here**, or the others go on with {game} without you {when}.")
        if table.drops_host
        else N_("{names} Tap **I'm here**, or this lobby of {game} closes {when}.")
    )
    text = _(words, names=" ".join(map(mention, users)), game=game, when=when(table.expires))
    return Note(text, occasion=int(table.expires), others=users)
