"""A hosted bot's chores and health, and what its owner is told."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.hosting.health import is_healthy
from bot.storage.backup import daily_copies, daily_folder
from tests.hosting.hosted import alerts, ask_for_alerts, host, next_chores

DAY = 86_400


async def test_only_the_owner_is_offered_alerts_and_hears_if_their_dms_are_closed(night):
    panel = await night.admin.slash("admin settings")
    assert not panel.controls("alerts")
    assert "Only the owner" in (await night.admin.tap_old(panel, "cn1:alerts:0::on")).text
    night.admin.close_dms()
    screen = await ask_for_alerts(night)
    assert "Alerts: on" in screen.labels and "could not send you a DM" in screen.text
    assert "Alerts: off" in (await night.admin.tap(screen, "Alerts: on")).labels


@pytest.mark.logs_errors
async def test_a_failing_backup_is_told_once_a_day_and_only_when_asked_for(night):
    daily_folder(night.settings.database).touch()
    await host(night)
    assert not night.admin.dms
    await ask_for_alerts(night)
    await next_chores(night)
    await night.restart()
    await host(night)
    await next_chores(night)
    assert sum("backup failed" in one for one in alerts(night)) == 1
    await next_chores(night, DAY)
    assert sum("backup failed" in one for one in alerts(night)) == 2


@pytest.mark.logs_errors
async def test_backups_go_beside_the_database_while_their_disk_is_missing(night, tmp_path):
    database, disk = night.settings.database, tmp_path / "disk"
    await ask_for_alerts(night)
    await host(night, backups=disk)
    (beside,) = daily_copies(database)
    assert not disk.exists() and "CARDNIGHT_BACKUPS" in alerts(night)[0]

    disk.mkdir()
    for day in range(1, 7):
        shutil.copy(beside, beside.with_name(f"cardnight-2001-01-0{day}.db"))
    await next_chores(night, DAY)
    copies = daily_copies(database, disk)
    assert copies[-1].parent == disk and len({copy.name for copy in copies}) == 7


async def test_downtime_is_told_but_a_quick_restart_is_not(night):
    await ask_for_alerts(night)
    await host(night)
    await night.restart(down_for=30)
    await host(night)
    assert not alerts(night)
    await night.restart(down_for=3 * 3600)
    await host(night)
    (alert,) = alerts(night)
    assert "Time away: 3 hours." in alert


async def test_a_nearly_full_disk_is_told_in_the_owners_language_once_discord_takes_it(
    night, monkeypatch
):
    await ask_for_alerts(night)
    await night.admin.slash("preferences", language="fi")
    usage = shutil.disk_usage(".")._replace(free=150 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    night.env.inject_error("POST", "/channels/*", status=503, code=0)
    await host(night)
    assert not alerts(night)
    await next_chores(night, 300)
    (alert,) = alerts(night)
    assert "Vapaata tilaa: 150 Mt" in alert


@pytest.mark.logs_errors
async def test_a_table_that_is_set_aside_is_told(night):
    await ask_for_alerts(night)
    await night.open("leader", 2)
    await night.services.close()
    with closing(sqlite3.connect(night.settings.database)) as connection, connection:
        connection.execute("UPDATE tables SET snapshot = '{'")
    await night.restart()
    await host(night)
    assert "Table 1 could not go on" in alerts(night)[0]


async def test_lasting_refusals_are_told_but_a_players_closed_dm_is_not(night):
    await ask_for_alerts(night)
    await host(night)
    night.ann.close_dms()
    await night.deal("leader", 2, timer=0)
    assert not alerts(night)
    path = f"/channels/{night.cat.member.user.dm_channel.id}/messages"
    night.env.inject_error("POST", path, status=403, code=20026, times=None)
    await night.cat.slash("leader", where=night.guild.create_text_channel("more"), computers=1)
    (alert,) = alerts(night)
    assert "code 20026" in alert


async def test_the_copies_of_upgrades_and_restores_go_after_thirty_days(night, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    names = ("format-3.db", "replaced-2026-01-01-1.db", "replaced-2026-01-01-1.db-wal", "mine.db")
    *copies, mine = [tmp_path / f"cardnight.{name}" for name in names]
    for file in (*copies, mine):
        file.touch()
        os.utime(file, (night.now - 30 * DAY + 60,) * 2)
    await host(night)
    assert all(f"{copy} holds players' data, and will be deleted" in caplog.text for copy in copies)
    await next_chores(night)
    assert mine.exists() and not any(copy.exists() for copy in copies)


@pytest.mark.logs_errors
async def test_health_fails_while_delivery_has_work_and_makes_no_progress(night):
    await host(night)
    await night.open("leader", 2)
    night.env.inject_error("POST", "/channels/*", status=503, code=0, times=None)
    await night.ann.slash("start")
    assert is_healthy(night.settings.database)

    await night.wait(45)
    assert not is_healthy(night.settings.database)

    night.env.backend.faults.clear()
    await night.wait(45)
    assert is_healthy(night.settings.database)
