"""Turns an interaction into a command, and always answers it. It knows no game."""
