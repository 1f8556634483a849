"""Teaching the games and the bot, and each player's preferences."""

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, served
from bot.interactions.request import Request
from bot.storage.preferences import Preferences
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.controls import Control, control_id
from bot.ui.screen import Button, Buttons, Screen, screen
from bot.ui.screens.rules import draw_lesson
from bot.ui.text import small
from cogs.games import GAME_CHOICES

_HOW = (
    "Open a table with one of these. Friends tap **Join**; on your own, add `computers`. "
    "You play by tapping your private hand."
)
_COMMANDS = (
    "Type moves: `/play` `/draw` `/doubt` `/believe` `/discard` `/arrange` `/reenter`",
    "At the table: `/hand` `/rules` `/hint` `/table` `/leave` `/end`",
    "Afterwards: `/stats` `/rankings` `/chips` `/replay`",
    "Yours: `/preferences` `/privacy`",
)


class GuideCog(BaseCog):
    @app_commands.command()
    @served
    async def help(self, request: Request) -> None:
        """How to use Card Night."""
        games = "\n".join(
            f"`/{key}` **{presenter.title}**\n{small(presenter.blurb)}"
            for key, presenter in self.services.presenters.items()
        )
        await request.reply.private(
            screen("### Card Night", games, _HOW, small(*_COMMANDS), "The rules:", self._games())
        )

    @app_commands.command()
    @app_commands.describe(game="Which game; by default this table's")
    @app_commands.choices(game=GAME_CHOICES)
    @served
    async def rules(self, request: Request, game: str | None = None) -> None:
        """The rules, as this table plays them."""
        tables = [table for table in request.candidates() if game in (None, table.game_key)]
        if len(tables) == 1:
            await self._teach_table(request, await request.at(tables[0].id))
        elif game:
            await self._teach_game(request, game)
        else:
            await request.reply.private(screen("Which game?", self._games()))

    @app_commands.command()
    @app_commands.describe(
        text_only="No pictures in what only you see",
        no_dms="Never DM me my hand",
        no_pings="Never ping me when it is my turn",
        two_colours="Red and black suits, in place of four colours",
    )
    @served
    async def preferences(
        self,
        request: Request,
        text_only: bool | None = None,
        no_dms: bool | None = None,
        no_pings: bool | None = None,
        two_colours: bool | None = None,
    ) -> None:
        """Pictures, DMs, pings and suit colours."""
        given = {
            "text_only": text_only,
            "no_dms": no_dms,
            "no_pings": no_pings,
            "two_colours": two_colours,
        }
        await self._prefer(request, {name: on for name, on in given.items() if on is not None})

    @control("rules")
    async def on_rules(self, request: Request, tapped: Control) -> None:
        await self._teach_table(request, await request.at(tapped.table))

    @control("lesson")
    async def on_lesson(self, request: Request, tapped: Control) -> None:
        if tapped.argument not in self.services.presenters:
            raise Refusal("unknown_control")
        await self._teach_game(request, tapped.argument)

    @control("prefer")
    async def on_prefer(self, request: Request, tapped: Control) -> None:
        await self._prefer(request, house_rules.read_switches(Preferences, request.values))

    async def _teach_table(self, request: Request, table: AnyTable) -> None:
        await request.pop_up(draw_lesson(request.presenter(table), table.rules, table.timer))

    async def _teach_game(self, request: Request, game: str) -> None:
        presenter, settings = (
            self.services.presenters[game],
            await self.services.guilds.settings(request.guild),
        )
        rules = house_rules.combine(presenter, settings.rules.get(game, {}), None, {})
        await request.pop_up(draw_lesson(presenter, rules, settings.timer))

    async def _prefer(self, request: Request, changes: dict[str, bool]) -> None:
        preferences = (await self.services.preferences.of(request.user)).model_copy(update=changes)
        if changes:
            await self.services.preferences.keep(request.user, preferences)
            for show in self.services.publisher:
                if request.user in show.preferences:
                    show.preferences[request.user] = preferences
                    self.services.publisher.refresh(show)
        await request.show(_draw_preferences(preferences))

    def _games(self) -> Buttons:
        return Buttons(
            tuple(
                Button(presenter.title, control_id("lesson", argument=key))
                for key, presenter in self.services.presenters.items()
            )
        )


def _draw_preferences(preferences: Preferences) -> Screen:
    return screen(
        "### Your preferences",
        "\n".join(
            f"{field.title}: **{'on' if getattr(preferences, name) else 'off'}**"
            for name, field in Preferences.model_fields.items()
        ),
        small("They hold on every server."),
        house_rules.switches_menu(control_id("prefer"), "Choose any", preferences),
    )
