"""Simulates a server with one channel, and the people in it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.models import Message
from simcord.interactions import command_leaves

from bot.app import CardNight, create_bot
from bot.delivery.api.payloads import lay_out
from bot.delivery.message_set import MessageSet
from bot.delivery.tracked import Kind
from bot.demo import menus
from bot.demo.guests import Guests
from bot.demo.menus import NIGHT, NIGHT_WITH_GUESTS, START, STAY, SURE, TYPE
from bot.demo.typed import Mistyped, read_line
from bot.hosting.settings import Settings
from bot.nights.night import SHORTEST, Night
from bot.storage.preferences import Preferences
from bot.tables.table import AnyTable
from bot.ui.screen import Screen, screen

Viewer = simcord.MemberActor | simcord.UserHandle
"""A person in the channel, or in their DM."""

_COMPUTERS = 2
_GUESTS = ("Sim Ada", "Sim Ben", "Sim Cy", "Sim Di", "Sim Ed")
_SETTLE_SECONDS = 120


class Room:
    def __init__(
        self, env: simcord.Env, bot: CardNight, name: str, others: Sequence[str] = ()
    ) -> None:
        self.env, self.services, self.nights = env, bot.services, bot.nights
        env.backend.bot_user.name = "Card Night"
        self.guild = env.create_guild("Demo")
        self.channel = self.guild.create_text_channel(
            "cards", topic="Type a command, such as /help or /play 7c. /end stops a game."
        )
        admin = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.people = [
            self.guild.add_member(env.create_user(one), roles=[admin]) for one in (name, *others)
        ]
        self.player = self.people[0]
        self.guests = Guests(
            self.services,
            self.nights.registry,
            [self.guild.add_member(env.create_user(one)) for one in _GUESTS],
        )
        self._with_guests = not others
        self._guide = env.create_user("Demo", bot=True)
        self._menu: int | None = None
        self._menu_is_buried = True

    @property
    def messages(self) -> dict[int, Message]:
        return self.messages_in(self.channel.id)

    @property
    def panel(self) -> int | None:
        """Returns the message that the first person is playing from."""
        return self._message(Kind.PANEL, self.player)

    def messages_in(self, channel: int) -> dict[int, Message]:
        return self.env.backend.messages.get(channel, {})

    @property
    def threads(self) -> list[simcord.ChannelHandle]:
        """Lists the channel's threads that are not archived."""
        found = (one for one in self.env.backend.channels.values() if one.thread_metadata)
        active = (one for one in found if one.thread_metadata and not one.thread_metadata.archived)
        return [simcord.ChannelHandle(self.env, self.guild, one) for one in active]

    def place_of(self, viewer: Viewer) -> simcord.ChannelHandle:
        return viewer.dm_channel if isinstance(viewer, simcord.UserHandle) else self.channel

    def awaits(self, person: simcord.MemberActor) -> bool:
        table = self._table_of(person)
        if table is None or table.state is None:
            return False
        return any(table.seats[prompt.seat].user == person.id for prompt in table.prompts)

    async def start(
        self, game: str, person: simcord.MemberActor | None = None
    ) -> simcord.InteractionResult:
        """Types the commands that the menu stands for."""
        person = person or self.player
        if self.services.registry.in_channel(self.channel.id):
            await person.slash(self.channel, "admin end")
        if START + game in (NIGHT, NIGHT_WITH_GUESTS):
            self._with_guests = len(self.people) == 1 or START + game == NIGHT_WITH_GUESTS
            return await person.slash(self.channel, "night start", minutes=SHORTEST)
        options: dict[str, str | int] = {"computers": _COMPUTERS} if len(self.people) == 1 else {}
        if "quick" in self.services.presenters[game].game.presets:
            options["preset"] = "quick"
        return await person.slash(self.channel, game, timer=0, **options)

    async def tap(
        self, person: simcord.MemberActor, button: str, message: int
    ) -> simcord.InteractionResult | None:
        """Handles a tap on one of the demo's own buttons."""
        if button.startswith(TYPE):
            return await self.run_line(person, button.removeprefix(TYPE))
        game, presenters = button.removeprefix(START).removesuffix(SURE), self.services.presenters
        if button == STAY or button.endswith(SURE):
            self.env.backend.delete_message(self.channel.id, message)
        elif table := self.services.registry.in_channel(self.channel.id):
            self._post(
                menus.confirm_ending(presenters[table.game_key], presenters.get(game)), person
            )
            return None
        return None if button == STAY else await self.start(game, person)

    async def run_line(
        self, viewer: Viewer, line: str, place: simcord.ChannelHandle | None = None
    ) -> simcord.InteractionResult | None:
        """Runs a command that was typed out in full."""
        place = place or self.place_of(viewer)
        offered = self.env.backend.visible_commands(user_id=viewer.id, channel_id=place.id)
        commands = {" ".join(path): leaf for one in offered for path, leaf in command_leaves(one)}
        named: list[simcord.MemberActor | simcord.ChannelHandle] = [*self.people, self.channel]
        try:
            name, options = read_line(line, commands, {str(one.name).lower(): one for one in named})
            where = () if isinstance(viewer, simcord.UserHandle) else (place,)
            slash: Callable[..., Awaitable[simcord.InteractionResult]] = viewer.slash
            return await slash(*where, name, **options)
        except (Mistyped, simcord.OptionError) as mistake:
            self._post(screen(f"🚫 {mistake}"), viewer, place)
            return None

    def dismiss_replies(self, sparing: int | None, viewer: Viewer | None = None) -> None:
        """Deletes private replies, which push the panel out of view and can't be dismissed."""
        viewer = viewer or self.player
        place, board = self.place_of(viewer), self._main_message()
        spared = (self._message(Kind.PANEL, viewer), sparing)
        for message in list(self.messages_in(place.id).values()):
            is_theirs = message.is_ephemeral and message.visible_to(viewer.id)
            is_below_board = place is self.channel and board and message.id > board
            is_reply = is_below_board or message.author_id == self._guide.id
            if is_theirs and is_reply and message.id not in spared:
                self.env.backend.delete_message(place.id, message.id)

    async def refresh(self) -> None:
        """Attends to a night, or posts the menu of games again once no table is open."""
        night = self.nights.registry.running_in(self.channel.id)
        if night:
            await self._attend_night(night)
        if night or self.services.registry.in_channel(self.channel.id):
            self._menu_is_buried = True
        elif self._menu_is_buried:
            self._menu_is_buried = False
            self._post_menu()
            await self.env.settle()

    async def _attend_night(self, night: Night) -> None:
        """Brings any guests, and fetches the panel of whoever has no DM to find it in."""
        if self._with_guests:
            await self.guests.join_night(self.channel)
        alone = len(self.people) == 1 and night.player(self.player.id)
        if alone and self._message(Kind.PANEL, self.player) is None:
            await self.player.slash(self.channel, "hand")

    def _table_of(self, viewer: Viewer | None) -> AnyTable | None:
        registry = self.services.registry
        theirs = registry.seating(viewer.id) if viewer else []
        sent_to = [one for one in theirs if one.terms.parent_channel]
        return sent_to[-1] if sent_to else registry.in_channel(self.channel.id)

    def _main_message(self) -> int | None:
        """Returns the id of the night's message, or else of the board."""
        if night := self.nights.registry.running_in(self.channel.id):
            handle = self.nights.messages_of(night).board.handle
            return handle.message if handle else None
        return self._message(Kind.BOARD)

    def _message(self, kind: Kind, viewer: Viewer | None = None) -> int | None:
        table, user = self._table_of(viewer), viewer.id if viewer else 0
        messages: MessageSet | None = self.services.publisher.messages_of(table) if table else None
        if (night := self.nights.registry.running_in(self.channel.id)) and night.player(user):
            messages = self.nights.messages_of(night)
        handle = messages and messages.message(kind, user).handle
        return handle.message if handle else None

    def _post_menu(self) -> None:
        presenters = self.services.presenters
        if self._menu is None:
            self._menu = self._post(menus.welcome(presenters, len(self.people)))
            return
        if self._menu in self.messages:
            self.env.backend.delete_message(self.channel.id, self._menu)
        self._menu = self._post(menus.another_game(presenters, len(self.people)))

    def _post(
        self,
        drawn: Screen,
        only_for: Viewer | None = None,
        place: simcord.ChannelHandle | None = None,
    ) -> int:
        view, _ = lay_out(drawn)
        return self.env.backend.create_message(
            (place or self.place_of(only_for or self.player)).id,
            self._guide.id,
            components=view.to_components(),
            flags=discord.MessageFlags(components_v2=True, ephemeral=bool(only_for)).value,
            interaction_metadata={"user": {"id": str(only_for.id)}} if only_for else None,
            broadcast=not only_for,
        ).id


@asynccontextmanager
async def open_room(name: str = "Guest", others: Sequence[str] = ()) -> AsyncIterator[Room]:
    """Starts the bot in a new room, on a database that is thrown away afterwards."""
    with TemporaryDirectory(prefix="cardnight-demo-") as folder:
        # `model_construct` reads neither the environment nor `.env`.
        bot = create_bot(Settings.model_construct(database=Path(folder, "demo.db")))
        env = simcord.Env(bot, settle_timeout=_SETTLE_SECONDS)
        await env.start()
        try:
            room = Room(env, bot, name, others)
            await env.settle()
            # A ping would move the panel, and somebody alone has no use for a second copy of it.
            preferences = Preferences(no_dms=not others, no_pings=True)
            for person in room.people:
                await bot.services.preferences.keep(person.id, preferences)
            for guest in room.guests.members:
                await bot.services.preferences.keep(
                    guest.id, Preferences(no_dms=True, no_pings=True)
                )
            yield room
        finally:
            await env.shutdown()
