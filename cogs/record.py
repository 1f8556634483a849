"""The record: stats, rankings and chips."""

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, in_servers, served
from bot.interactions.request import Request
from bot.storage.ledger import ALLOWANCE, Entry, Ledger, Why
from bot.storage.records import Record
from bot.ui.controls import Control, control_id
from bot.ui.pictures.scenes import ChartScene, Series
from bot.ui.screen import Button, Picture, buttons, menu_of, screen
from bot.ui.text import count, dotted, literal, ordinal, small, when
from cogs.games import GAME_CHOICES

PAGE = 10
CHART_GAMES = 100
_REASONS = {
    Why.TOP_UP: "top-up from the bank",
    Why.STAKE: "stake",
    Why.FEE: "re-entry fee",
    Why.REFUND: "refund",
    Why.POT: "pot",
    Why.RESET: "reset by an admin",
    Why.FORGOTTEN: "returned to the bank",
}


class RecordCog(BaseCog):
    @app_commands.command()
    @app_commands.describe(player="Whose; by default yours")
    @in_servers
    @served
    async def stats(self, request: Request, player: discord.User | None = None) -> None:
        """Games, wins and rating on this server."""
        who = player or request.interaction.user
        records = await self.services.records.of(request.guild, who.id)
        series = [
            Series(
                self.services.presenters[record.game].title,
                await self.services.records.course(request.guild, record.game, who.id, CHART_GAMES),
            )
            for record in records
            if record.rating is not None
        ]
        alt = "; ".join(
            f"{one.label} rating from {one.values[0]} to {one.values[-1]}" for one in series
        )
        await request.pop_up(
            screen(
                f"### {literal(who.display_name)}",
                "\n".join(map(self._record_lines, records)) or "No finished games here yet.",
                Picture(ChartScene(tuple(series)), alt) if series else None,
            )
        )

    @app_commands.command()
    @app_commands.describe(game="Which game; by default the one that you play most")
    @app_commands.choices(game=GAME_CHOICES)
    @in_servers
    @served
    async def rankings(self, request: Request, game: str | None = None) -> None:
        """This server's best players."""
        if game is None:
            mine = await self.services.records.of(request.guild, request.user)
            most = max(mine, key=lambda one: (one.rating is not None, one.games), default=None)
            game = most.game if most else GAME_CHOICES[0].value
        await self._rankings(request, game, 0)

    @app_commands.command()
    @in_servers
    @served
    async def chips(self, request: Request) -> None:
        """Your play chips on this server."""
        if not (await self.services.guilds.settings(request.guild)).chips:
            raise Refusal("chips_off")
        async with self.services.database.transaction() as session:
            ledger = Ledger(session, request.guild, self.services.alarms.now())
            statement = await ledger.statement(request.user, PAGE)
        held = f"\n{statement.on_tables:,} more on tables." if statement.on_tables else ""
        await request.reply.private(
            screen(
                f"### {count(statement.balance, 'chip')}{held}",
                "\n".join(map(_entry_line, statement.entries)),
                small(
                    f"Below {ALLOWANCE:,}, you are topped up once a day. "
                    "Chips are for play: they can't be bought, sold or handed over."
                ),
            )
        )

    @control("rankings")
    async def on_rankings(self, request: Request, tapped: Control) -> None:
        game, page, *_ = (request.values[0], "0") if request.values else tapped.argument.split(".")
        await self._rankings(request, game, int(page))

    async def _rankings(self, request: Request, game: str, page: int) -> None:
        records, guild = self.services.records, request.guild
        players = await records.count_ranked(guild, game)
        last = max(0, (players - 1) // PAGE)
        page = max(0, min(page, last))
        lines = [
            dotted(
                f"`{at:>2}` **{literal(one.name)}**", f"{one.rating:,}", count(one.games, "game")
            )
            for at, one in enumerate(
                await records.ranked(guild, game, page * PAGE, PAGE), page * PAGE + 1
            )
        ]
        standing, my_page = "Finish a game with another person to be ranked.", page
        for mine in await records.of(guild, request.user):
            if mine.game == game and mine.rating is not None:
                position = await records.position(guild, mine)
                standing = f"You are **{ordinal(position)}** of {players:,}, on {mine.rating:,}."
                my_page = (position - 1) // PAGE

        def turn_to(label: str, target: int) -> Button:
            control = control_id("rankings", argument=f"{game}.{target}.{label}")
            return Button(label, control, disabled=target == page or not 0 <= target <= last)

        games = [(choice.name, choice.value) for choice in GAME_CHOICES]
        paging = (turn_to("Previous", page - 1), turn_to("Next", page + 1), turn_to("Me", my_page))
        await request.show(
            screen(
                f"### {self.services.presenters[game].title} rankings",
                "\n".join(lines) or "Nobody is ranked yet.",
                f"\n{standing}",
                small(f"Page {page + 1} of {last + 1}") if last else None,
                buttons(*paging) if last else None,
                menu_of(control_id("rankings"), "Game", games, game),
            )
        )

    def _record_lines(self, record: Record) -> str:
        presenter = self.services.presenters[record.game]
        rating = "unrated" if record.rating is None else f"rating **{record.rating:,}**"
        results = dotted(
            count(record.games, "game"),
            count(record.wins, "win"),
            count(record.losses, "loss", "losses"),
            f"streak {record.streak}",
        )
        lines = (
            dotted(f"**{presenter.title}**", rating),
            results,
            small(dotted(*presenter.fun(record))),
        )
        return "\n".join(filter(None, lines))


def _entry_line(entry: Entry) -> str:
    table = f"table {entry.table}" if entry.table else ""
    return dotted(f"`{entry.change:+,}` {_REASONS[entry.why]}", table, when(entry.at))
