"""Playing a private table from its panel alone."""

from tests.players import MOST_STEPS


def offered(panel):
    return [button["label"] for button in panel.controls("move")]


async def one_move(player, panel):
    """The first that the panel offers, short of a doubt. Says whether there was one."""
    plays = [label for label in offered(panel) if label not in ("Doubt", "Let someone else open")]
    menus = [one for one in panel.controls("pick") if "options" in one]
    if "Your move is ready" in panel.text or "✓ You believe" in panel.text:
        return False
    if not plays and menus:
        await player.choose(panel, menus[0], menus[0]["options"][0]["value"])
        plays = offered(panel)
    if plays:
        await player.tap(panel, plays[0])
        assert "🚫" not in panel.text, panel
    return bool(plays)


async def play_on(player, panel, moves=MOST_STEPS, pause=0):
    """To the end, or until this many moves are made."""
    for _ in range(MOST_STEPS):
        if not moves or "Game over" in panel.text:
            return
        if await one_move(player, panel):
            moves -= 1
            await player.night.wait(pause)
        else:
            await player.night.wait(2)
    raise AssertionError(f"the game did not end: {panel}")


def table_of(player):
    (table,) = player.night.services.registry.private_of(player.id)
    return table
