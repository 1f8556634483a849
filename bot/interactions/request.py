"""Wraps one interaction: who is asking, at which table, and the ways to answer them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Any, cast

import discord

from bot.delivery.message_set import MessageSet
from bot.delivery.tracked import Kind
from bot.engine.refusal import Refusal
from bot.interactions.finding import candidate_tables
from bot.interactions.hooks import Intent
from bot.interactions.members import name_of
from bot.interactions.offers import offers
from bot.interactions.reply import Reply
from bot.interactions.services import Services
from bot.interactions.throttle import SAME_SHARE, SHARES, Budget
from bot.storage.errors import StorageError
from bot.tables.commands import Attend, Command
from bot.tables.opening import Opening
from bot.tables.public import Presence, Status
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui import news
from bot.ui.language import _, counted, speaking, spoken
from bot.ui.presenter import AnyPresenter
from bot.ui.refusals import SIGN, explain
from bot.ui.screen import Form, Screen, screen
from bot.ui.screens.extras import Extras
from bot.ui.stage import Stage
from bot.ui.text import small

log = logging.getLogger(__name__)

_LONGEST_JOURNEY = 3


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.interaction = interaction
        self.user = interaction.user.id
        self.reply = Reply(interaction, services.alarms, services.ladder, services.slow_places)
        self.table: AnyTable | None = None
        """The table that this is about, as last seen."""
        self.wanted: Opening | None = None
        """The table that is being opened, so that a refusal can offer it elsewhere."""
        self._arrived = services.alarms.now()
        self._welcome = ""

    @property
    def name(self) -> str:
        return name_of(self.interaction.user)

    @property
    def username(self) -> str:
        return self.interaction.user.name

    @property
    def guild(self) -> int:
        return self.interaction.guild_id or 0

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def values(self) -> list[str]:
        """Returns what was chosen in a menu."""
        return list(cast(dict[str, Any], self.interaction.data or {}).get("values", ()))

    @property
    def fields(self) -> dict[str, str]:
        """Returns what was typed in a form, by field."""
        labels = cast(dict[str, Any], self.interaction.data or {}).get("components", ())
        return {
            one["component"]["custom_id"]: one["component"].get("value") or "" for one in labels
        }

    @property
    def now(self) -> float:
        return self.services.alarms.now()

    @property
    def sent(self) -> float:
        """Returns when it was sent by Discord's clock, as far as ours can agree."""
        created = self.interaction.created_at.timestamp() + 0.001
        return min(self._arrived, max(created, self._arrived - _LONGEST_JOURNEY))

    def presenter(self, table: AnyTable) -> AnyPresenter:
        return self.services.presenters[table.game_key]

    def spending(self, budget: Budget) -> AbstractContextManager[None]:
        """Charges this member's budget for what the block leaves in public."""
        return self.services.throttle.spending(budget, self.guild, self.user)

    def for_channel(self) -> AbstractContextManager[None]:
        """Draws in the language of what everybody here sees."""
        return speaking(self.services.languages.of_server(self.guild) if self.guild else spoken())

    async def serve(self, handler: Callable[[], Awaitable[object]]) -> None:
        """Runs a handler, in the user's language. However it ends, they get an answer."""
        self.services.alarms.watch(asyncio.current_task())
        with speaking(await self.services.languages.of_user(self.interaction)):
            try:
                await self._serve(handler)
                await self.reply.explain_if_unanswered()
            finally:
                self.reply.close()

    async def _serve(self, handler: Callable[[], Awaitable[object]]) -> None:
        try:
            try:
                if not self.services.throttle.admits(self.user):
                    raise Refusal("too_fast")
                await self.reply.acknowledge_if_slow()
                await handler()
                await self._note_presence()
            except Refusal as refusal:
                await self._refuse(refusal)
            if self._welcome:
                await self.reply.private(self._welcome)
        except StorageError as error:
            log.error("%s", error)
            await self.reply.private(explain(Refusal("not_saved")))
        except Exception:
            log.exception("An interaction failed at table %s", self.table and self.table.id)
            await self.reply.private(explain(Refusal("fault")))

    async def _refuse(self, refusal: Refusal) -> None:
        table = self.table and (self.services.registry.get(self.table.id) or self.table)
        words = self.explain(refusal)
        ways_on = offers(self.services, self.interaction, refusal, table, self.wanted)
        await self.reply.private(screen(words, *ways_on) if ways_on else words)

    def explain(self, refusal: Refusal) -> str:
        if self.table is None:
            return explain(refusal)
        table = self.services.registry.get(self.table.id) or self.table
        if own_words := self.extras(table).refusals.get(refusal.reason):
            return f"{SIGN} {own_words}"
        return explain(refusal, self.presenter(table), Stage.of(public(table)))

    def extras(self, table: AnyTable) -> Extras:
        return self.services.publisher.extras(table, self.user)

    async def note_seated(self, game: str) -> None:
        """Tells the features that the user has sat down at a game."""
        for hook in self.services.hooks.seated:
            await hook(self, game)

    async def table_here(self) -> AnyTable:
        if table := self.services.registry.in_channel(self.channel):
            return await self.attend(table.id)
        await self.answered_by_feature(Intent.OTHER)
        if seating := self.services.registry.seating(self.user):
            nearest = [table for table in seating if table.guild == self.guild] or seating
            channel, *others = (table.channel for table in nearest)
            raise Refusal("seated_elsewhere", channel=channel, others=others)
        raise Refusal("no_table" if self.guild else "no_seat")

    async def answered_by_feature(self, intent: Intent) -> bool:
        """Offers the features a request that no table takes. One of them may raise `Refusal`."""
        for hook in self.services.hooks.no_table:
            if await hook(self, intent):
                return True
        return False

    def candidates(self) -> list[AnyTable]:
        return candidate_tables(self.services.registry, self.interaction)

    def set_table(self, table: AnyTable) -> None:
        """Notes the table that is meant. Unlike `attend`, this is no sign of life there."""
        self.table = table

    async def attend(self, table_id: int) -> AnyTable:
        """Finds a table, and takes the user's seat back from any stand-in."""
        if not self.guild and (table := self.services.registry.get(table_id)):
            # A DM stays open to somebody who has left the server, or been banned.
            await self.services.members.check(table.guild, [self.user])
            if self.services.members.is_gone(table.guild, self.user):
                raise Refusal("not_a_member")
        if (table := self.services.registry.get(table_id)) is None:
            await self.answered_by_feature(Intent.OTHER)
            raise Refusal("table_over")
        self.table = table
        self.services.publisher.saw(table, self.user)
        number = table.seat_of(self.user)
        if number is not None and (seat := table.seats[number]).missed:
            if seat.presence is Presence.AWAY:
                missed = news.latest(self.presenter(table), Stage.of(public(table)))
                welcome = counted(
                    "👋 Welcome back. A computer made {count} move for you; the seat is yours "
                    "again. The latest:",
                    "👋 Welcome back. A computer made {count} moves for you; the seat is yours "
                    "again. The latest:",
                    seat.covered,
                )
                self._welcome = f"{welcome}\n{small(*missed)}"
            return await self.submit(Attend(self.user))
        return table

    async def submit(self, command: Command) -> AnyTable:
        assert self.table is not None
        before = self.table
        with self.services.keeper.line.giving_way():
            self.table = await self.services.registry.submit(before.id, command)
        if self.table.clock != before.clock:
            self.services.throttle.forgive(self.user)
        return self.table

    def holding_tapped(self, table: AnyTable) -> AbstractContextManager[None]:
        """Keeps other edits off the tapped panel or board, which the answer will redraw."""
        if self.interaction.message is None:
            return nullcontext()
        return self.services.publisher.hold(table, *self._tapped())

    def holding_board(self, channel: int) -> AbstractContextManager[None]:
        """Keeps other edits off the board, which the answer will post anew."""
        return self.services.keeper.hold(channel, Kind.BOARD)

    async def redraw_tapped(self, notice: str = "") -> None:
        """Redraws the tapped message, as the user's panel only if it is private."""
        assert self.table is not None
        publisher, (kind, user) = self.services.publisher, self._tapped()
        redrawn = await publisher.answer(self.table, kind, user, self.reply.update, notice)
        if not (redrawn or self.reply.acknowledged):
            # That message takes no edit. The publisher will replace it, but a panel is ours to.
            await self.reply.acknowledge()
            if kind is Kind.PANEL:
                await self.send_panel()

    async def send_panel(self, notice: str = "") -> None:
        """Answers with a new private panel, which takes over from any earlier one.

        In a DM, a private table's is a message that lasts, since the table has no other.
        """
        assert self.table is not None
        answer = partial(self.services.publisher.answer, self.table, user=self.user, notice=notice)
        lasting = self.table.is_private and not (
            self.interaction.guild_id or self.reply.acknowledged
        )
        if not (lasting and await answer(Kind.DM, deliver=self.reply.public)):
            await answer(Kind.PANEL, deliver=self.reply.private)

    async def show_panel(self, messages: MessageSet, notice: str = "") -> None:
        """Answers with the user's panel from any set, in place of a tapped private message."""
        answer = partial(self.services.keeper.answer, messages, user=self.user, notice=notice)
        in_place = self.reply.on_private_message
        if not (in_place and await answer(self._tapped()[0], deliver=self.reply.update)):
            await answer(Kind.PANEL, deliver=self.reply.private)

    async def send_board(self) -> None:
        """Answers with the board. If that is too late or refused, the keeper posts it."""
        assert self.table is not None
        publisher, late = self.services.publisher, self.reply.acknowledged
        answered = await publisher.answer(self.table, Kind.BOARD, 0, self.reply.public)
        if not answered and (late or not self.reply.acknowledged):
            self.services.keeper.repost_board(publisher.messages_of(self.table))
            await self.reply.private(_("The board is on its way."))

    async def confirm(self, words: str) -> None:
        """Gives a short private answer, and then a panel to a player who has none."""
        assert self.table is not None
        await self.reply.private(f"✅ {words}")
        if await self.services.publisher.lacks_hand(self.table, self.user):
            await self.send_panel()

    async def show(self, screen: Screen) -> None:
        """Shows a private screen, in place of the tapped message if that is private too."""
        screen = screen.suiting(await self.services.preferences.of(self.user))
        if self.reply.on_private_message:
            await self.reply.update(screen)
            if self.reply.acknowledged:
                return
        await self.reply.private(screen)

    async def share(self, screen: Screen) -> None:
        """Posts a screen in the channel, unless the same was posted there lately."""
        same = self.services.throttle.spending(SAME_SHARE, self.channel, hash(screen))
        with same, self.spending(SHARES):
            if not await self.reply.share(screen):
                raise Refusal("not_shared")

    async def pop_up(self, screen: Screen) -> None:
        """Shows a new private screen."""
        await self.reply.private(screen.suiting(await self.services.preferences.of(self.user)))

    async def ask(self, form: Form) -> None:
        """Opens a form, which only the first answer can do."""
        if not await self.reply.ask(form):
            raise Refusal("too_late_for_form")

    async def _note_presence(self) -> None:
        """Counts a look at a lobby as a sign of life. It runs last, so a refusal does not."""
        table = self.table
        if table and table.status is Status.LOBBY and table.active_at < self._arrived:
            with suppress(Refusal, StorageError):
                await self.services.registry.submit(table.id, Attend(self.user))

    def _tapped(self) -> tuple[Kind, int]:
        message = self.interaction.message
        assert message is not None
        if not self.reply.on_private_message:
            return Kind.BOARD, 0
        return Kind.PANEL if message.flags.ephemeral else Kind.DM, self.user
