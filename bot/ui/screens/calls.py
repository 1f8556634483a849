"""Plain messages that call people to a table."""

from bot.tables.public import AnyPublicTable
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Note
from bot.ui.text import mention


def calls(table: AnyPublicTable, presenter: AnyPresenter) -> dict[int, Note]:
    """What people must be told in the channel, by user, or under 0 where it is for several.

    Each is posted once for its `occasion`, and deleted when it is no longer among them.
    """
    return {}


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
