"""Restores, backups, upgrades, purges and wipes, killed at every line."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

from bot.storage.backup import back_up, back_up_daily, daily_copies, restore
from bot.storage.database import Database
from bot.storage.guilds import GuildStore
from bot.storage.schema import MIGRATIONS, migrate
from tests.storage import killed
from tests.storage.club import ANN, BOB, HERE, Club, audit
from tests.storage.killed import COPY, DATABASE, TODAY

WRITE_SLOWLY = """
import pathlib, sys
from bot.storage.files import written_whole
with written_whole(pathlib.Path(sys.argv[1])) as file:
    file.write_text("whole")
    print(flush=True)
    sys.stdin.read()
"""


def ask(path, sql="SELECT value FROM facts WHERE name = 'note'"):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
        return connection.execute(sql).fetchone()[0]


def prepare(tmp_path, migrations=MIGRATIONS):
    """A backup that says "backed up", and a killed bot's database that says "live" in its log."""
    (before := tmp_path / "before").mkdir()
    migrate(running := tmp_path / "running.db", migrations)
    with closing(sqlite3.connect(running, isolation_level=None)) as bot:
        bot.execute("INSERT INTO facts VALUES ('note', 'backed up')")
        back_up(running, before / COPY)
        bot.execute("PRAGMA journal_mode = WAL")
        bot.execute("UPDATE facts SET value = 'live'")
        for ending in ("", "-wal"):
            shutil.copy(f"{running}{ending}", f"{before / DATABASE}{ending}")
    return before


def kill_at_every_line(before, work):
    subprocess.run([sys.executable, "-P", killed.__file__, before.parent, work], check=True)
    return sorted(before.parent.glob("[0-9]*"), key=lambda folder: int(folder.name))


def partials(*folders):
    return [path for folder in folders for path in folder.rglob("*partial*")]


async def start_and_stop(folder):
    await (database := Database(folder / DATABASE)).open()
    await database.close()


async def test_a_restore_leaves_the_old_data_or_the_new_and_loses_neither(tmp_path):
    folders = kill_at_every_line(prepare(tmp_path), "restore")
    assert partials(*folders)
    found = []
    for folder in folders:
        await start_and_stop(folder)
        kept = [ask(path) for path in folder.glob("*.replaced-*.db")]
        found.append((ask(folder / DATABASE), *kept))
    assert list(dict.fromkeys(found)) == [("live",), ("live", "live"), ("backed up", "live")]
    assert not partials(*folders)


def test_a_backup_leaves_the_old_copy_or_the_new(tmp_path):
    folders = kill_at_every_line(prepare(tmp_path), "back_up")
    assert list(dict.fromkeys(ask(folder / COPY) for folder in folders)) == ["backed up", "live"]
    for folder in (littered := list(filter(partials, folders))):
        back_up(folder / DATABASE, folder / "another name.db")
    assert littered and not partials(*folders)


def test_a_daily_backup_is_whole_or_is_made_again(tmp_path):
    folders = kill_at_every_line(prepare(tmp_path), "back_up_daily")
    assert partials(*folders)
    for folder in folders:
        back_up_daily(folder / DATABASE, TODAY)
        assert [ask(copy) for copy in daily_copies(folder / DATABASE)] == ["live"]
    assert not partials(*folders)


async def test_a_server_that_comes_back_after_a_killed_purge_is_whole_or_gone(tmp_path, seeded):
    async with Club(tmp_path / "before" / DATABASE) as club:
        await club.settle(ANN, BOB)
        await GuildStore(club.database).note_present((), 0)
    found = []
    for folder in kill_at_every_line(tmp_path / "before", "purge"):
        async with Club(folder / DATABASE) as club:
            await GuildStore(club.database).note_present({HERE}, club.now)
            games = await club.database.run("SELECT 1 FROM tables UNION ALL SELECT 1 FROM records")
            found.append((len(games), *await club.balances(ANN)))
            await audit(club.database)
    assert list(dict.fromkeys(found)) == [(3, 1100), (0, 1000)]


async def test_an_upgrade_leaves_no_half_of_a_copy(tmp_path):
    folders = kill_at_every_line(prepare(tmp_path, MIGRATIONS[:1]), "migrate")
    found = []
    for folder in folders:
        kept = [ask(path) for path in folder.glob("*.format-1.db")]
        found.append((ask(folder / DATABASE, "PRAGMA user_version"), *kept))
        await start_and_stop(folder)
        assert ask(folder / DATABASE) == "live"
    assert list(dict.fromkeys(found)) == [(1,), (1, "live"), (len(MIGRATIONS), "live")]
    assert not partials(*folders)


async def test_a_wipe_loses_nothing_that_was_saved(tmp_path):
    for folder in kill_at_every_line(prepare(tmp_path), "wipe"):
        await start_and_stop(folder)
        assert ask(folder / DATABASE, "PRAGMA integrity_check") == "ok"
        assert ask(folder / DATABASE) == "live"


async def test_other_programs_unfinished_files_are_left_alone(tmp_path):
    (theirs := tmp_path / "film.mkv.0a1b2c3d.partial").touch()
    await start_and_stop(tmp_path)
    assert partials(tmp_path) == [theirs]


def test_a_copy_that_another_process_is_writing_is_left_alone(tmp_path):
    before = prepare(tmp_path)
    command = [sys.executable, "-c", WRITE_SLOWLY, before / "slow"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        restore(before / COPY, before / DATABASE)
    assert (before / "slow").read_text() == "whole"
