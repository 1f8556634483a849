"""Puts into words how a game ended, and what that meant for chips and ratings."""

from bot.tables.public import AnyPublicTable, Closing, Fate, Status
from bot.ui.language import N_, _, counted
from bot.ui.stage import Stage
from bot.ui.text import listed

_CLOSINGS = {
    Closing.FAULT: N_("Something went wrong on my side, so this table closed."),
    Closing.HOST: N_("The host closed this table."),
    Closing.VOTE: N_("The players voted to end this game."),
    Closing.MODERATOR: N_("A moderator closed this table."),
    Closing.EMPTY: N_("Everyone left, so this table closed."),
    Closing.IDLE: N_("Nobody played for a long time, so this table closed."),
    Closing.TIME: N_("Time was up, so the game ended here."),
    Closing.UNREACHABLE: N_("This table closed because I can no longer post in its channel."),
}
_FATES = {
    # Translators: a player who had not finished when the game ended.
    Fate.UNFINISHED: N_("still in"),
    Fate.LEFT: N_("left the game"),
    Fate.LEFT_EARLY: N_("left the game"),
    Fate.REMOVED: N_("removed by a moderator"),
}


def verdict(table: AnyPublicTable, stage: Stage) -> str:
    """Returns a finished game's heading."""
    winners = [stage.name(seat) for seat, outcome in enumerate(table.outcomes) if outcome.won]
    if not winners:
        return _("No winner")
    if len(winners) == 1:
        return _("{name} wins", name=winners[0])
    return _("{names} share first place", names=listed(winners))


def fate_note(table: AnyPublicTable, seat: int) -> str:
    """Returns a few words to go beside a place that was not played out."""
    outcome = table.outcomes[seat]
    # Translators: beside a place on the podium: this player was away when it was settled.
    words = N_("was away") if outcome.away else _FATES.get(outcome.fate)
    return _(words) if words else ""


def ending(table: AnyPublicTable, stage: Stage) -> str:
    """Returns why a table ended and by whose doing, or "" for a game that was played out."""
    if len(table.ended_by) == 1:
        return _("{name} ended this game.", name=stage.name(table.ended_by[0]))
    if table.closing:
        return _(_CLOSINGS[table.closing])
    if any(outcome.fate is Fate.WALKOVER for outcome in table.outcomes):
        return _("Only one player was left, so the game ended here.")
    return ""


def stand_in_note(table: AnyPublicTable, stage: Stage) -> str:
    """Returns the sentence that says who was away when their place was settled, if anybody."""
    names = [stage.name(seat) for seat, one in enumerate(table.outcomes) if one.away]
    if not names:
        return ""
    if len(names) == 1:
        return _("{name} was away, so their rating cannot rise.", name=names[0])
    return _("{names} were away, so their ratings cannot rise.", names=listed(names))


def small_print(table: AnyPublicTable) -> list[str]:
    """Returns lines on where an ended table's chips went, and why anything did not count."""
    if table.is_private:
        return []
    if table.status is Status.CLOSED:
        return [_("Every stake has been refunded.")] if table.staked and table.seats else []
    outcomes = table.outcomes
    people = [one for seat, one in zip(table.seats, outcomes, strict=True) if not seat.level]
    lines = []
    if any(one.fate is Fate.LEFT_EARLY for one in outcomes) and len(people) > 1:
        lines.append(_("Nobody gains from a player who leaves before everyone has moved."))
    if any(not one.counted and one.fate is not Fate.REMOVED for one in people):
        lines.append(
            _("Those who stayed have their chips back, and are not rated.")
            if table.staked
            else _("Those who stayed are not rated.")
        )
    elif len(people) == 1:
        lines.append(_("Games against computers are not rated."))
    if any(seat.is_borrowed for seat in table.seats):
        lines.append(_("A computer's seat that was taken over counts for nobody's record."))
    if not table.staked and any(one.winnings for one in outcomes):
        lines.append(unstaked_note(table))
    return lines


def unstaked_note(table: AnyPublicTable) -> str:
    """Returns the sentence that says that this table's chips stay out of wallets."""
    if any(seat.level for seat in table.seats):
        return _("With a computer at the table, chips stay out of wallets.")
    return _("This table's chips stay out of wallets.")


def rematch_label(stake: int) -> str:
    """Returns the Rematch button's label. `stake` is what a tap takes out of a wallet."""
    if not stake:
        return _("Rematch")
    return counted("Rematch · {count} chip", "Rematch · {count} chips", stake)
