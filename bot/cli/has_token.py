"""Tells `make run`, by its exit status, whether to host the bot or to start the demo."""

import sys

from bot.hosting.errors import SettingsError
from bot.hosting.settings import load_settings, why_no_token


def main() -> None:
    try:
        missing = load_settings().token is None
    except SettingsError:
        return  # Somebody meant to host, and `cardnight run` will name the mistake.
    if missing:
        sys.exit(f"{why_no_token()}\nUntil then, here is the demo, which needs none.")


if __name__ == "__main__":
    main()
