"""People who play whole games on the loopback Discord, by buttons, from what they are shown.

    party = Party(channel, [ann, bob, cat], "burnout", {"stake": 50}, seed=1)
    await party.play()          # or: await party.deal(), and later await party.play_out()
    party.players[0].acknowledged

They wake only when one of their own messages changes, and tap again what got no answer, so they
carry on through a restart. A person plays in their DM; with `in_channel` or closed DMs, on the
private panel in the channel. Nobody may be in two parties at once.
"""

import asyncio
from contextlib import suppress
from itertools import takewhile
from random import Random

from bot.ui.controls import Control
from tests.loopback import Answer
from tests.loopback.model import snowflake

REFUSED = "🚫"
DOUBTS = 0.15
REENTERS = 0.4
_ASK_AGAIN_AFTER = 3
_PAUSE_AFTER_FAILURE = 0.25


def controls(message, action):
    """The message's enabled controls that have this action, each with what its id says."""
    parsed = ((one, Control.parse(one.custom_id)) for one in message.controls if not one.disabled)
    return [(one, said) for one, said in parsed if said and said.action == action]


def control(message, action):
    """The first of them, or None."""
    return next((one for one, _ in controls(message, action)), None)


def moves(message, action="move"):
    """The message's move buttons by verb, each verb's first one only."""
    found = reversed(controls(message, action))
    return {said.argument.partition(".")[0]: one for one, said in found}


def boards(channel):
    """The public messages that have a layout, oldest first."""
    return [message for message in channel.messages if message.components]


class Player:
    def __init__(self, party, person, random, in_channel):
        self.person = person
        self.acknowledged = []
        """The parsed id of every move that the bot has said yes to."""
        self._party, self._random, self._in_channel = party, random, in_channel
        self._done_with = None
        self._refused_at = None

    @property
    def place(self):
        by_dm = self.person.dms_open and not self._in_channel
        return self.person.dm if by_dm else self._party.channel

    @property
    def panel(self):
        """Their newest message of this game."""
        for message in reversed(self.place.by_id.values()):
            if message.id < self._party.began:
                break
            if message.components and (message.only_for or self.place.recipient) is self.person:
                return message
        return None

    async def play(self):
        """Until cancelled."""
        while True:
            await self.place.until(lambda: self._moment_to_answer() or self._pinged(), seconds=None)
            await self._party.running.wait()
            if self._party.think:
                await asyncio.sleep(self._party.think(self._random))
            if self._moment_to_answer():
                await self.move()
            elif self._pinged():
                await self._fetch_panel()

    async def move(self):
        """One tap, or one of those that a bluff takes."""
        panel = self.panel
        button = self._choose(panel)
        if button is None and not panel.menus:
            return await self._await(self.person.click(panel, control(panel, "pick")))
        if button is None:
            menu = panel.menus[0]
            return await self._await(self.person.select(panel, next(iter(menu.options)), menu=menu))

        said = Control.parse(button.custom_id)
        tap = await self._await(self.person.click(panel, button))
        if tap.answer is Answer.UPDATE and REFUSED not in tap.said:
            self.acknowledged.append(said)
            self._done_with = said.moment
        elif tap.answer is Answer.UPDATE:
            self._refused_at = said.moment
        return tap

    def _pinged(self):
        """They are called for in the channel, and have not looked since."""
        if self.place is self._party.channel and self._party.board and not self._party.over:
            since = self.panel.id if self.panel else self._party.began
            later = takewhile(lambda one: one.id > since, reversed(self.place.by_id.values()))
            return any(self.person.id in one.pings and "/hand" not in one.text for one in later)
        return False

    async def _fetch_panel(self):
        if button := control(self._party.board, "hand"):
            self.person.click(self._party.board, button)
        await asyncio.sleep(_ASK_AGAIN_AFTER)

    def _moment_to_answer(self):
        """A one-tuple, since a moment can be 0."""
        for one in self.panel.controls if self.panel else ():
            said = Control.parse(one.custom_id)
            if said.action in ("move", "pick") and said.moment not in (None, self._done_with):
                return (said.moment,)
        return None

    def _choose(self, panel):
        offered, chance = moves(panel), self._random.random()
        if "doubt" in offered and chance < DOUBTS:
            return offered["doubt"]
        if "reenter" in offered:
            cannot_pay = self._moment_to_answer() == (self._refused_at,)
            return offered["reenter" if chance < REENTERS and not cannot_pay else "decline"]
        for verb in ("play", "discard", "done", "believe"):
            if verb in offered:
                return offered[verb]
        bluffs = panel.menus or any(said.moment for _, said in controls(panel, "pick"))
        return None if bluffs else next(iter(offered.values()))

    async def _await(self, interaction):
        if self._party.on_tap:
            self._party.on_tap(interaction)
        await interaction
        if interaction.answer is not Answer.UPDATE or REFUSED in interaction.said:
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
        return interaction


class Party:
    """One game in one channel; the first person hosts.

    `think(random)` gives the seconds before a tap. `on_tap` is handed each tap as it is sent.
    """

    patience = _ASK_AGAIN_AFTER

    def __init__(
        self, channel, people, game, options=None, *, seed=0, in_channel=(), think=None, on_tap=None
    ):
        self.channel, self.game, self.options = channel, game, options or {}
        self.think, self.on_tap = think, on_tap
        self.began = snowflake()
        self.table = None
        self.running = asyncio.Event()
        """Cleared, it keeps the players from moving."""
        self.running.set()
        self.players = [
            Player(self, person, Random(f"{seed} {number}"), person in in_channel)
            for number, person in enumerate(people)
        ]

    @property
    def board(self):
        for message in reversed(self.channel.by_id.values()):
            if message.id < self.began:
                break
            if message.components and not message.only_for:
                return message
        return None

    @property
    def over(self):
        return self._offers("rematch")

    @property
    def people(self):
        return [player.person for player in self.players]

    @property
    def on_turn(self):
        """The first player whose panel offers a move."""
        return next((one for one in self.players if one.panel and moves(one.panel)), None)

    async def play(self):
        await self.deal()
        await self.play_out()

    async def open(self):
        """Up to a lobby with everyone in it."""
        await self._put_up(lambda host: host.slash(self.channel, self.game, **self.options))
        await self._sit_down()

    async def deal(self):
        """Up to everyone having their hand."""
        await self.open()
        await self._start()

    async def rematch(self):
        """From the result up to everyone having a new hand."""
        result, self.began = self.board, snowflake()
        await self._put_up(lambda host: host.click(result, control(result, "rematch")))
        await self._sit_down()
        await self._start()

    async def _put_up(self, ask):
        await self._insist(lambda: ask(self.people[0]), lambda: self.board)
        self.table = Control.parse(self.board.controls[0].custom_id).table

    async def _sit_down(self):
        for guest in self.people[1:]:
            await self._tap_until(guest, "join", lambda name=guest.name: self._lists(name))

    async def _start(self):
        await self._tap_until(self.players[0].person, "start", lambda: self._offers("hand"))
        for player in self.players:
            if player.place is self.channel:
                await self._tap_until(player.person, "hand", lambda one=player: _has_hand(one))
            else:
                await player.place.until(lambda one=player: _has_hand(one), seconds=None)

    async def play_out(self, until=None):
        """Until the board shows the result, or `until()` is true after a change in the channel."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.play()) for player in self.players]
            await self.channel.until(lambda: self.over or (until and until()), seconds=None)
            for task in tasks:
                task.cancel()

    def _offers(self, action):
        return bool(self.board and control(self.board, action))

    def _lists(self, name):
        return bool(self.board and name in self.board.text)

    async def _tap_until(self, person, action, done):
        def tap():
            button = self.board and control(self.board, action)
            return button and person.click(self.board, button)

        await self._insist(tap, done)

    async def _insist(self, act, done):
        while not done():
            act()
            with suppress(TimeoutError):
                await self.channel.until(done, self.patience)


def _has_hand(player):
    return bool(player.panel and "```" in player.panel.text)
