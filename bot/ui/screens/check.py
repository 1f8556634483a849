"""Draws the report of `/admin check`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.ui.language import N_, _, counted
from bot.ui.screen import Screen, screen
from bot.ui.text import dotted, small

_MOST_LISTED = 6


class Trial(StrEnum):
    """Something that the bot relies on. The value is its name in a bug report."""

    PERMISSIONS = "permissions"
    COMMANDS = "commands"
    ANSWER = "answer_with_picture"
    MEMBER = "member"
    POST = "post"
    BOT_EDIT = "edit_by_bot"
    PICTURE = "picture"
    NEW_PICTURE = "post_with_picture"
    HISTORY = "history"
    DELETE = "delete"
    PRIVATE = "private_message"
    TOKEN_EDIT = "edit_by_token"
    SCREENS = "screens"
    EMOJIS = "emojis"
    DM = "dm"
    DM_PICTURE = "dm_with_picture"
    THREADS = "threads"
    EVENTS = "events"


@dataclass(frozen=True, slots=True)
class Finding:
    trial: Trial
    cause: str = ""
    """Empty if it worked. It names no person, server or token."""
    code: int = 0
    advice: str = ""

    @property
    def stops_games(self) -> bool:
        """Says whether tables fail by this. Threads and events are only for nights."""
        return bool(self.cause) and self.trial not in (Trial.THREADS, Trial.EVENTS)


_TRIALS = {
    Trial.PERMISSIONS: N_("Permissions"),
    Trial.COMMANDS: N_("Commands that can be tapped"),
    Trial.ANSWER: N_("An answer with a picture"),
    Trial.MEMBER: N_("Looking up a member"),
    Trial.POST: N_("Posting here"),
    Trial.BOT_EDIT: N_("An edit by the bot"),
    Trial.PICTURE: N_("A picture"),
    Trial.NEW_PICTURE: N_("A new message with a picture"),
    Trial.HISTORY: N_("Finding a board again"),
    Trial.DELETE: N_("Deleting a message"),
    Trial.PRIVATE: N_("A private message"),
    Trial.TOKEN_EDIT: N_("An edit by token"),
    Trial.SCREENS: N_("Every kind of screen"),
    Trial.EMOJIS: N_("Cards as emojis"),
    Trial.DM: N_("A DM to you"),
    Trial.DM_PICTURE: N_("A DM with a picture"),
    Trial.THREADS: N_("Threads, for nights"),
    Trial.EVENTS: N_("Events, for planned nights"),
}
_ADVICE = {
    (50001, 50013): N_("Give my role the permissions of my invite link in this channel."),
    (50007, 50278): N_(
        "Your DMs are closed to me. Whoever keeps them so plays through **My hand** on the board."
    ),
    (20026,): N_(
        "Discord has put this bot in quarantine, so hands are behind **My hand**. Its host can "
        "appeal to Discord's support."
    ),
    (40003,): N_("I have opened DMs too fast. This passes by itself."),
    (400001,): N_(
        "Discord has limited uploads in this server, so games go without pictures. Its owner can "
        "ask Discord's support why."
    ),
    (20009, 40005, 50045): N_(
        "Discord refused a picture of cards, so games go without. Please report this."
    ),
    (200000, 240000): N_(
        "AutoMod or Discord's link filter blocked it. Exempt my role under Server Settings, "
        "AutoMod."
    ),
    (50083, 160005): N_("This thread is archived or locked. Try in another place."),
    (30008,): N_(
        "This bot has all the emojis that it may. Its host can delete some in the Developer Portal."
    ),
}
_OTHERWISE = N_("Games go on in a plainer form. Try again, and if it stays, please report it.")


def draw_check(findings: Sequence[Finding], lately: Sequence[str], versions: str) -> Screen:
    """Draws the report. `lately` are the refusals that real games in this place have met."""
    failed = [one for one in findings if one.cause]
    failing = {one.trial for one in failed}
    worked = dict.fromkeys(one.trial for one in findings if one.trial not in failing)
    untried = [trial for trial in Trial if trial not in failing and trial not in worked]
    lines = [f"{trial}: ok" for trial in worked] + [f"{trial}: not tried" for trial in untried]
    lines += [f"{one.trial}: {one.cause}" for one in failed[: len(Trial)]]
    lines += [f"lately without {one}" for one in lately]
    firsts = {one.trial: one for one in reversed(failed)}
    heading = _("Tables work here") if failing else _("Everything works here")
    if untried:
        heading = _("What I could try works")
    if any(one.stops_games for one in failed):
        heading = counted("{count} thing did not work", "{count} things did not work", len(failing))
    return screen(
        "### " + heading,
        "\n".join(_failure(one) for one in list(reversed(firsts.values()))[:_MOST_LISTED]),
        "✅ " + _named(worked) if worked else None,
        _("❔ Not tried: {things}", things=_named(untried)) if untried else None,
        small(_("For a bug report; it holds no token or name:")),
        "\n".join(("```", versions, *(line[:120] for line in lines), "```")),
    )


def _named(trials: Iterable[Trial]) -> str:
    return dotted(*(_(_TRIALS[trial]) for trial in trials))


def _failure(finding: Finding) -> str:
    known = (advice for codes, advice in _ADVICE.items() if finding.code in codes)
    advice = finding.advice or _(next(known, _OTHERWISE))
    code = _("code {code}", code=finding.code) if finding.code else ""
    return "❌ " + dotted(f"**{_(_TRIALS[finding.trial])}**", code) + f"\n{advice}"
