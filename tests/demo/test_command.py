import asyncio
import signal
import socket
import sys

import pytest

from bot.cli import Failure
from bot.cli.demo import demo
from tests.demo.running import PATIENCE, demo_in, launch


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_it_and_nothing_is_left_behind(tmp_path, number):
    async with demo_in(tmp_path, "--no-browser") as running:
        assert running.address.startswith("http://127.0.0.1:")
        assert list(tmp_path.glob("*/demo.db"))
        running.process.send_signal(number)
        await asyncio.wait_for(running.process.wait(), PATIENCE)
    assert not list(tmp_path.iterdir())


async def test_it_opens_the_browser_and_reads_none_of_the_hosts_settings(tmp_path):
    real, opened, browser = tmp_path / "real.db", tmp_path / "opened", tmp_path / "browser"
    real.write_text("not to be touched")
    (tmp_path / ".env").write_text("CARDNIGHT_API_URL=nonsense\nCARDNIGHT_LOG_LEVEL=nonsense\n")
    browser.write_text('#!/bin/sh\necho "$1" > opening && mv opening opened\n')
    browser.chmod(0o700)

    async with demo_in(tmp_path, CARDNIGHT_DATABASE=str(real), BROWSER=str(browser)) as running:
        async with asyncio.timeout(PATIENCE):
            while not opened.exists():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        assert opened.read_text().strip() == running.address
    assert real.read_text() == "not to be touched"
    assert {path.name for path in tmp_path.iterdir()} == {".env", "browser", "opened", "real.db"}


async def test_each_person_is_given_an_address(tmp_path):
    async with demo_in(tmp_path, "--no-browser", "--people", "2") as running:
        second = await asyncio.wait_for(running.process.stdout.readline(), PATIENCE)
    assert second.decode() == f"Bob is at {running.address.replace('tab=1', 'tab=2')}\n"


async def test_a_port_in_use_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = await launch(tmp_path, "--no-browser", "--port", str(port))
        _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    (line,) = errors.decode().splitlines()
    assert process.returncode and f"Port {port} cannot be used" in line
    assert not list(tmp_path.iterdir())


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    with pytest.raises(Failure, match=r"\.\[demo\]"):
        demo(browser=False)
