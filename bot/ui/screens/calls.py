"""Words the plain messages that call people to a table."""

from collections.abc import Iterable

from bot.tables.public import AnyPublicTable, Status, Unseating
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Note
from bot.ui.stage import Stage
from bot.ui.text import mention, when

_UNSEATED = {
    Unseating.HOST: N_("{name} The host freed your seat at {game}."),
    Unseating.MODERATOR: N_("{name} A moderator freed your seat at {game}."),
    Unseating.SILENCE: N_(
        "{name} You were silent, so the others go on with {game}. Tap **Join** to sit down again."
    ),
}
_CALLED, _WINDOW = 1, 2
"""Like 0, these are no users' ids."""


def calls(table: AnyPublicTable, presenter: AnyPresenter) -> dict[int, Note]:
    """Returns what people must be told in the channel: by user, or under 0 if it is for several.

    Each is posted once for its `occasion`, and deleted when it is no longer among them.
    """
    game = _(presenter.title)
    notes = {
        user: Note(_(_UNSEATED[why], name=mention(user), game=game), (user,))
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
            notes[user] = Note(words, (user,))
    if table.status is Status.LOBBY and (call := _rematch(table, game) or _warning(table, game)):
        notes[0] = call
    if table.status is Status.LOBBY and (unheld := _unheld(table)):
        words = N_("{names} The next game of {game} is open, but its seats are kept for a minute.")
        notes[_CALLED] = _ping(unheld, words, game=game)
    return notes | _slow_calls(table, presenter) if table.slow else notes


def draw_ping(user: int, task: str, presenter: AnyPresenter, turn: int) -> Note:
    # Translators: a ping. {name} mentions the player, and {task} is such as “it's your turn”.
    words = _("{name} {game}: {task}.", name=mention(user), game=_(presenter.title), task=task)
    return Note(words, (user,), turn)


def draw_no_dm(user: int) -> Note:
    words = _(
        "{name} I couldn't DM you your hand. Tap **My hand** on the board, or use `/hand`, to see "
        "it privately here.",
        name=mention(user),
    )
    return Note(words, (user,))


def _ping(users: Iterable[int | None], words: str, occasion: int = 0, **facts: object) -> Note:
    pinged = tuple(filter(None, users))
    text = _(words, names=" ".join(map(mention, pinged)), **facts)
    return Note(text, pinged, occasion)


def _unheld(table: AnyPublicTable) -> list[int]:
    """Returns those who asked to be called, and for whom there was no seat to keep."""
    seated = [seat.user for seat in table.seats]
    return [user for user in table.called if table.held and user not in (*table.held, *seated)]


def _slow_calls(table: AnyPublicTable, presenter: AnyPresenter) -> dict[int, Note]:
    """Tells a slow game's people of all that they could miss, since nobody watches it."""
    if table.clock is None or table.board is None:
        return {}
    game, stage, moment = _(presenter.title), Stage.of(table), table.clock.moment
    people = [seat.user for seat in table.seats if seat.is_person]
    if table.status is not Status.PLAYING:
        over = N_("{names} Your game of {game} is over. The board says how it ended.")
        return {0: _ping(people, over, 1, game=game)} if people else {}
    notes = {0: _ping(people, N_("{names} Your game of {game} is dealt."), game=game)}
    if table.in_window and (news := presenter.announce(table.board)):
        users = (table.seats[seat].user for seat in table.in_window)
        notes[_WINDOW] = _ping(users, N_("{names} {game}: {news}"), moment.id, game=game, news=news)
    for user in filter(None, (table.seats[seat].user for seat in table.running_out)):
        words = N_("{names} Your turn in {game} ends {when}, and a computer then moves for you.")
        notes[user] = _ping([user], words, moment.turn + 1, game=game, when=stage.ends(table.timer))
    return notes


def _rematch(table: AnyPublicTable, game: str) -> Note | None:
    words = N_("{names} Another game of {game}? Your seat is kept for a minute: tap **Join**.")
    return _ping(table.held, words, game=game) if table.held else None


def _warning(table: AnyPublicTable, game: str) -> Note | None:
    if table.expires is None:
        return None
    waiting = [table.host] if table.drops_host else [seat.user for seat in table.seats]
    words = (
        N_("{names} Tap **I'm here**, or the others go on with {game} without you {when}.")
        if table.drops_host
        else N_("{names} Tap **I'm here**, or this lobby of {game} closes {when}.")
    )
    return _ping(waiting, words, int(table.expires), game=game, when=when(table.expires))
