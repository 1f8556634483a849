"""The second promise, against a database and buttons that the release itself wrote."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.tables.export import export
from bot.tables.reading import read_export
from bot.tables.replay import finished_game
from bot.tables.verify import verify
from tests.players import by_taps, play_out

FIXTURES = Path(__file__).parent / "fixtures/released"
WRITTEN = json.loads((FIXTURES / "d018d90-buttons.json").read_text(encoding="utf-8"))


async def upgrade(night, channels):
    """Only Discord's ids are changed, to this simulation's. Its old messages are gone."""
    old = WRITTEN["ids"]
    ids = dict(zip(old["users"], (player.id for player in night.players), strict=True))
    ids |= {old["channels"][game]: channel.id for game, channel in channels.items()}
    ids[old["guild"]] = night.guild.id
    script = re.sub(
        r'(?<!"salt":")\b1\d{18}\b',
        lambda found: str(ids.get(int(found[0]), int(found[0]) - 10**16)),
        (FIXTURES / "d018d90.sql").read_text(encoding="utf-8"),
    )
    await night.services.close()
    night.settings.database.unlink()
    with closing(sqlite3.connect(night.settings.database)) as database:
        database.executescript(script)
    await night.restart()
    await night.wait(5)


async def test_games_in_play_are_finished_from_their_old_buttons(night):
    channels = {game: night.guild.create_text_channel(game) for game in WRITTEN["ids"]["channels"]}
    await upgrade(night, channels)
    players = night.players[:3]

    for game, night.channel in channels.items():
        written = WRITTEN["tables"][game]
        (player,) = (one for one in players if one.name == written["player"])
        panel = await player.slash("hand")
        assert night.table.moves == written["moves"] and sorted(panel.hand) == sorted(
            written["hand"]
        )
        assert "🚫" not in (await player.tap_old(panel, written["move"])).text
        assert night.table.moves > written["moves"]
        for button in written["board"]:
            assert "no longer know" not in (await player.tap_old(night.board, button)).text

    for night.channel in channels.values():
        for player in players:
            await player.slash("preferences", no_dms=True)
            await player.slash("hand")
        await play_out(night, players, by_taps)

    for table in range(1, 5):
        game = await finished_game(night.services.registry.store, table, night.guild.id)
        verify(read_export(export(game).encode()))
    assert "2 games" in (await night.ann.slash("stats")).text
    records = await night.services.records.of(night.guild.id, night.ann.id)
    assert {one.game: one.rated_games for one in records}["leader"] == 2
    assert (await night.services.preferences.of(night.cat.id)).two_colours
    wallets = await night.services.database.run(
        "SELECT sum(balance) FROM accounts WHERE kind = 'wallet'"
    )
    assert wallets == [(3000,)]
