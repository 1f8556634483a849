"""Opens a finished table again, at the same game or another, from its channel or from a DM."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

import discord

from bot.engine.game import HouseRules, Level
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control
from bot.interactions.members import name_of
from bot.interactions.opening import put_up, require_allowed, settings_here, sit_down
from bot.interactions.private import open_private, private_opening, usual_computers
from bot.interactions.request import Request
from bot.interactions.throttle import TABLES
from bot.storage.guilds import GuildSettings, GuildStore
from bot.tables.opening import Opening, rematch_of
from bot.tables.public import Status
from bot.tables.registry import TableRegistry
from bot.tables.replay import finished_table
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.controls import Control
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.result import draw_other_games


@dataclass(eq=False)
class RematchCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    registry: TableRegistry
    guilds: GuildStore

    @control("other_game")
    async def on_other_game(self, request: Request, tapped: Control) -> None:
        old = await finished_table(self.registry.store, tapped.table, request.guild, request.user)
        settings = await self.guilds.settings(old.guild)
        is_free = not (old.wallets and settings.chips) or any(seat.level for seat in old.seats)
        offered = [
            (one, 0 if is_free else one.game.stake(self._rules(old, one, settings)))
            for key, one in self.presenters.items()
            if key not in settings.games_off and len(old.seats) <= one.game.seats[-1]
        ]
        await request.pop_up(draw_other_games(old.id, offered))

    @control("rematch")
    async def on_rematch(self, request: Request, tapped: Control) -> None:
        """Serves Rematch. Its argument may name another game, and the stake that was on show."""
        old = await finished_table(self.registry.store, tapped.table, request.guild, request.user)
        game, _, shown = tapped.argument.partition(".")
        presenter = self.presenters[game or old.game_key]
        if old.is_private:
            return await self._against_computers(request, old, presenter)
        open_it: Callable[[Request, Opening], Awaitable[None]]
        if request.guild:
            settings, who = await settings_here(request, presenter), request.interaction.user
            channel, open_it = request.channel, put_up
        else:
            settings, who = await self._settings_from_afar(request, old, presenter)
            channel, open_it = old.channel, self._open_from_afar
        rules, stake = self._rules(old, presenter, settings), int(shown or old.wallet_stake)
        opening = Opening(
            old.guild,
            channel,
            request.user,
            name_of(who),
            presenter.game,
            rules,
            old.timer,
            settings.chips and (not shown or stake == presenter.game.stake(rules)),
            handle=request.username,
        )
        calling = not await self.registry.store.was_rematched(old.id)
        again = rematch_of(old, opening, str(request.interaction.id), calling)
        try:
            await open_it(request, again)
        except Refusal:
            # Somebody else tapped first, and this user wants a seat at their table.
            taken = self.registry.in_channel(channel)
            if not (taken and taken.status is Status.LOBBY and taken.rematch_order):
                raise
            return await sit_down(request, taken.id, opening.name, stake)
        return await self.registry.store.note_rematch(old.id)

    async def _against_computers(
        self, request: Request, old: AnyTable, presenter: AnyPresenter
    ) -> None:
        game, rules = presenter.game, self._rules(old, presenter, GuildSettings())
        # These computers only make it a sound opening: `rematch_of` seats the old table's.
        opening = private_opening(request, game, rules, [Level.NORMAL] * usual_computers(game))
        again = rematch_of(old, opening, str(request.interaction.id), calling=False)
        await open_private(request, replace(again, timer=old.timer))

    async def _open_from_afar(self, request: Request, opening: Opening) -> None:
        """Does for a tap in a DM what `put_up` does, and answers with the panel."""
        with request.spending(TABLES):
            request.set_table(await self.registry.open(opening))
        await request.send_panel()

    async def _settings_from_afar(
        self, request: Request, old: AnyTable, presenter: AnyPresenter
    ) -> tuple[GuildSettings, discord.Member]:
        """Does for a tap in a DM what `settings_here` does, and finds the user in the server."""
        channel = request.interaction.client.get_channel(old.channel)
        member = await permissions.member_who_may_play(channel, request.user)
        if member is None:
            raise Refusal("rematch_there", channel=old.channel)
        settings = await self.guilds.settings(old.guild)
        require_allowed(settings, presenter, getattr(channel, "parent_id", old.channel))
        return settings, member

    def _rules(self, old: AnyTable, presenter: AnyPresenter, settings: GuildSettings) -> HouseRules:
        """Returns the old table's house rules, or for another game the server's, as quick."""
        if presenter.game.key == old.game_key:
            return house_rules.combine(presenter, old.rules.model_dump(), None, {})
        preset = house_rules.preset_of(self.presenters[old.game_key], old.rules)
        preset = preset if preset == "quick" and preset in presenter.game.presets else None
        defaults = settings.rules.get(presenter.game.key, {})
        return house_rules.combine(presenter, defaults, preset, {})
