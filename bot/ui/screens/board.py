"""The public board. Of the game it sees only the `Board`."""

from typing import Any

from bot.engine.game import BoardT
from bot.tables.public import AnyPublicTable, Closing, Presence, PublicTable, Status
from bot.ui import news
from bot.ui.controls import control_id
from bot.ui.pictures.scenes import BoardScene, Chair, StripsScene
from bot.ui.presenter import AnyPresenter, Display, Presenter, describe
from bot.ui.screen import BLUE, GREEN, Aside, Button, Picture, Screen, buttons, screen
from bot.ui.screens.lobby import draw_lobby
from bot.ui.stage import Stage
from bot.ui.text import count, dotted, listed, ordinal, small

EVENTS_SHOWN = 4
PAUSED = "⏸️ **Paused:** everyone is away. Any player can tap a button to go on."
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_CLOSINGS = {
    Closing.FAULT: "Something went wrong on my side, so this table closed.",
    Closing.HOST: "The host closed this table.",
    Closing.VOTE: "The players voted to end this game.",
    Closing.MODERATOR: "A moderator closed this table.",
    Closing.EMPTY: "Everyone left, so this table closed.",
    Closing.IDLE: "Nobody played for a long time, so this table closed.",
    Closing.UNREACHABLE: "This table closed because I can no longer post in its channel.",
}


def draw_board(
    table: PublicTable[BoardT], presenter: Presenter[Any, Any, BoardT], stage: Stage
) -> Screen:
    if table.status is Status.LOBBY:
        return draw_lobby(table, presenter, stage)
    if table.status is Status.CLOSED:
        return draw_closed(table, presenter)
    assert table.board is not None
    display = presenter.display(table.board, stage)
    if table.status is Status.FINISHED:
        return _draw_result(table, presenter, stage, display)
    return screen(
        f"### {presenter.title}",
        _picture(display, stage),
        PAUSED if table.paused else "",
        display.headline,
        Aside(display.aside),
        _votes_line(table, stage),
        display.detail,
        small(display.facts, seats_line(display, stage)),
        news.quoted(presenter, stage, EVENTS_SHOWN, display.told),
        buttons(
            *display.buttons,
            Button("My hand", control_id("hand", table.id), BLUE),
            Button("Rules", control_id("rules", table.id)),
        ),
        accent=presenter.accent,
    )


def draw_closed(table: AnyPublicTable, presenter: AnyPresenter) -> Screen:
    assert table.closing is not None
    refund = " Every stake has been refunded." if table.staked and table.seats else ""
    return screen(f"### {presenter.title}", _CLOSINGS[table.closing] + refund)


def seats_line(display: Display, stage: Stage) -> str:
    """Everyone's hand size and score, unless the hands lie open."""
    if display.strips:
        return ""
    parts = []
    for seat, size in enumerate(display.sizes):
        out = seat in display.out
        figure = f"**{display.scores[seat]}**" if display.scores else f"**{size}**" * (not out)
        note = "out" if out else _absence(stage, seat)
        parts.append(" ".join(filter(None, (stage.name(seat), figure, note and f"({note})"))))
    if display.scores:
        return dotted(*parts, f"Cards: {', '.join(map(str, display.sizes))}")
    return f"Cards: {dotted(*parts)}"


def places_lines(table: AnyPublicTable, stage: Stage, display: Display) -> str:
    shares = table.winnings
    last = max(table.places)
    lines = []
    for place, seat in sorted((place, seat) for seat, place in enumerate(table.places)):
        lost = place == last > 1
        medal = "" if lost else _MEDALS.get(place, "")
        line = dotted(
            f"{medal} {ordinal(place)} **{stage.name(seat)}**".strip(),
            display.scores[seat] if display.scores else "",
            f"takes {count(shares[seat], 'chip')}" if shares[seat] else "",
            "left the game" if seat in table.leavers else "",
            display.last_place if lost else "",
        )
        lines.append(line)
    return "\n".join(lines)


def _draw_result(
    table: AnyPublicTable, presenter: AnyPresenter, stage: Stage, display: Display
) -> Screen:
    winners = [stage.name(seat) for seat, place in enumerate(table.places) if place == 1]
    return screen(
        f"### {presenter.title}: {listed(winners)} {'wins' if len(winners) == 1 else 'win'}",
        _picture(display, stage, table.places),
        places_lines(table, stage, display),
        display.detail,
        news.quoted(presenter, stage, 2),
        buttons(
            Button("Rematch", control_id("rematch", table.id), GREEN),
            Button("Replay", control_id("replay", table.id)),
        ),
        small(f"Table {table.id} · seed `{table.seed}`"),
        accent=presenter.accent,
    )


def _picture(display: Display, stage: Stage, places: tuple[int, ...] = ()) -> Picture:
    if display.strips:
        return Picture(StripsScene(display.strips), describe(display.strips))
    chairs = tuple(
        Chair(
            stage.labels[seat],
            size,
            note=ordinal(places[seat])
            if places
            else (display.scores[seat] if display.scores else _absence(stage, seat)),
            on_turn=stage.running and seat == display.on_turn,
            out=seat in display.out,
        )
        for seat, size in enumerate(display.sizes)
    )
    seats = ", ".join(
        f"{chair.name} {count(chair.cards, 'card')}{' (on turn)' * chair.on_turn}"
        for chair in chairs
    )
    middle = display.facts.replace("`", "").replace("*", "")
    return Picture(BoardScene(chairs, display.spots), f"The table. {middle}. {seats}.")


def _absence(stage: Stage, seat: int) -> str:
    presence = stage.seats[seat].presence
    return "" if presence is Presence.HERE else presence


def _votes_line(table: AnyPublicTable, stage: Stage) -> str:
    if not table.votes_wanted:
        return ""
    leaders = [stage.name(seat) for seat in table.leaders_wanted]
    including = f", including {listed(leaders)}" if leaders else ""
    return f"🗳️ {count(table.votes_wanted, 'more vote')} with `/end` would end the game{including}."
