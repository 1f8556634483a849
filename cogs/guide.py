"""Has the commands that teach the games and the bot, and each player's preferences."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from discord import app_commands

from bot.delivery.keeper import Keeper
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.request import Request
from bot.interactions.translator import choice
from bot.storage.guilds import GuildStore
from bot.storage.preferences import Preferences, PreferenceStore
from bot.tables.commands import SetAutoPlay
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.controls import Control
from bot.ui.language import CATALOGUES, N_, _, language_for, speaking
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.guide import Topic, draw_game_choice, draw_preferences
from bot.ui.screens.languages import AUTOMATIC, as_in_discord, language_name, read_language
from bot.ui.screens.rules import draw_lesson
from cogs.games import game_choices, presenter_named


@dataclass(eq=False)
class GuideCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    registry: TableRegistry
    keeper: Keeper
    guilds: GuildStore
    preference_store: PreferenceStore

    async def cog_load(self) -> None:
        app_commands.choices(game=game_choices())(self.rules)
        named = (choice(partial(language_name, one), one) for one in CATALOGUES)
        app_commands.choices(language=[choice(as_in_discord, AUTOMATIC), *named])(self.preferences)

    @app_commands.command(
        description=N_("The rules, as this table plays them."), extras=listed_under(Topic.TABLE)
    )
    @app_commands.describe(game=N_("Which game; by default this table's"))
    @served
    async def rules(self, request: Request, game: str | None = None) -> None:
        tables = [table for table in request.candidates() if game in (None, table.game_key)]
        if len(tables) == 1:
            await self._teach_table(request, await request.attend(tables[0].id))
        elif game:
            await self._teach_game(request, game)
        else:
            await request.reply.private(draw_game_choice(list(self.presenters.values())))

    @app_commands.command(
        description=N_("Language, automatic moves, pictures, DMs, pings and suit colours."),
        extras=listed_under(Topic.PERSONAL),
    )
    @app_commands.describe(
        text_only=N_("No pictures in what only you see"),
        no_dms=N_("Never DM me my hand"),
        no_pings=N_("Never ping me when it is my turn"),
        two_colours=N_("Red and black suits, in place of four colours"),
        auto_play=N_("When I have only one move, make it for me"),
        language=N_("Translations are model-made, and not yet read by a native speaker."),
    )
    @served
    async def preferences(
        self,
        request: Request,
        text_only: bool | None = None,
        no_dms: bool | None = None,
        no_pings: bool | None = None,
        two_colours: bool | None = None,
        auto_play: bool | None = None,
        language: str | None = None,
    ) -> None:
        given = {
            "text_only": text_only,
            "no_dms": no_dms,
            "no_pings": no_pings,
            "two_colours": two_colours,
            "auto_play": auto_play,
        }
        switched = {name: on for name, on in given.items() if on is not None}
        chosen = {"language": read_language(language)} if language else {}
        await self._prefer(request, {**switched, **chosen})

    @control("rules")
    async def on_rules(self, request: Request, tapped: Control) -> None:
        await self._teach_table(request, await request.attend(tapped.table))

    @control("lesson")
    async def on_lesson(self, request: Request, tapped: Control) -> None:
        await self._teach_game(request, tapped.argument)

    @control("settings")
    async def on_settings(self, request: Request, tapped: Control) -> None:
        await self._prefer(request, {})

    @control("prefer")
    async def on_prefer(self, request: Request, tapped: Control) -> None:
        await self._prefer(
            request, house_rules.read_switches(Preferences, request.values, tapped.moment)
        )

    @control("auto_play")
    async def on_auto_play(self, request: Request, tapped: Control) -> None:
        with request.holding_tapped(await request.attend(tapped.table)):
            await self._change(request, {"auto_play": True})
            await request.attend(tapped.table)
            await request.redraw_tapped(_("⚡ From now on. `/preferences` turns it off."))

    @control("language")
    async def on_language(self, request: Request, tapped: Control) -> None:
        await self._prefer(request, {"language": read_language(request.values[0])})

    async def _teach_table(self, request: Request, table: AnyTable) -> None:
        await request.pop_up(draw_lesson(request.presenter(table), table.rules, table.timer))

    async def _teach_game(self, request: Request, game: str) -> None:
        presenter = presenter_named(self.presenters, game)
        settings = await self.guilds.settings(request.guild)
        rules = house_rules.combine(presenter, settings.rules.get(game, {}), None, {})
        await request.pop_up(draw_lesson(presenter, rules, settings.timer))

    async def _prefer(self, request: Request, changes: Mapping[str, object]) -> None:
        preferences = await self._change(request, changes)
        with speaking(language_for(preferences.reads)):
            await request.show(draw_preferences(preferences, bool(request.guild)))

    async def _change(self, request: Request, changes: Mapping[str, object]) -> Preferences:
        preferences = await self.preference_store.of(request.user)
        if changes:
            preferences = await self.preference_store.amend(request.user, **changes)
            self.keeper.preferences_changed(request.user, preferences)
        if "auto_play" in changes:  # Otherwise a table that has it on for everybody keeps it.
            theirs = self.registry.all_of(request.user)
            await self.registry.tell(theirs, SetAutoPlay(request.user, preferences.auto_play))
        return preferences
