"""The board before the deal."""

from bot.engine.chance import commitment
from bot.tables.leaving import votes_wanted
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.controls import control_id
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, GREY, Button, Menu, Option, Screen, buttons, screen
from bot.ui.stage import Stage
from bot.ui.text import count, dotted, small


def draw_lobby(table: AnyTable, presenter: AnyPresenter, stage: Stage) -> Screen:
    game, seated = table.game, len(table.seats)
    short, free = game.seats[0] - seated, game.seats[-1] - seated
    if short > 0:
        state = f"Needs {count(short, 'more player')}: tap **Join**, or **Add computer**."
    else:
        state = "Ready: the host taps **Start**." + (f" Room for {free} more." if free else "")

    return screen(
        f"## {presenter.title}",
        presenter.blurb,
        "\n".join(_seat_line(table, stage, number) for number in range(seated)),
        f"\n{state}",
        _stake_line(table),
        small(
            dotted(
                house_rules.timer_label(table.timer),
                *house_rules.departures(presenter, table.rules),
                "Hints allowed" if table.hints else "",
            ),
            f"Votes to end: {votes_wanted(table)} more needed" if table.votes else "",
        ),
        buttons(
            Button("Join", control_id("join", table.id), GREEN),
            Button("Start", control_id("start", table.id), GREY if short > 0 else BLUE),
            Button("Add computer", control_id("computer", table.id)),
        ),
        buttons(
            Button("Rules", control_id("rules", table.id)),
            Button("House rules", control_id("house_rules", table.id)),
            Button("Leave", control_id("leave", table.id)),
        ),
        _presets(table, presenter),
        small(f"Table {table.id} · fair-deal hash `{commitment(table.seed)}`"),
        accent=presenter.accent,
    )


def _seat_line(table: AnyTable, stage: Stage, number: int) -> str:
    seat = table.seats[number]
    role = seat.level or ("host" if seat.user == table.host else "")
    return f"{number + 1}. " + dotted(f"**{stage.name(number)}**", role)


def _stake_line(table: AnyTable) -> str:
    if not (stake := table.game.stake(table.rules)):
        return ""
    source = "from your wallet, held when you sit" if table.staked else "for this table only"
    return f"Stake: **{count(stake, 'chip')}** {source}."


def _presets(table: AnyTable, presenter: AnyPresenter) -> Menu:
    current = house_rules.preset_of(presenter, table.rules)
    options = []
    for name, minutes in presenter.minutes.items():
        changes = house_rules.departures(presenter, house_rules.combine(presenter, {}, name, {}))
        description = ", ".join(changes) or "The published rules"
        if len(description) > 100:
            description = description[:99] + "…"
        label = f"{name.capitalize()} · about {minutes} min"
        options.append(Option(label, name, name == current, description))
    return Menu(control_id("preset", table.id), "Custom house rules", tuple(options))
