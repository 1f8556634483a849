"""Reads the settings from the environment or from `.env` in the working folder."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.hosting.envfile import read_env_file
from bot.hosting.errors import SettingsError

TOKEN_SOURCE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"
ENV_FILE = Path(".env")

_FIELDS = {
    "DISCORD_TOKEN": "DISCORD_TOKEN",
    "CARDNIGHT_DATABASE": "database",
    "CARDNIGHT_BACKUPS": "backups",
    "CARDNIGHT_SERVERS": "servers",
    "CARDNIGHT_LOG_LEVEL": "log_level",
    "CARDNIGHT_API_URL": "api_url",
}
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_MISNAMED_FILES = (".env.txt", "env", "env.txt", ".env.rtf")


class Settings(BaseSettings):
    """Reads the environment. `load_settings` reads `.env` as well."""

    model_config = SettingsConfigDict(
        env_prefix="CARDNIGHT_", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("data/cardnight.db")
    backups: Path | None = None
    servers: Annotated[frozenset[int] | Literal["any"], NoDecode] = frozenset()
    log_level: str = "INFO"
    api_url: str | None = None

    def require_token(self) -> str:
        if self.token is None:
            raise SettingsError(why_no_token())
        token = self.token.get_secret_value()
        if not re.fullmatch(r"[!-~]+", token):
            raise SettingsError(
                "DISCORD_TOKEN holds a space or a character that no token has. "
                f"Copy it again from {TOKEN_SOURCE}."
            )
        return token

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(value))).strip("<>") or None

    @field_validator("database", mode="before")
    @classmethod
    def _database_file(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        path = _expanded(value, "CARDNIGHT_DATABASE")
        if path.endswith(("/", os.sep)) or os.path.isdir(path or "."):  # noqa: PTH112
            raise SettingsError(
                f"CARDNIGHT_DATABASE names the folder {path or '.'}. "
                f"Name a file, such as {Path(path, 'cardnight.db')}."
            )
        return path

    @field_validator("backups", mode="before")
    @classmethod
    def _backup_folder(cls, value: object) -> object:
        return (_expanded(value, "CARDNIGHT_BACKUPS") or None) if isinstance(value, str) else value

    @field_validator("servers", mode="before")
    @classmethod
    def _server_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        words = re.findall(r"""[^\s,;"'`\[\]]+""", value.lower())
        if words == ["any"]:
            return "any"
        if not all(re.fullmatch(r"[0-9]{17,20}", word) for word in words):
            raise SettingsError(
                "CARDNIGHT_SERVERS must be `any`, or server ids with commas between them. "
                "With Developer Mode on in Discord, a server's menu has Copy Server ID."
            )
        return frozenset(map(int, words))

    @field_validator("log_level")
    @classmethod
    def _known_level(cls, value: str) -> str:
        level = _unquoted(value).upper()
        level = "WARNING" if level == "WARN" else level
        if level not in _LOG_LEVELS:
            raise SettingsError(f"CARDNIGHT_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
        return level

    @field_validator("api_url")
    @classmethod
    def _web_address(cls, value: str | None) -> str | None:
        if value is None:
            return None
        if not _is_web_address(address := _unquoted(value).rstrip("/")):
            raise SettingsError(
                "CARDNIGHT_API_URL must be an address like http://localhost:8080/api/v10, "
                "or be left unset for Discord's own."
            )
        return address


def load_settings() -> Settings:
    """Reads the settings. The environment beats `.env`, and an empty value counts as none."""
    in_environment = {name.upper() for name, value in os.environ.items() if value}
    from_file: dict[str, Any] = {
        _FIELDS[name]: value
        for name, value in read_env_file(ENV_FILE.absolute(), _FIELDS).items()
        if name not in in_environment
    }
    return Settings(**from_file)


def _unquoted(value: str) -> str:
    """Strips the quotes that `docker run --env-file` and cmd's `set` leave in a value."""
    return value.strip().strip("\"'`").strip()


def _expanded(value: str, setting: str) -> str:
    """Expands `~` and variables in a path, and refuses one that this system cannot name."""
    # Unlike Path.expanduser, this leaves alone a `~name` that is nobody's.
    path = os.path.expanduser(os.path.expandvars(_unquoted(value)))  # noqa: PTH111
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise SettingsError(
            f"{setting} has a letter that this locale lacks. Set LC_ALL=C.UTF-8."
        ) from None
    return path


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def why_no_token() -> str:
    where = f"DISCORD_TOKEN is not set, in the environment or in {ENV_FILE.absolute()}."
    if not ENV_FILE.exists():
        for name in _MISNAMED_FILES:
            if Path(name).is_file():
                return f"{where} There is a file named {name}: rename it to .env."
    return (
        f"{where} Get a token at {TOKEN_SOURCE}, and add the line DISCORD_TOKEN=... to that file."
    )
