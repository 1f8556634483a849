"""Defines a game's cog, and makes the command that opens its table from its rules model."""

from inspect import Parameter, Signature
from typing import Any, ClassVar

import discord
from discord import app_commands
from pydantic.fields import FieldInfo

from bot.engine.game import Level
from bot.interactions.cog import BaseCog, served
from bot.interactions.opening import LEVELS, OPTIONS, Computers, Timer, open_table, preset_choices
from bot.interactions.request import Request
from bot.ui.presenter import AnyPresenter

_Option = tuple[Any, Any]
"""A type and a default."""

_PRESET: dict[str, _Option] = {"preset": (str | None, None)}
_TABLE_OPTIONS: dict[str, _Option] = {
    "timer": (Timer | None, None),
    "computers": (Computers, 0),
    "level": (str, Level.NORMAL.value),
    "hints": (bool, False),
}


class GameCog(BaseCog):
    """Holds an `opening_command`, and a command for each move that is the game's own."""

    presenter: ClassVar[AnyPresenter]


def opening_command(
    presenter: AnyPresenter, description: str
) -> app_commands.Command[Any, ..., None]:
    """Makes `/<key>`, with the options of every game and one for each house rule."""
    fields = presenter.game.rules_type.model_fields
    rules = {name: (_option_type(field) | None, None) for name, field in fields.items()}
    signature = _signature(_PRESET | rules | _TABLE_OPTIONS)

    async def opens(cog: GameCog, request: Request, /, *args: Any, **kwargs: Any) -> None:
        call = signature.bind(cog, request, *args, **kwargs)
        call.apply_defaults()
        given = {name: call.arguments[name] for name in rules}
        shared = {name: call.arguments[name] for name in _PRESET | _TABLE_OPTIONS}
        await open_table(request, presenter, given, **shared)

    # discord.py reads the options from the signature, and tells a method by its qualified name.
    opens.__dict__["__signature__"] = signature
    opens.__qualname__ = f"{GameCog.__name__}.{presenter.game.key}"
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=presenter.game.key, description=description, callback=served(opens)
    )
    words = {name: one.description or one.title for name, one in presenter.rule_words.items()}
    app_commands.describe(**OPTIONS, **words)(command)
    app_commands.choices(preset=preset_choices(presenter), level=LEVELS)(command)
    return command


def _option_type(field: FieldInfo) -> Any:
    least = next((limit.ge for limit in field.metadata if hasattr(limit, "ge")), None)
    most = next((limit.le for limit in field.metadata if hasattr(limit, "le")), None)
    return field.annotation if least is most is None else app_commands.Range[int, least, most]


def _signature(options: dict[str, _Option]) -> Signature:
    kind = Parameter.POSITIONAL_OR_KEYWORD
    return Signature(
        [
            Parameter("self", kind),
            Parameter("interaction", kind, annotation=discord.Interaction),
            *(
                Parameter(name, kind, annotation=annotation, default=default)
                for name, (annotation, default) in options.items()
            ),
        ]
    )
