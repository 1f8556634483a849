"""Who lied, and who got away with it. The tallies stay secret until the game is over."""

from bot.games.valepaska.state import Board, Tally
from bot.ui.language import _, counted
from bot.ui.stage import Stage
from bot.ui.text import small


def recap(board: Board, stage: Stage) -> str:
    return small(*(_record(one, stage.name(seat)) for seat, one in enumerate(board.tallies)))


def highlight(board: Board, stage: Stage) -> str:
    """An honest win is the rarest, and then the better of the best liar and the best doubter."""
    tallies = [one if stage.stayed(seat) else Tally() for seat, one in enumerate(board.tallies)]
    if not tallies:
        return ""
    if board.out and stage.stayed(board.out[0]) and not tallies[board.out[0]].lies:
        return _("{name} went out first without telling one lie.", name=stage.name(board.out[0]))
    bluffs = [tally.lies - tally.caught for tally in tallies]
    doubts = [tally.right_doubts for tally in tallies]
    if max(doubts) > max(bluffs):
        name = stage.name(doubts.index(max(doubts)))
        return counted(
            "{name} caught {count} lie.", "{name} caught {count} lies.", max(doubts), name=name
        )
    if not max(bluffs):
        return "" if any(one.lies for one in board.tallies) else _("Nobody told a lie.")
    name = stage.name(bluffs.index(max(bluffs)))
    return counted(
        "{name} got away with {count} lie.",
        "{name} got away with {count} lies.",
        max(bluffs),
        name=name,
    )


def _record(tally: Tally, name: str) -> str:
    if not tally.lies:
        return _("{name} never lied.", name=name)
    return counted(
        "{name} lied {count} time and got away with {bluffs}.",
        "{name} lied {count} times and got away with {bluffs}.",
        tally.lies,
        name=name,
        bluffs=tally.lies - tally.caught,
    )
