"""Puts the feature together, and registers it with the rest of the bot."""

from collections.abc import Iterator

from bot.history.reviewer import Reviewer
from bot.history.screens.profile import Profile, draw_profile
from bot.history.screens.rankings import Rankings, draw_rankings
from bot.history.store import OWNED, HistoryStore
from bot.interactions.services import Services
from bot.storage.ratings import FIRST_RATING
from bot.storage.records import Record
from bot.ui.controls import control_id
from bot.ui.language import N_, _
from bot.ui.plain import COMMANDS
from bot.ui.refusals import LEAD_HOME, WORDING
from bot.ui.screen import Button, Screen
from bot.ui.screens.home import Door

WORDING |= {
    "nothing_to_review": N_("You have finished no game here yet. `/help` shows how to start one."),
    "not_your_game": N_("A review is of your own moves, and you did not play in that game."),
    "no_reviews": N_("I can't judge the moves of that game. `/replay` steps through it."),
    "reviews_busy": N_("I'm still working on other reviews. Try again in a minute."),
    "no_such_member": N_("I can't find that member on this server."),
}
LEAD_HOME.add("nothing_to_review")
COMMANDS |= {"replay": "/replay", "review": "/review"}


class History:
    def __init__(self, services: Services) -> None:
        self.store = HistoryStore(services.database)
        self.reviewer = Reviewer(self.store)
        services.database.register(OWNED)
        self._presenters = services.presenters
        services.hooks.samples.append(self._samples)
        services.hooks.doors.append(door)
        services.hooks.closing.append(self.reviewer.close)

    def _samples(self) -> Iterator[tuple[str, Screen]]:
        presenters, game = self._presenters, next(iter(self._presenters))
        rated = [Record(1, game, "Pixel", 1, rating=FIRST_RATING)]
        profile = Profile(1, "Pixel", rated, {game: (FIRST_RATING,) * 2})
        yield "stats", draw_profile(profile, presenters)
        yield "rankings", draw_rankings(Rankings(game, 0, rated, 1, None, [""]), presenters)


def door(guild: int, reader: object) -> Door:
    return Door((Button(_("My page"), control_id("profile")),) if guild else ())
