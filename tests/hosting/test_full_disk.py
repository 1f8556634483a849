"""A disk that really takes no more, by the system's limit on file size, and one that hangs."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.club import PATIENCE, eventually
from tests.loopback import CARDNIGHT, Answer, BotProcess
from tests.parties import boards, control, moves

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's"),
]


def allow_writing(bot, allowed):
    import resource

    _, most = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (most if allowed else 0, most))


async def test_everything_is_refused_whole_and_works_again_with_room(club):
    playing, lobby = await club.dealt(timer=600), club.party("burnout", stake=100)
    await lobby.open()
    player, late = playing.on_turn, club.discord.add_person("Zoe")
    tables = [club.table(playing), club.table(lobby)]
    ledger = club.rows("SELECT * FROM ledger")
    elsewhere = club.discord.add_channel(lobby.channel.guild)
    allow_writing(club.bot, False)

    for interaction in (
        player.person.click(player.panel, next(iter(moves(player.panel).values()))),
        late.click(lobby.board, control(lobby.board, "join")),
        late.slash(elsewhere, "leader"),
    ):
        assert "couldn't save that" in await club.told(interaction)
    assert "```" in await club.told(player.person.slash(playing.channel, "hand"))
    assert [club.table(playing), club.table(lobby)] == tables
    assert club.rows("SELECT * FROM ledger") == ledger and not elsewhere.messages
    assert "disk" in club.bot.output

    allow_writing(club.bot, True)
    await club.move(playing)
    await club.told(late.click(lobby.board, control(lobby.board, "join")))
    await club.bot.kill()
    began = club.table(playing).clock.began
    await club.start()

    assert len(club.record(playing).moves) == 1 and len(club.table(lobby).seats) == 3
    assert club.rows("SELECT sum(amount) FROM holds") == [(300,)]
    assert club.rows("PRAGMA integrity_check") == [("ok",)]
    await eventually(lambda: club.table(playing).clock.began > began)
    await club.in_step(playing)


async def test_while_the_database_hangs_the_bot_asks_discord_for_time(club):
    playing, opening = await club.dealt(), club.party()
    player, host = playing.on_turn, opening.people[0]
    with closing(sqlite3.connect(club.bot.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        # Each of these waits a second for the database, and so keeps the rest waiting.
        for _ in range(4):
            host.slash(club.discord.add_channel(opening.channel.guild), "leader")
            player.person.click(player.panel, next(iter(moves(player.panel).values())))
        command = host.slash(opening.channel, "leader")
        tap = player.person.click(player.panel, next(iter(moves(player.panel).values())))
        assert (await command).answer is Answer.THINKING
        assert (await tap).answer is Answer.DEFERRED_UPDATE

    assert (await command.reply(PATIENCE)).only_for is host
    assert len(await eventually(lambda: boards(opening.channel))) == 1
    await eventually(lambda: club.table(playing).moves)
    await club.in_step(playing)
    assert club.table(playing).moves == 1


@pytest.mark.skipif(not shutil.which("prlimit"), reason="util-linux is not installed")
async def test_a_start_on_a_full_disk_is_refused_in_one_line_and_harms_nothing(club):
    party = await club.dealt()
    await club.move(party)
    await club.bot.kill()
    cramped = BotProcess(club.discord, club.bot.folder, ("prlimit", "--fsize=0", CARDNIGHT, "run"))

    await cramped.spawn()

    assert await cramped.wait() != 0
    assert "Cannot open the database" in cramped.output and "Traceback" not in cramped.output
    await club.bot.start()
    await club.move(party)
    assert len(club.record(party).moves) == 2
