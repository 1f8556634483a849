"""Card Night: three card games for Discord."""
