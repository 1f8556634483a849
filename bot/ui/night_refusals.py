"""Why something cannot be done at a night."""

from bot.ui.language import N_, _, counted
from bot.ui.night_words import moment
from bot.ui.presenter import Wording
from bot.ui.text import channel_link, when

AT_NIGHTS: Wording = {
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
        "Your night in {channel} is still on. End it with `/night end` first.",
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
    "between_games": N_(
        "You have no game just now. `/night join` says when I deal you in, and `/night leave` "
        "takes you out."
    ),
    "not_your_night": N_(
        "Only whoever started this night, or a moderator, can end it. `/night leave` takes you out."
    ),
    "no_such_night": N_("This server has no night with that number. `/admin tables` lists them."),
    "table_or_night": N_("Give `table` or `night`, not both."),
    "night_not_table": lambda night: _(
        "A night is on here, and its tables are in threads. `/admin tables` lists them. To end the "
        "whole night, give {number} as `night`.",
        number=night,
    ),
    "no_games": N_(
        "This server has turned every game off. An admin can change that: `/admin settings`."
    ),
}
