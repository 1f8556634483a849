"""Keeps the messages on Discord equal to the screens. It never changes a table."""
