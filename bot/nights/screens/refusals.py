"""Says why something cannot be done at a night."""

from babel.dates import format_date, get_day_names

from bot.nights.times.labels import examples
from bot.ui.language import N_, _, counted, spoken
from bot.ui.presenter import Wording
from bot.ui.text import channel_link, listed, literal, moment, when

REFUSALS: Wording = {
    "lesson_after_game": N_("Your game is on. Its **Rules** button explains it in a few lines."),
    "no_night": N_("There is no game night here. Begin one with `/night start`."),
    "night_elsewhere": lambda channel: _(
        "There is no game night here. Try that in {channel}.", channel=channel_link(channel)
    ),
    "night_over": N_(
        "That night is over. `/night standings` shows how it went; `/night start` begins another."
    ),
    "night_here": N_(
        "A game night is already on here. Join it with `/night join`, or use another channel."
    ),
    "night_clash": lambda at: _(
        "That would overlap the night planned here for {when}. Choose fewer `minutes`, another "
        "time or another channel.",
        when=moment(at, "F"),
    ),
    "too_many_nights": lambda limit: counted(
        "This server has {count} night planned. Cancel it with `/night end` first.",
        "This server has {count} nights planned. Cancel one with `/night end` first.",
        limit,
    ),
    "nights_spent": lambda at: _(
        "You have started a lot of nights. You can start the next {when}.", when=when(at)
    ),
    "hosting_already": lambda channel: _(
        "That overlaps your night in {channel}. Choose another time, or end that one first.",
        channel=channel_link(channel),
    ),
    "planning_already": lambda limit: counted(
        "You have {count} night planned. Call it off first, or ask an admin to plan this one.",
        "You have {count} nights planned. Call one off first, or ask an admin to plan this one.",
        limit,
    ),
    "bad_minutes": lambda least, most: _(
        "A night lasts from {least} to {most} minutes.", least=least, most=most
    ),
    "night_full": lambda limit: counted(
        "This night has {count} player. Start another in a second channel with `/night start`.",
        "This night has {count} players. Start another in a second channel with `/night start`.",
        limit,
    ),
    "night_closing": N_(
        "Time is up, and no more tables are dealt. You can watch the last games, and then begin "
        "another night with `/night start`."
    ),
    "not_in_night": N_("You are not in this night. Tap **Join**, or use `/night join`."),
    "between_games": N_("You have no game just now. Your panel turns into the next by itself."),
    "removed_from_night": N_("You were removed from this night. You can come to the next."),
    "two_lengths": N_("`at` and `minutes` give two different lengths. Leave one out."),
    "barred": N_("A moderator has barred you from this server's nights."),
    "plan_changed": N_("That night has changed since. Its message shows how it stands now."),
    "not_your_night": N_(
        "Only whoever started this night, or a moderator, can do that. `/night leave` takes you "
        "out."
    ),
    "night_not_table": lambda night: _(
        "A night is on here. `/admin tables` lists its tables. To end the whole night, "
        "give {number} as `night`.",
        number=night,
    ),
    "no_games": N_(
        "This server has turned every game off. An admin can change that: `/admin settings`."
    ),
    "unreadable_time": lambda text: _(
        "I can't read “{text}” as a time. Type one like {examples}, or paste a Discord timestamp.",
        text=literal(text),
        examples=listed([f"`{one}`" for one in examples(spoken())], "or"),
    ),
    "ambiguous_time": lambda text, readings: _(
        "“{text}” could be {readings}. Type it more fully, or pick it from the list.",
        text=literal(text),
        readings=listed([moment(one.at, "F") for one in readings], "or"),
    ),
    "wrong_weekday": lambda date, weekday: _(
        "The day and the date disagree: you named {weekday}, but that is {date}.",
        weekday=get_day_names(locale=spoken())[weekday],
        date=format_date(date, "full", spoken()),
    ),
    "clocks_change": N_("The clocks change then, so that time does not exist. Choose another."),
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
    "weekly_needs_more": N_(
        "A weekly night needs **Manage Server** or **Create Events**. Ask an admin, or leave out "
        "`weekly`."
    ),
}
