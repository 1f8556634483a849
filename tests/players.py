"""Whole games, played from what is on screen."""

import re

MOST_STEPS = 3000


async def play_out(night, players, move, until=lambda: False):
    """Let each player in turn do what they can, and let time pass when nobody can."""
    for _ in range(MOST_STEPS):
        moved = False
        for player in players:
            if night.over or until():
                return
            moved |= await move(player)
        if not moved:
            await night.wait(1.5)
    raise AssertionError(f"the game did not end: {night.board}")


async def by_taps(player):
    """Make the first move that the panel offers. Says whether there was one."""
    panel = player.panel
    labels = [button["label"] for button in panel.controls("move")]
    plays = [label for label in labels if not label.startswith(("Doubt", "Believe", "Let"))]
    if doubts := [label for label in labels if label.startswith("Doubt") and _suspects(panel)]:
        answer = await player.tap(panel, doubts[0])
    elif "Stay out" in labels:
        answer = await player.tap(panel, "Stay out" if _fee(panel) > 100 else labels[0])
    elif plays:
        answer = await player.tap(panel, plays[0])
    elif menus := [one for one in panel.controls("pick") if "options" in one]:
        await player.choose(panel, menus[0], menus[0]["options"][0]["value"])
        answer = await player.tap(panel, panel.controls("move")[0]["label"])
    elif "Bluff…" in panel.labels:
        await player.tap(panel, "Bluff…")
        return True
    elif "Believe" in labels and "✓" not in panel.text:
        if player.name in player.night.board.text.partition("✓")[2].split("\n")[0]:
            return False
        await player.tap(panel, "Believe")
        return "✓" in panel.text
    else:
        return False
    assert "🚫" not in answer.text, answer
    return True


async def by_typing(player):
    """The same through slash commands, from the panel's words and the suggestions."""
    panel = player.panel
    text, labels = panel.text, panel.labels
    if any(label.startswith("Doubt") for label in labels) and _suspects(panel):
        await player.night.wait(2)
        command, options = "doubt", {}
    elif "Stay out" in labels:
        command, options = ("leave" if _fee(panel) > 100 else "reenter"), {}
    elif "Ready" in labels or "Done" in labels:
        command, options = "arrange", {"layout": "done"}
    elif cards := await player.suggest("play", "cards"):
        claims = await player.suggest("play", "claim", cards=cards[0])
        command, options = "play", {"cards": cards[0]} | ({"claim": claims[0]} if claims else {})
    elif "Your turn" in text and "Draw" in labels:
        command, options = "draw", {}
    else:
        return False
    answer = await player.slash(command, where="dm" if player.dms else None, **options)
    assert answer.private and answer.text.startswith("✅"), answer
    return True


def _suspects(panel):
    """Doubt a claim of last cards, or of four."""
    return bool(re.search("claim(s|ed) (four|.*to go out)", panel.text))


def _fee(panel):
    fee = re.search(r"Pay \*\*([\d,]+)", panel.text)
    return int(fee[1].replace(",", "")) if fee else 0
