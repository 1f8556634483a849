"""Draws: the public table or one seat's goes in, and a `Screen` comes out."""
