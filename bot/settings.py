"""Settings, from the environment or from `.env` in the working folder."""

from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CARDNIGHT_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("data/cardnight.db")
    log_level: str = "INFO"
    api_url: str | None = None


def load_settings() -> Settings:
    return Settings()
