"""Draws the demo's own menus, which are not the bot's."""

from collections.abc import Mapping

from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, RED, Block, Button, Screen, buttons, screen
from bot.ui.text import listed, small

START = "demo:"
"""Begins the id of a button of the demo's own. The key of a game follows."""
SURE = ":sure"
"""Ends the id of a button that may end the game in play."""
STAY = START + "stay"
NIGHT = START + "night"
NIGHT_WITH_GUESTS = START + "guests"
TYPE = START + "/"
"""Begins the id of a button that types a command. The rest of the line follows."""
_DAILY = Button("Daily deal", TYPE + "daily", BLUE)


def welcome(presenters: Mapping[str, AnyPresenter], people: int) -> Screen:
    games: list[Block] = []
    for presenter in presenters.values():
        learn = Button("Learn it", f"{TYPE}learn {presenter.game.key}")
        games += (f"### {presenter.title}\n{presenter.blurb}", buttons(_play(presenter), learn))
    invitation = (
        "Pick a quick game against two computers."
        if people == 1
        else "Each person has a tab. One picks a game, and the others tap Join in theirs."
    )
    return screen(
        f"## Card Night\n{invitation}",
        *games,
        "### A game night\nAll three in turn, with points, a final and a champion.",
        buttons(*_nights(people), _DAILY),
        small(
            f"Or type {listed([f'`/{key}`' for key in presenters], 'or')} for house rules.",
            "This is the real bot, on SimCord's pretend Discord. `/help` lists its commands.",
        ),
    )


def another_game(presenters: Mapping[str, AnyPresenter], people: int) -> Screen:
    return screen(
        "Another game?", buttons(*map(_play, presenters.values()), *_nights(people), _DAILY)
    )


def confirm_ending(playing: AnyPresenter, wanted: AnyPresenter | None) -> Screen:
    """Asks before ending a game for another, or for a night if `wanted` is None."""
    instead = f"play {wanted.title}" if wanted else "hold a night"
    button = START + wanted.game.key if wanted else NIGHT
    return screen(
        f"End this game of {playing.title}?",
        buttons(
            Button(f"End it and {instead}", button + SURE, RED),
            Button("Keep playing", STAY),
        ),
    )


def _nights(people: int) -> list[Button]:
    """Offers a night. Somebody alone always gets simulated guests, and several may invite them."""
    night = Button("Hold a game night", NIGHT, BLUE)
    return [night, Button("A night with guests", NIGHT_WITH_GUESTS)] if people > 1 else [night]


def _play(presenter: AnyPresenter) -> Button:
    return Button(f"Play {presenter.title}", START + presenter.game.key, GREEN)
