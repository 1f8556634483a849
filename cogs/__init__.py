"""The slash commands, and the words and controls of each game."""
