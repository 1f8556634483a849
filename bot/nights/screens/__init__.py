"""Draws a night."""
