"""Slow players that show how much there is to gain on hard."""
