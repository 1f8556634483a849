"""The slash commands, and the words and controls of each game."""

import bot  # noqa: F401 (for the names that these modules had in a release)
