"""Holds all that is particular to Discord's API and to discord.py."""
