"""Puts the feature together, and registers it with the rest of the bot."""

from collections.abc import Iterator

from bot.history.reviewer import Reviewer
from bot.history.screens.record import Rankings, draw_rankings, draw_stats
from bot.history.store import HistoryStore
from bot.interactions.services import Services
from bot.storage.ratings import FIRST_RATING
from bot.storage.records import Record
from bot.ui.language import N_
from bot.ui.refusals import WORDING
from bot.ui.screen import Screen

WORDING |= {
    "nothing_to_review": N_("You have finished no game here yet. `/help` shows how to start one."),
    "not_your_game": N_("A review is of your own moves, and you did not play in that game."),
    "no_reviews": N_("I can't judge the moves of that game. `/replay` steps through it."),
    "reviews_busy": N_("I'm still working on other reviews. Try again in a minute."),
}


class History:
    def __init__(self, services: Services) -> None:
        self.store, self.reviewer = HistoryStore(services.database), Reviewer()
        self._presenters = services.presenters
        services.hooks.samples.append(self._samples)
        services.hooks.closing.append(self.reviewer.close)

    def _samples(self) -> Iterator[tuple[str, Screen]]:
        presenters, game = self._presenters, next(iter(self._presenters))
        rated = [Record(1, game, "Pixel", 1, rating=FIRST_RATING)]
        yield "stats", draw_stats("Pixel", rated, {game: (FIRST_RATING,) * 2}, presenters)
        yield "rankings", draw_rankings(Rankings(game, 0, rated, 1, None, [""]), presenters)
