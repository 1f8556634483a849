"""Finds the cog of each game in the registry, by the game's key."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.interactions.game_cog import GameCog
from bot.interactions.translator import choice
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter


def game_cogs() -> list[type[GameCog]]:
    return [_cog_in(f"cogs.{key}") for key in GAMES]


def game_choices() -> list[app_commands.Choice[str]]:
    presenters = (cog.presenter for cog in game_cogs())
    return [choice(partial(_, one.title), one.game.key) for one in presenters]


def presenter_named(presenters: Mapping[str, AnyPresenter], game: str) -> AnyPresenter:
    """Finds the game that a control names. Raises `Refusal` if the bot no longer has it."""
    if game not in presenters:
        raise Refusal("unknown_control")
    return presenters[game]


def _cog_in(module: str) -> type[GameCog]:
    classes = (one for one in vars(import_module(module)).values() if isinstance(one, type))
    (cog,) = (one for one in classes if issubclass(one, GameCog) and one is not GameCog)
    return cog
