import subprocess
import sys

import pytest

from bot import __version__


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("deal", "No such command 'deal'"),
        ("run --now", "See `cardnight run --help`."),
        ("melds 7c", "Missing option '--wild'"),
        ("melds --wild 4 7x", "is not a card"),
        ("simulate leader --games many", "--games"),
        ("backup", "Missing argument"),
        ("backup copy.db", "There is no database at"),
        ("restore copy.db", "There is no database at"),
        ("verify game.json", "Cannot read game.json: No such file"),
        ("verify .", "Cannot read ."),
    ],
)
def test_a_mistake_ends_in_one_line(cardnight, arguments, words):
    assert words in cardnight(*arguments.split()).complaint


def test_a_folder_that_is_gone_ends_in_one_line(cardnight, tmp_path):
    tmp_path.rmdir()
    assert cardnight("backup", "copy.db").complaint == "No such file or directory."


def test_no_command_lists_them(cardnight):
    listing = cardnight().out
    for name in ("run", "demo", "doctor", "backup", "restore", "melds", "simulate", "verify"):
        assert f" {name} " in listing


@pytest.mark.parametrize(
    ("module", "spared"),
    [("bot.cli", {"typer", "pydantic"}), ("bot.cli.commands", {"discord", "PIL", "aiosqlite"})],
)
def test_starting_up_imports_nothing_heavy(module, spared):
    script = f"import sys, {module}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert module in imported and not spared & set(imported)


@pytest.mark.parametrize(
    ("line", "hosts"),
    [("DISCORD_TOKEN=", False), ("DISCORD_TOKEN=x", True), ("DISCORD_TOKEN x", True)],
)
def test_make_run_starts_the_demo_only_where_nobody_meant_to_host(cardnight, tmp_path, line, hosts):
    (tmp_path / ".env").write_text(line)
    asked = subprocess.run(
        [sys.executable, "-m", "bot.cli.has_token"], capture_output=True, text=True
    )
    assert (asked.returncode == 0) == hosts
    assert (str(tmp_path / ".env") in asked.stderr) != hosts


def test_the_version_is_the_last_word(cardnight):
    outcome = cardnight("--version")
    assert (outcome.status, outcome.out.split()[-1]) == (0, __version__)
