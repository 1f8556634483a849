import os
from pathlib import Path

import pytest

from bot.hosting.errors import SettingsError
from bot.hosting.settings import Settings, load_settings

TOKEN = f"{'A' * 24}.b_c-de.{'F' * 27}"
LINES = f"# Päivää\nDISCORD_TOKEN={TOKEN}\nCARDNIGHT_DATABASE=pöytä/cards.db\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "CARDNIGHT_"))]:
        monkeypatch.delenv(name)


def saved(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


def test_the_defaults_are_those_of_the_example():
    settings = load_settings()
    assert settings.model_dump() == {
        "token": None,
        "database": Path("data/cardnight.db"),
        "backups": None,
        "servers": frozenset(),
        "log_level": "INFO",
        "api_url": None,
    }
    example = EXAMPLE.read_text(encoding="utf-8")
    assert saved(example) == settings
    assert saved(example.replace("# CARDNIGHT_D", "CARDNIGHT_D")) == settings
    assert saved(example.replace("# CARDNIGHT_L", "CARDNIGHT_L")) == settings


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
def test_any_encoding_and_line_ending(encoding, ending):
    settings = saved(LINES.replace("\n", ending).encode(encoding))
    assert (settings.require_token(), settings.database) == (TOKEN, Path("pöytä/cards.db"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_line_that_powershell_appended(encoding):
    line = f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le")
    assert saved("# Päivää\r\n".encode(encoding) + line).require_token() == TOKEN


@pytest.mark.parametrize("comment", ["# 🃏🃏🃏🃏", "# ————————", "#这是机器人的令牌"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_the_first_line_does_not_change_how_the_rest_is_read(encoding, comment):
    content = f"{comment}\nCARDNIGHT_DATABASE=карты.db".encode(encoding)
    assert saved(content).database == Path("карты.db")


def test_another_programs_lines_are_passed_over_in_silence(caplog):
    others = f'KEY="-----\nDISCORD_TOKEN=inner\n{TOKEN}\n-----"\nit is not a setting\n'
    assert saved(f"DISCORD_TOKEN={TOKEN}\n{others}").require_token() == TOKEN
    assert caplog.text == ""
    with pytest.raises(SettingsError, match="line 6: there is no such setting"):
        saved(f"{others}CARDNIGHT_DB=x")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=<{}>",
        "  DISCORD_TOKEN = {}  ",
        "DISCORD_TOKEN\xa0=\xa0{}\u200b",
        "discord_token={}",
        "export DISCORD_TOKEN={}",
        "set DISCORD_TOKEN={}",
        '$env:DISCORD_TOKEN = "{}"',
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="Bot {}"',
        "DISCORD_TOKEN={} # the test server's",
        'DISCORD_TOKEN="{}\n"',
        "  # DISCORD_TOKEN: the test server's\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
        "OTHER=1\nnot a setting\nDISCORD_TOKEN={}",
    ],
)
def test_ways_to_write_the_token(line):
    assert saved(line.format(TOKEN)).require_token() == TOKEN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"\n\nDISCORD_TOKEN: {TOKEN}", "line 3: write it as DISCORD_TOKEN=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "no unmatched quote"),
        (f"DISCORD_TOKEN=\n{TOKEN}", "line 2: put DISCORD_TOKEN= before the token"),
        (f"DISCORD_TOKEN={TOKEN} x", "holds a space"),
        (f"DISCORD_TOKN={TOKEN}", "Did you mean DISCORD_TOKEN?"),
        ("CARDNIGHT_DATABSE=x.db", "Did you mean CARDNIGHT_DATABASE?"),
        ("CARDNIGHT_DATABASE=data/", "names the folder data/"),
        ("CARDNIGHT_LOG_LEVEL=loud", "must be one of DEBUG"),
        ("CARDNIGHT_API_URL=localhost:80", "must be an address like"),
        ("CARDNIGHT_API_URL=http://localhost:port", "must be an address like"),
        (LINES.encode("cp1252"), "line 3: CARDNIGHT_DATABASE is not readable"),
        (rb"{\rtf1\ansi DISCORD_TOKEN=x}", "rich text"),
        pytest.param("#" * (1 << 20) + "\n", "too large", id="large"),
        ("", "DISCORD_TOKEN is not set"),
    ],
)
def test_a_mistake_is_named_and_the_token_is_not(content, cause):
    with pytest.raises(SettingsError) as caught:
        saved(content).require_token()
    assert cause in str(caught.value)
    assert TOKEN not in str(caught.value)


def test_a_file_that_notepad_renamed():
    Path(".env.txt").write_text(LINES, encoding="utf-8")
    with pytest.raises(SettingsError, match=r"named \.env\.txt: rename it"):
        load_settings().require_token()


def test_a_virtual_environment_named_env_is_passed_over():
    Path(".env").mkdir()
    assert load_settings().token is None


def test_paths_as_people_write_them():
    assert saved(r'CARDNIGHT_DATABASE="C:\new\table.db"').database == Path("C:/new/table.db")
    assert saved("CARDNIGHT_DATABASE=~/cards.db").database == Path.home() / "cards.db"


def test_the_environment_beats_the_file_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot other"\r')
    monkeypatch.setenv("CARDNIGHT_DATABASE", "")
    settings = saved(LINES)
    assert (settings.require_token(), settings.database) == ("other", Path("pöytä/cards.db"))


def test_settings_made_by_hand_read_no_file():
    assert saved(LINES).token is not None
    assert Settings(api_url=None, _env_file=None).token is None


def test_the_token_is_not_in_the_repr():
    assert TOKEN not in repr(saved(LINES))


ONE, TWO = 10**17, 2 * 10**18


@pytest.mark.parametrize(
    ("written", "servers"),
    [("Any", "any"), (ONE, {ONE}), (f"{ONE}, {TWO},", {ONE, TWO}), (f"[{ONE} {TWO}]", {ONE, TWO})],
)
def test_servers_are_read_alike_from_the_file_and_the_environment(written, servers, monkeypatch):
    assert saved(f"CARDNIGHT_SERVERS={written}").servers == servers
    monkeypatch.setenv("CARDNIGHT_SERVERS", str(written))
    assert saved("").servers == servers


@pytest.mark.parametrize("written", ["My Server", f"any,{ONE}", "1.2E+18", "12345"])
def test_what_is_no_server_id_is_refused(written):
    with pytest.raises(SettingsError, match="Copy Server ID"):
        saved(f"CARDNIGHT_SERVERS={written}")
