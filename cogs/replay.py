"""Stepping through a finished game with every hand open, and exporting it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, in_servers, served
from bot.interactions.request import Request
from bot.tables.export import export
from bot.tables.replay import FinishedGame, Frame, finished_game, latest_tables
from bot.tables.table import AnyTable
from bot.ui import news
from bot.ui.controls import Control, control_id
from bot.ui.pictures.scenes import Strip, StripsScene
from bot.ui.presenter import AnyPresenter, cards_in, describe
from bot.ui.screen import BLUE, MENU_OPTIONS, Button, Picture, Screen, buttons, screen
from bot.ui.stage import Stage
from bot.ui.text import code, dotted, small

_LARGEST_ID = 2**53 - 1


class ReplayCog(BaseCog):
    @app_commands.command()
    @app_commands.describe(table="The table's number; by default the latest")
    @in_servers
    @served
    async def replay(
        self, request: Request, table: app_commands.Range[int, 1, _LARGEST_ID] | None = None
    ) -> None:
        """Step through a finished game, with every hand open."""
        if table is None:
            latest = await latest_tables(self.services.registry.store, request.guild, 1)
            if not latest:
                raise Refusal("no_such_game")
            table = latest[0].id
        await self._step(request, table, 0)

    @replay.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        tables = await latest_tables(
            self.services.registry.store, interaction.guild_id or 0, MENU_OPTIONS
        )
        labelled = ((table.id, self._label(table)) for table in tables)
        return [
            app_commands.Choice(name=label[:100], value=number)
            for number, label in labelled
            if str(typed).casefold() in label.casefold()
        ]

    @control("replay")
    async def on_replay(self, request: Request, tapped: Control) -> None:
        await self._step(request, tapped.table, int(tapped.argument.split(".")[0] or 0))

    @control("export")
    async def on_export(self, request: Request, tapped: Control) -> None:
        game = await finished_game(self.services.registry.store, tapped.table, request.guild)
        name = f"{game.table.game_key}-{game.table.id}.json"
        words = f"Anyone can check this game with `cardnight verify {name}`."
        await request.reply.private(words, (name, export(game).encode()))

    async def _step(self, request: Request, table: int, step: int) -> None:
        game = await finished_game(self.services.registry.store, table, request.guild)
        # Every step plays the game again, which for a long one would hold up other tables.
        drawn = await asyncio.to_thread(draw_replay, game, request.presenter(game.table), step)
        await request.show(drawn)

    def _label(self, table: AnyTable) -> str:
        title = self.services.presenters[table.game_key].title
        return dotted(str(table.id), title, ", ".join(Stage.of(table).labels))


def draw_replay(game: FinishedGame, presenter: AnyPresenter, step: int) -> Screen:
    table, frames = game.table, _steps(game)
    step = max(0, min(step, len(frames) - 1))
    frame, stage = frames[step], replace(Stage.of(table), running=False)
    hands = [
        presenter.open_hand(table.game.view(frame.state, seat)) for seat in range(len(table.seats))
    ]
    strips = tuple(
        Strip(label, groups, seat=seat)
        for seat, (label, groups) in enumerate(zip(stage.labels, hands, strict=True), 1)
    )

    def go(label: str, target: int | None) -> Button:
        usable = target is not None and target != step and 0 <= target < len(frames)
        control = control_id("replay", table.id, f"{target if usable else step}.{label}")
        return Button(label, control, disabled=not usable)

    skips = [go("Back 10", max(0, step - 10)), go("On 10", min(len(frames) - 1, step + 10))]
    if presenter.chapter:
        name, kinds = presenter.chapter
        marks = _marks(frames, kinds)
        skips = [
            go(f"Previous {name}", max((mark for mark in marks if mark < step), default=None)),
            go(f"Next {name}", min((mark for mark in marks if mark > step), default=None)),
        ]
    return screen(
        f"### Replay: {presenter.title}",
        small(f"Table {table.id} · step {step + 1} of {len(frames)}"),
        "\n".join(news.narrate(event, presenter, stage) for event in frame.events),
        f"{stage.name(frame.seat)} drew a card." if _is_silent_draw(frame) else None,
        "The game is over." if step == len(frames) - 1 else None,
        presenter.disclose(frame.state),
        Picture(StripsScene(strips), describe(strips)),
        "\n".join(
            f"{name}: {' '.join(code(cards_in(one)) for one in groups if one.faces) or 'no cards'}"
            for name, groups in zip(stage.names, hands, strict=True)
        ),
        buttons(
            go("Start", 0),
            go("Back", step - 1),
            replace(go("Next", step + 1), style=BLUE),
            go("End", len(frames) - 1),
        ),
        buttons(*skips, Button("Export", control_id("export", table.id))),
        accent=presenter.accent,
    )


def _steps(game: FinishedGame) -> list[Frame]:
    """The deal, each move that was told of or changed a hand, and the end."""
    rules, seats = game.table.game, range(len(game.table.seats))
    frames = list(game.frames())
    hands = [[rules.view(frame.state, seat).hand for seat in seats] for frame in frames]
    return [
        frame
        for at, frame in enumerate(frames)
        if at in (0, len(frames) - 1) or frame.events or hands[at] != hands[at - 1]
    ]


def _is_silent_draw(frame: Frame) -> bool:
    """A draw that every turn begins with is no news to a table, so no event tells of it."""
    return not frame.events and frame.move is not None and frame.move.verb == "draw"


def _marks(frames: Sequence[Frame], kinds: frozenset[str]) -> list[int]:
    return [at for at, frame in enumerate(frames) if any(one.kind in kinds for one in frame.events)]
