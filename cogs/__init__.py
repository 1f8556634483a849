"""Names the slash commands and the controls, and has each game's words."""
