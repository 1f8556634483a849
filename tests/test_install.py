"""The wheel, installed away from the checkout, and the pins."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.loopback import BotProcess, Loopback

ROOT = Path(__file__).parents[1]


def install(folder):
    """Into a folder of its own. What it depends on is borrowed from the tests' environment."""
    build = ["build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run([sys.executable, "-m", *build], check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    pip = ["pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", folder, wheel]
    subprocess.run([sys.executable, "-m", *pip], check=True, capture_output=True)


def files_under(folder):
    paths = (path for package in ("bot", "cogs") for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in paths if path.is_file() and path.suffix != ".pyc"}


async def test_the_installed_wheel_deals_a_game_with_pictures(tmp_path):
    install(site := tmp_path / "site")
    assert files_under(site) == files_under(ROOT)

    command, env = (str(site / "bin" / "cardnight"), "run"), {"PYTHONPATH": str(site)}
    # Bytecode shows which copy ran: the checkout is importable too.
    env |= {"PYTHONDONTWRITEBYTECODE": None, "PYTHONPYCACHEPREFIX": None}
    async with Loopback(rate_limits=False) as discord:
        channel, ann = discord.add_channel(discord.add_guild()), discord.add_person("Ann")
        async with BotProcess(discord, tmp_path / "home", command, env):
            await ann.slash(channel, "leader", computers=2)
            (panel,) = await discord.until(lambda: ann.dm.messages)
    assert panel.attachments[0].data.startswith(b"\x89PNG")
    assert all((site / package / "__pycache__").exists() for package in ("bot", "cogs"))


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [re.fullmatch(r"([\w.-]+)==([\w.]+)", line) for line in lines if line[0] != "#"]
    versions = {canonicalize_name(pin[1]): pin[2] for pin in pins}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            if wanted.name != project["name"]:
                assert versions[canonicalize_name(wanted.name)] in wanted.specifier
