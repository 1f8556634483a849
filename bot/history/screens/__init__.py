"""Draws what is looked back on."""
