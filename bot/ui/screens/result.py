"""Draws a finished game: the podium, what each player takes away, and how it ended."""

from collections.abc import Sequence
from itertools import starmap

from bot.tables.public import AnyPublicTable, Fate, Outcome
from bot.ui import news, results
from bot.ui.button_rows import in_rows
from bot.ui.controls import control_id
from bot.ui.language import _, counted, number
from bot.ui.pictures.scenes import Finisher, PodiumScene
from bot.ui.presenter import AnyPresenter, Display, describe
from bot.ui.screen import GREEN, Block, Button, Link, Picture, Screen, buttons, screen
from bot.ui.screens.table import replay_button, review_button, sheet_of
from bot.ui.stage import Stage
from bot.ui.text import dotted, heading, ordinal, small

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NOT_BY_CHOICE = ("stalled", "departed")
"""The podium says only “left the game”."""


def draw_result(
    table: AnyPublicTable, presenter: AnyPresenter, stage: Stage, display: Display
) -> tuple[Block, ...]:
    trophy = "🏆 " if any(outcome.won for outcome in table.outcomes) else ""
    return (
        heading(trophy + results.verdict(table, stage)),
        podium(table, presenter, stage, display),
        *_story(table, presenter, stage, display),
        _running_score(table, stage),
    )


def draw_own_result(
    table: AnyPublicTable, presenter: AnyPresenter, stage: Stage, display: Display, seat: int
) -> tuple[Block, ...]:
    outcome = table.outcomes[seat]
    headline = _("Game over")
    if outcome.counted:
        headline = _("Game over: you came {place}", place=ordinal(outcome.place))
    return (
        heading(f"{headline} 🏆" if outcome.won else headline),
        podium(table, presenter, stage, display),
        *_story(table, presenter, stage, display),
        _running_score(table, stage),
    )


def ways_on(table: AnyPublicTable, presenter: AnyPresenter, last: Button | Link) -> list[Block]:
    """Returns the buttons under a result, of which only the last depends on where it is."""
    again = Button(
        results.rematch_label(table.wallet_stake), control_id("rematch", table.id), GREEN
    )
    other = Button(_("Another game"), control_id("other_game", table.id))
    ways = buttons(again, replay_button(table), review_button(table, presenter), other, last)
    return list(in_rows([ways], buttons()))


def draw_other_games(table: int, offered: Sequence[tuple[AnyPresenter, int]]) -> Screen:
    """Offers a rematch at each of some games, with what a tap takes out of a wallet."""

    def choice(presenter: AnyPresenter, stake: int) -> Button:
        price = counted("{count} chip", "{count} chips", stake) if stake else ""
        control = control_id("rematch", table, f"{presenter.game.key}.{stake}")
        return Button(dotted(_(presenter.title), price), control, GREEN)

    return screen(_("Which game, with the same players?"), buttons(*starmap(choice, offered)))


def places_lines(table: AnyPublicTable, stage: Stage, display: Display) -> str:
    lines = []
    for seat, outcome in _in_order(table):
        medal = "" if outcome.lost or not outcome.counted else MEDALS.get(outcome.place, "")
        placed = f"{medal} {ordinal(outcome.place)} **{stage.name(seat)}**".strip()
        lines.append(dotted(placed, *_notes(table, display, seat), _rating(outcome)))
    return "\n".join(lines)


def podium(
    table: AnyPublicTable, presenter: AnyPresenter, stage: Stage, display: Display
) -> Picture:
    finishers, lines = [], []
    for seat, outcome in _in_order(table):
        notes = [note.replace("*", "") for note in _notes(table, display, seat)]
        change = outcome.rating and outcome.rating[1] - outcome.rating[0]
        note, honoured = next(iter(notes), ""), outcome.counted and not outcome.lost
        name = stage.pictured(seat)
        finishers.append(Finisher(name, seat + 1, outcome.place, note, change, honoured))
        lines.append(
            dotted(f"{ordinal(outcome.place)} {stage.labels[seat]}", *notes, _rating(outcome))
        )
    title, caption = _(presenter.title), _("Table {table}", table=table.id)
    last_cards = () if results.ending(table, stage) else display.finale
    finale = sheet_of(display, stage) if display.strips else last_cards
    alt = "\n".join(filter(None, (dotted(title, caption), *lines, describe(display.strips))))
    return Picture(PodiumScene(tuple(finishers), title, caption, finale), alt)


def _story(
    table: AnyPublicTable, presenter: AnyPresenter, stage: Stage, display: Display
) -> tuple[str, ...]:
    """Says how a game ended, its highlight, and why it may count for less than it seems."""
    small_print = small(results.stand_in_note(table, stage), *results.small_print(table))
    if ending := results.ending(table, stage):
        dropped = (event for event in stage.recent if event.kind in _NOT_BY_CHOICE)
        reasons = [news.narrate(event, presenter, stage) for event in dropped]
        return " ".join((*reasons, ending)), small_print
    cut_short = any(event.kind == "concluded" for event in stage.recent)
    latest = news.line(presenter, display, stage, False) if cut_short or not display.detail else ""
    highlight = display.highlight and f"✨ {display.highlight}"
    return display.detail, small(latest), highlight, small_print


def _running_score(table: AnyPublicTable, stage: Stage) -> str:
    """Counts everybody's wins over a row of rematches."""
    if not any(seat.wins for seat in table.seats):
        return ""
    wins = [seat.wins + one.won for seat, one in zip(table.seats, table.outcomes, strict=True)]
    leaders = sorted(range(len(wins)), key=lambda seat: -wins[seat])
    score = dotted(*(f"{stage.name(seat)} {wins[seat]}" for seat in leaders if wins[seat]))
    return small(_("Wins so far: {score}", score=score))


def _in_order(table: AnyPublicTable) -> list[tuple[int, Outcome]]:
    return sorted(enumerate(table.outcomes), key=lambda placed: placed[1].place)


def _notes(table: AnyPublicTable, display: Display, seat: int) -> list[str]:
    """Returns the notes on a seat's place, most telling first, as the podium has room for one."""
    outcome, fate = table.outcomes[seat], results.fate_note(table, seat)
    won, back = outcome.winnings, outcome.refund
    notes = (
        counted("takes {count} chip", "takes {count} chips", won) if won else "",
        fate,
        counted("{count} chip back", "{count} chips back", back) if back else "",
        display.last_place if outcome.lost and outcome.fate is Fate.PLAYED else "",
        display.scores[seat] if display.scores else "",
    )
    return list(filter(None, notes))


def _rating(outcome: Outcome) -> str:
    if outcome.rating is None:
        return ""
    before, after = outcome.rating
    return _("rating {before} → {after}", before=number(before), after=number(after))
