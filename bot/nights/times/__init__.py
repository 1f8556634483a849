"""Reads and writes the time at which a night begins."""
