"""Valepaska: shed your hand face down, truthfully or not."""
