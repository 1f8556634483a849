"""Why a time, a time zone or a channel will not do for a night."""

from bot.ui.language import N_, _
from bot.ui.presenter import Wording
from bot.ui.text import listed, literal, when

PLANNING: Wording = {
    "unreadable_time": lambda text: _(
        "I can't read “{text}” as a time. Type one like `20:00`, `fri 20:00`, `24 dec 20:00` or "
        "`in 2 hours`, or paste a Discord timestamp.",
        text=literal(text),
    ),
    "ambiguous_date": lambda text: _(
        "“{text}” could be two dates. Name the month, as in `3 jan 20:00`.", text=literal(text)
    ),
    "ambiguous_hour": lambda morning, minute: _(
        "Morning or evening? Type `{morning}` or `{evening}`.",
        morning=_clock(morning, minute),
        evening=_clock(morning + 12, minute),
    ),
    "clocks_change": N_(
        "The clocks change then, so that time comes twice or not at all. Choose another."
    ),
    "time_past": lambda at: _(
        "That time is past: it was {when}. Name a later one, as in `tomorrow 20:00`.",
        when=when(max(at, 0)),
    ),
    "time_too_far": N_("That is more than a year off. Choose a nearer time."),
    "no_time_zone": N_(
        "This server has no time zone yet, so a clock time could mean any hour. An admin can set "
        "`time_zone` with `/admin settings`. Until then, say `in 2 hours` or paste a Discord "
        "timestamp."
    ),
    "unknown_zone": lambda text: _(
        "I know no one time zone called “{text}”. Type a large city near you, such as `Helsinki`, "
        "and pick from the list.",
        text=literal(text),
    ),
    "no_threads": lambda names: _(
        "That is played in threads, and I lack **{permissions}** here. An admin can give that to "
        "my role, under Server Settings, Roles, and check that this channel does not take it away.",
        permissions=listed(names),
    ),
    "no_threads_here": N_(
        "That is played in threads, which can't be made here. Try it in a text channel."
    ),
    "weekly_needs_more": N_(
        "A weekly night needs **Manage Server** or **Create Events**. Ask an admin, or leave out "
        "`weekly`."
    ),
}


def _clock(hour: int, minute: int) -> str:
    return f"{hour:02}:{minute:02}"
