"""Draws the board before the deal, and the host's form of house rules."""

from textwrap import shorten

from bot.engine.game import Level
from bot.tables.public import AnyPublicTable
from bot.ui import house_rules, results
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, GREY, Button, Menu, Option, Screen, buttons, menu_of, screen
from bot.ui.screens.table import more_button, rules_button
from bot.ui.stage import Stage
from bot.ui.text import dotted, heading, level_word, listed, mention, small, when

_LONGEST_DESCRIPTION = 100


def draw_lobby(table: AnyPublicTable, presenter: AnyPresenter, stage: Stage) -> Screen:
    seated, votes = len(table.seats), table.votes_wanted
    short, free = presenter.game.seats_short(seated), presenter.game.seats[-1] - seated
    return screen(
        heading(_(presenter.title)),
        small(_(presenter.blurb)),
        "\n".join(_seat_line(table, stage, number) for number in range(seated)),
        _waiting(table) or _readiness(short, free),
        _stake_line(table, presenter),
        small(
            dotted(
                house_rules.timer_label(table.timer),
                *house_rules.changed_rules(presenter, table.rules),
                _("Hints allowed") if table.hints else "",
            ),
            _("Votes to end: {votes} more needed", votes=votes) if votes else "",
        ),
        buttons(
            Button(_("I'm here"), control_id("here", table.id), BLUE) if table.expires else None
        ),
        buttons(
            join_button(table),
            # Translators: deals the cards.
            Button(_("Start"), control_id("start", table.id), GREY if short else BLUE),
            Button(_("Leave"), control_id("leave", table.id)),
        ),
        buttons(
            Button(_("Add computer"), control_id("computer", table.id), BLUE if short else GREY),
            Button(_("House rules"), control_id("house_rules", table.id)),
        ),
        buttons(rules_button(table), more_button(table)),
        _presets(table, presenter),
        accent=presenter.accent,
    )


def join_button(table: AnyPublicTable) -> Button:
    """Returns Join, whose id has the stake that was on show, so that a tap never costs another."""
    return Button(_("Join"), control_id("join", table.id, table.wallet_stake), GREEN)


def draw_form(table: AnyPublicTable, presenter: AnyPresenter) -> Screen:
    def setting(name: str) -> str:
        return control_id("set_rule", table.id, name)

    computers = [(_("Add a computer: {level}", level=level_word(one)), one.value) for one in Level]
    computers += [
        (_removal(table, presenter, one.name), one.name) for one in table.seats if one.level
    ]
    hints = (_("Hints: on"), "hints_off") if table.hints else (_("Hints: off"), "hints_on")
    # The seat count makes it a new menu each time, so the same choice can be made again.
    seating = control_id("seat_computer", table.id, len(table.seats))
    return screen(
        "### " + _("House rules"),
        small(_("Each change shows on the board at once.")),
        *house_rules.form(presenter, table.rules, setting),
        house_rules.timer_menu(setting("timer"), table.timer),
        menu_of(seating, _("Computers"), computers, ""),
        buttons(Button(hints[0], setting(hints[1]))),
    )


def _removal(table: AnyPublicTable, presenter: AnyPresenter, name: str) -> str:
    last = sum(seat.level is not None for seat in table.seats) == 1
    if not (last and table.wallets and (stake := presenter.game.stake(table.rules))):
        return _("Remove {name}", name=name)
    return counted(
        "Remove {name}, and stake {count} chip from your wallet",
        "Remove {name}, and stake {count} chips from your wallet",
        stake,
        name=name,
    )


def _waiting(table: AnyPublicTable) -> str:
    """Says what a lobby is counting down to."""
    if table.held:
        names = listed([mention(user) for user in table.held])
        return _("Seats are kept for {names} for a minute.", names=names)
    if table.expires is None:
        return ""
    if table.slow:
        words = (
            N_("⏳ Unless the host shows up, they lose the seat {when}.")
            if table.drops_host
            else N_("⏳ This lobby closes {when}, unless somebody in it is still here.")
        )
        return _(words, when=when(table.expires))
    if table.drops_host:
        return _("⏳ The host has two minutes to show up, or loses the seat.")
    return _("⏳ This lobby closes within two minutes, unless somebody in it is still here.")


def _readiness(short: int, free: int) -> str:
    if short:
        return counted(
            "Needs {count} more player, or a computer.",
            "Needs {count} more players, or computers.",
            short,
        )
    if free:
        return _("Ready to **Start**, with room for {free} more.", free=free)
    return _("Ready to **Start**.")


def _seat_line(table: AnyPublicTable, stage: Stage, number: int) -> str:
    seat = table.seats[number]
    # Translators: the player who opened the table.
    role = level_word(seat.level) if seat.level else _("host") if seat.user == table.host else ""
    wins = counted("{count} win", "{count} wins", seat.wins) if seat.wins else ""
    return f"`{number + 1}` " + dotted(f"**{stage.name(number)}**", role, wins)


def _stake_line(table: AnyPublicTable, presenter: AnyPresenter) -> str:
    if not (stake := presenter.game.stake(table.rules)):
        return ""
    if table.staked:
        return counted(
            "Stake: **{count} chip** from your wallet.",
            "Stake: **{count} chips** from your wallet.",
            stake,
        )
    own = counted(
        "Stake: **{count} chip** for this table only.",
        "Stake: **{count} chips** for this table only.",
        stake,
    )
    return f"{own}\n{small(results.unstaked_note(table))}"


def _presets(table: AnyPublicTable, presenter: AnyPresenter) -> Menu:
    current = house_rules.preset_of(presenter, table.rules)
    options = []
    for name, minutes in presenter.minutes.items():
        changes = house_rules.changed_rules(presenter, house_rules.combine(presenter, {}, name, {}))
        description = ", ".join(changes) or _("The published rules")
        preset = house_rules.preset_name(presenter, name)
        timed = _("{preset} · about {minutes} min", preset=preset, minutes=minutes)
        label = preset if table.slow else timed
        description = shorten(description, _LONGEST_DESCRIPTION, placeholder="…")
        options.append(Option(label, name, name == current, description))
    return Menu(control_id("preset", table.id), _("Custom house rules"), tuple(options))
